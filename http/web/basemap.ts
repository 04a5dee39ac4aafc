import maplibre, { type Map, type VectorTileSource } from "maplibre-gl";
import type { Profile } from "./api";
import { Outage } from "./server";
import { layers } from "./style";
import { followTheme } from "./theme";

function drawn(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): ImageData {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  Object.assign(pen, { strokeStyle: "#858a93", fillStyle: "#ffffff", lineWidth: 2 });
  draw(pen);
  return pen.getImageData(0, 0, width, height);
}

function addImages(map: Map): void {
  map.addImage("arrow", drawn(26, 16, (pen) => pen.stroke(new Path2D("M2 8H22M16 2L22 8L16 14"))), { pixelRatio: 2 });
  const shield = drawn(20, 20, (pen) => {
    pen.roundRect(1, 1, 18, 18, 5);
    pen.fill();
    pen.stroke();
  });
  map.addImage("shield", shield, { pixelRatio: 2, stretchX: [[7, 13]], stretchY: [[7, 13]] });
}

const tileUrl = ({ name }: Profile): string => `${new URL("tiles", location.href)}/{z}/{x}/{y}.mvt?profile=${encodeURIComponent(name)}`;

/** Shows the roads that are open to `profile`. `again` also fetches the tiles that are there, or have failed. */
export function loadTiles(map: Map, profile: Profile, how?: { again: boolean }): void {
  const source = map.getSource<VectorTileSource>("map");
  if (how?.again || source?.serialize().tiles?.[0] !== tileUrl(profile)) source?.setTiles([tileUrl(profile)]);
}

/** An `Outage` may pass; any other error is the server's answer. */
export function onTileError(map: Map, listener: (error: Error) => void): void {
  map.on("error", ({ error }) => {
    // A request that got no reply at all has status 0.
    if (!("status" in error)) console.error(error);
    else if ([0, 502, 503, 504].includes(error.status as number)) listener(new Outage("The server cannot be reached."));
    else listener(new Error(`Part of the map is blank: the server answered ${error.status}.`));
  });
}

/** Whether the address has a view, as zoom/latitude/longitude. Ask before the map writes its own there. */
export const hasOwnView = (): boolean => /^#[\d.]+\/-?[\d.]+\/-?[\d.]+/.test(location.hash);

export async function createMap(profile: Profile): Promise<Map> {
  const credit = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';
  const map = new maplibre.Map({
    container: "map",
    hash: true,
    bounds: profile.road_bounds,
    fitBoundsOptions: { padding: 30 },
    maxZoom: 19,
    maxPitch: 0,
    fadeDuration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 200,
    attributionControl: { compact: false, customAttribution: credit },
    style: { version: 8, transition: { duration: 0 }, sources: { map: { type: "vector", tiles: [tileUrl(profile)], maxzoom: 15 } }, layers },
  });
  map.addControl(new maplibre.NavigationControl({ showCompass: false })).addControl(new maplibre.ScaleControl());
  map.dragRotate.disable();
  map.touchZoomRotate.disableRotation();
  map.keyboard.disableRotation();
  for (const event of ["dataloading", "movestart", "idle"]) map.on(event, () => (map.getContainer().ariaBusy = String(event !== "idle")));
  await map.once("style.load");
  addImages(map);
  followTheme(map);
  return map;
}

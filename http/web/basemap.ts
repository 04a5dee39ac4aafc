import maplibre, { type ExpressionSpecification as Expression, type LayerSpecification } from "maplibre-gl";
import type { Profile } from "./api";

const roads = { source: "map", "source-layer": "roads" } as const;
const isClass = (...names: string[]): Expression => ["in", ["get", "class"], ["literal", names]];

/** From the lowest layer to the highest. Widths are in pixels at zoom 14. */
const looks = [
  { classes: ["service", "track", "path"], fill: "#ffffff", casing: "#d9d6cd", width: 1.2 },
  { classes: ["street"], fill: "#ffffff", casing: "#cfccc3", width: 2.8 },
  { classes: ["secondary", "tertiary"], fill: "#ffffff", casing: "#b3afa3", width: 4.5 },
  { classes: ["primary"], fill: "#fdf0c4", casing: "#c9b578", width: 5.5 },
  { classes: ["motorway", "trunk"], fill: "#fbd9a5", casing: "#c79a55", width: 6.5 },
];

function width(usual: number, extra = 0): Expression {
  return ["interpolate", ["exponential", 1.5], ["zoom"], 8, usual / 5 + extra / 3, 14, usual + extra, 19, usual * 6 + extra];
}

function line(id: string, filter: Expression, colour: string, size: Expression, dashes?: number[]): LayerSpecification {
  const paint = { "line-color": colour, "line-width": size, ...(dashes && { "line-dasharray": dashes }) };
  return { id, type: "line", ...roads, filter, paint, layout: { "line-cap": dashes ? "butt" : "round", "line-join": "round" } };
}

const layers: LayerSpecification[] = [
  { id: "land", type: "background", paint: { "background-color": "#f1efe9" } },
  line("ferries", isClass("ferry"), "#5b9bd0", width(2), [3, 2]),
  ...looks.map((look, i) => line(`casing-${i}`, isClass(...look.classes), look.casing, width(look.width, 1.5))),
  ...looks.map((look, i) => line(`road-${i}`, isClass(...look.classes), look.fill, width(look.width))),
  line("tolls", ["has", "toll"], "#a8508f", width(2), [2, 2]),
  {
    id: "traffic",
    type: "line",
    source: "map",
    "source-layer": "traffic",
    paint: {
      "line-color": ["match", ["get", "state"], "closed", "#b3001b", "#f08a00"],
      "line-width": width(2.5, 1.5),
      "line-offset": width(1.2),
    },
  },
  {
    id: "arrows",
    type: "symbol",
    ...roads,
    minzoom: 14,
    filter: ["has", "oneway"],
    layout: { "symbol-placement": "line", "symbol-spacing": 120, "icon-image": "arrow" },
  },
  {
    id: "names",
    type: "symbol",
    ...roads,
    // The style names no glyphs, so the browser's own fonts draw the text.
    layout: {
      "symbol-placement": "line",
      "text-field": ["coalesce", ["get", "name"], ["get", "ref"], ""],
      "text-font": ["sans-serif"],
      "text-size": 11.5,
    },
    paint: { "text-color": "#4a4f57", "text-halo-color": "#ffffff", "text-halo-width": 1.5 },
  },
];

function arrow(): ImageData {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.strokeStyle = "#858a93";
  pen.lineWidth = 2.5;
  pen.stroke(new Path2D("M2 8H22M16 2L22 8L16 14"));
  return pen.getImageData(0, 0, 26, 16);
}

export function tileUrl(profile: string): string {
  return `${new URL("tiles", location.href)}/{z}/{x}/{y}.mvt?profile=${encodeURIComponent(profile)}`;
}

export async function createMap({ name, bounds }: Profile): Promise<maplibre.Map> {
  const credit = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';
  const hasView = location.hash !== "";
  const map = new maplibre.Map({
    container: "map",
    hash: true,
    ...(!hasView && { bounds, fitBoundsOptions: { padding: 30 } }),
    maxZoom: 19,
    maxPitch: 0,
    doubleClickZoom: false,
    attributionControl: { compact: false, customAttribution: credit },
    style: { version: 8, sources: { map: { type: "vector", tiles: [tileUrl(name)], maxzoom: 15 } }, layers },
  });
  map.addControl(new maplibre.NavigationControl()).addControl(new maplibre.ScaleControl());
  await map.once("style.load");
  map.addImage("arrow", arrow(), { pixelRatio: 2 });
  return map;
}

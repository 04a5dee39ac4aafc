/** The chosen route as a file, with its heights. */
import type { Route } from "./api";
import { appendChild, byId, element } from "./dom";
import { feature } from "./overlays";
import type { Stop } from "./trip";

const CREDIT = "© OpenStreetMap contributors";

/** A leg begins where the one before it ends, so that point is given once. */
function pointsOf({ legs }: Route): { place: GeoJSON.Position; height?: number | null }[] {
  return legs.flatMap(({ geometry, annotation }, leg) =>
    geometry.coordinates.map((place, i) => ({ place, height: annotation?.elevation[i] })).slice(leg === 0 ? 0 : 1),
  );
}

function asGpx(route: Route): string {
  const gpx = document.implementation.createDocument("http://www.topografix.com/GPX/1/1", "gpx").documentElement;
  const at = ([lon = 0, lat = 0]: GeoJSON.Position): Record<string, string> => ({ lat: lat.toFixed(7), lon: lon.toFixed(7) });
  gpx.setAttribute("version", "1.1");
  gpx.setAttribute("creator", "Chemin");
  appendChild(appendChild(gpx, "metadata"), "copyright", { author: CREDIT });
  const turns = appendChild(gpx, "rte");
  for (const { maneuver } of route.legs.flatMap(({ steps }) => steps)) {
    appendChild(appendChild(turns, "rtept", at(maneuver.location)), "name", {}, maneuver.instruction);
  }
  const track = appendChild(appendChild(gpx, "trk"), "trkseg");
  for (const { place, height } of pointsOf(route)) {
    const trackPoint = appendChild(track, "trkpt", at(place));
    if (typeof height === "number") appendChild(trackPoint, "ele", {}, String(height));
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(gpx)}\n`;
}

function asGeoJson(route: Route): string {
  const { distance, duration, weight, departure, arrival, ascent, descent, price } = route;
  const properties = { distance, duration, weight, departure, arrival, ascent, descent, price: price.total, currency: price.currency };
  const coordinates = pointsOf(route).map(({ place, height }) => (typeof height === "number" ? [...place, height] : place));
  return JSON.stringify(feature({ type: "LineString", coordinates }, { ...properties, attribution: CREDIT }));
}

function fileNameOf({ legs }: Route, stops: Stop[]): string {
  const ends = [stops[0]?.name || legs[0]?.steps[0]?.name, stops.at(-1)?.name || legs.at(-1)?.steps.at(-1)?.name];
  return ends.filter(Boolean).join(" to ").match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "route";
}

export function downloads(route: Route, stops: Stop[]): HTMLElement {
  const button = (format: string, type: string, write: (route: Route) => string): HTMLElement => {
    const onclick = (): void => {
      if (byId("results").ariaBusy === "true") return; // This route is no longer the one asked for.
      const href = URL.createObjectURL(new Blob([write(route)], { type }));
      element("a", { href, download: `${fileNameOf(route, stops)}.${format.toLowerCase()}` }).click();
      URL.revokeObjectURL(href);
    };
    return element("button", { id: format.toLowerCase(), onclick }, `Download ${format}`);
  };
  return element("div", { className: "row" }, button("GPX", "application/gpx+xml", asGpx), button("GeoJSON", "application/geo+json", asGeoJson));
}

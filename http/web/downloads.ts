/** The chosen route as a file, laid out as `chemin route --gpx` and `--geojson` write it. */
import type { Route } from "./api";
import { appendChild, element } from "./dom";
import { feature } from "./overlays";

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
  return JSON.stringify(feature({ type: "LineString", coordinates: pointsOf(route).map(({ place }) => place) }, { ...properties, attribution: CREDIT }));
}

export function downloads(route: Route): HTMLElement {
  const button = (format: string, type: string, write: (route: Route) => string): HTMLElement => {
    const onclick = (): void => {
      const href = URL.createObjectURL(new Blob([write(route)], { type }));
      element("a", { href, download: `route.${format.toLowerCase()}` }).click();
      URL.revokeObjectURL(href);
    };
    return element("button", { id: format.toLowerCase(), onclick }, `Download ${format}`);
  };
  return element("div", { className: "row" }, button("GPX", "application/gpx+xml", asGpx), button("GeoJSON", "application/geo+json", asGeoJson));
}

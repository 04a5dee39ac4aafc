import type { ExpressionSpecification as Expression, GeoJSONSource, LayerSpecification, Map } from "maplibre-gl";

const answers = ["reach", "searches", "routes", "highlight"] as const;
type Name = (typeof answers)[number] | "avoid";

const colour: Expression = ["get", "colour"];
const round = { "line-cap": "round", "line-join": "round" } as const;
const ifChosen = (yes: number, no: number): Expression => ["case", ["get", "chosen"], yes, no];

const layers: LayerSpecification[] = [
  { id: "reach", source: "reach", type: "fill", paint: { "fill-color": colour, "fill-opacity": 0.25 } },
  { id: "reach-rim", source: "reach", type: "line", paint: { "line-color": colour, "line-width": 1.2 } },
  { id: "avoid", source: "avoid", type: "fill", paint: { "fill-color": "#b3001b", "fill-opacity": 0.15 } },
  { id: "avoid-rim", source: "avoid", type: "line", paint: { "line-color": "#b3001b", "line-dasharray": [3, 2] } },
  { id: "avoid-corners", source: "avoid", type: "circle", paint: { "circle-color": "#b3001b", "circle-radius": 3 } },
  {
    id: "searches",
    source: "searches",
    type: "line",
    layout: round,
    paint: { "line-color": colour, "line-width": ["case", ["get", "few"], 4.5, 2] },
  },
  { id: "highlight", source: "highlight", type: "line", layout: round, paint: { "line-color": "#ffd60a", "line-width": 22 } },
  {
    id: "route-casings",
    source: "routes",
    type: "line",
    layout: round,
    paint: { "line-color": "#ffffff", "line-width": ifChosen(9, 6.5), "line-offset": ["get", "offset"] },
  },
  {
    id: "routes",
    source: "routes",
    type: "line",
    layout: { ...round, "line-sort-key": ifChosen(1, 0) },
    paint: { "line-color": colour, "line-width": ifChosen(6, 3.5), "line-offset": ["get", "offset"] },
  },
  {
    id: "maneuver",
    source: "highlight",
    type: "circle",
    filter: ["==", ["geometry-type"], "Point"],
    paint: { "circle-color": "#ffffff", "circle-radius": 6, "circle-stroke-width": 3 },
  },
];

export function feature(geometry: GeoJSON.Geometry, properties: GeoJSON.GeoJsonProperties = {}): GeoJSON.Feature {
  return { type: "Feature", geometry, properties };
}

/** What the page draws over the roads. */
export class Overlays {
  constructor(private readonly map: Map) {
    for (const name of [...answers, "avoid"]) {
      map.addSource(name, { type: "geojson", tolerance: 0.1, data: { type: "FeatureCollection", features: [] } });
    }
    for (const layer of layers) map.addLayer(layer, "names");
  }

  show(name: Name, features: GeoJSON.Feature[]): void {
    this.map.getSource<GeoJSONSource>(name)?.setData({ type: "FeatureCollection", features });
  }

  clearAnswers(): void {
    for (const name of answers) this.show(name, []);
  }

  visit(place: GeoJSON.Position): void {
    this.map.easeTo({ center: place as [number, number], zoom: Math.max(this.map.getZoom(), 15) });
  }
}

import type { ExpressionSpecification as Expression, GeoJSONSource, LayerSpecification, Map, Point } from "maplibre-gl";
import type { Place } from "./state";
import { FIRST_LABELS, font } from "./style";
import { HALO, INK, tone } from "./theme";

/** What a line of the layer "routes" does under the pointer. */
export interface LineActions {
  click?(): void;
  /** The line was dragged to here. */
  drop?(place: Place): void;
  hover?(place: Place): void;
}

const answers = ["reach", "searches", "routes", "gaps", "stops", "highlight"] as const;
type Name = (typeof answers)[number] | "avoid";

/** A line of an answer. */
export interface Line extends LineActions {
  geometry: GeoJSON.LineString;
  colour: string;
  isChosen: boolean;
  /** In pixels to the right, so that lines on one road lie side by side. */
  offset: number;
}

const colour: Expression = ["get", "colour"];
const round = { "line-cap": "round", "line-join": "round" } as const;
const ifChosen = (yes: number, no: number): Expression => ["case", ["get", "isChosen"], yes, no];
const isPoint: Expression = ["==", ["geometry-type"], "Point"];
const whileWaiting = (opacity: number): Expression => ["case", ["==", ["global-state", "waiting"], true], opacity * 0.3, opacity];

const layers: LayerSpecification[] = [
  { id: "reach", source: "reach", type: "fill", paint: { "fill-color": colour, "fill-opacity": whileWaiting(0.22) } },
  { id: "reach-rim", source: "reach", type: "line", paint: { "line-color": colour, "line-width": 1.5, "line-opacity": whileWaiting(1) } },
  { id: "avoid", source: "avoid", type: "fill", paint: { "fill-color": "#b3001b", "fill-opacity": 0.15 } },
  { id: "avoid-rim", source: "avoid", type: "line", paint: { "line-color": "#b3001b", "line-dasharray": [3, 2] } },
  { id: "avoid-corners", source: "avoid", type: "circle", paint: { "circle-color": "#b3001b", "circle-radius": 3 } },
  {
    id: "searches",
    source: "searches",
    type: "line",
    layout: round,
    paint: { "line-color": colour, "line-width": ["case", ["get", "few"], 4.5, 2], "line-opacity": whileWaiting(1) },
  },
  { id: "highlight", source: "highlight", type: "line", layout: round, paint: { "line-color": "#ffd60a", "line-width": 22 } },
  {
    id: "route-casings",
    source: "routes",
    type: "line",
    layout: round,
    paint: { "line-color": "#ffffff", "line-width": ifChosen(9, 6.5), "line-offset": ["get", "offset"], "line-opacity": whileWaiting(1) },
  },
  {
    id: "routes",
    source: "routes",
    type: "line",
    layout: { ...round, "line-sort-key": ifChosen(1, 0) },
    paint: { "line-color": colour, "line-width": ifChosen(6, 3.5), "line-offset": ["get", "offset"], "line-opacity": whileWaiting(1) },
  },
  { id: "gaps", source: "gaps", type: "line", paint: { "line-color": INK, "line-width": 2.5, "line-dasharray": [2, 2] } },
];

const topLayers: LayerSpecification[] = [
  {
    id: "stops",
    source: "stops",
    type: "circle",
    paint: {
      "circle-color": "#ffffff",
      "circle-radius": ["case", ["has", "name"], 5, 2],
      "circle-stroke-color": colour,
      "circle-stroke-width": 2,
      "circle-stroke-opacity": whileWaiting(1),
    },
  },
  {
    id: "stop-names",
    source: "stops",
    type: "symbol",
    filter: ["has", "name"],
    layout: { "text-field": ["get", "name"], "text-font": font.bold, "text-size": 12, "text-variable-anchor": ["top", "bottom", "left", "right"], "text-radial-offset": 1.3 },
    paint: { "text-color": INK, "text-halo-color": HALO, "text-halo-width": 1.5, "text-opacity": whileWaiting(1) },
  },
  {
    id: "avoid-titles",
    source: "avoid",
    type: "symbol",
    filter: ["has", "title"],
    layout: { "text-field": ["get", "title"], "text-font": font.bold, "text-size": 12 },
    paint: { "text-color": tone("#8a0015", "#ffa9a0"), "text-halo-color": HALO, "text-halo-width": 1.5 },
  },
  { id: "spot", source: "highlight", type: "circle", filter: isPoint, paint: { "circle-color": "#ffffff", "circle-radius": 6, "circle-stroke-width": 3 } },
];

export function feature(geometry: GeoJSON.Geometry, properties: GeoJSON.GeoJsonProperties = {}): GeoJSON.Feature {
  return { type: "Feature", geometry, properties };
}

export const point = (coordinates: GeoJSON.Position): GeoJSON.Feature => feature({ type: "Point", coordinates });

function placesOf({ geometry }: GeoJSON.Feature): Place[] {
  const numbers = "coordinates" in geometry ? geometry.coordinates.flat(3) : [];
  return Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2) as Place);
}

/** What the page draws over the roads. */
export class Overlays {
  private readonly shown: Partial<Record<Name, GeoJSON.Feature[]>> = {};
  private lines: Line[] = [];

  constructor(private readonly map: Map) {
    for (const name of [...answers, "avoid"]) {
      map.addSource(name, { type: "geojson", tolerance: 0.1, data: { type: "FeatureCollection", features: [] } });
    }
    for (const layer of layers) map.addLayer(layer, FIRST_LABELS);
    for (const layer of topLayers) map.addLayer(layer);
  }

  show(name: Name, features: GeoJSON.Feature[]): void {
    if (features.length === 0 && !this.shown[name]?.length) return;
    this.shown[name] = features;
    this.map.getSource<GeoJSONSource>(name)?.setData({ type: "FeatureCollection", features });
  }

  showLines(lines: Line[]): void {
    this.lines = lines;
    this.show("routes", lines.map(({ geometry, colour, isChosen, offset }, index) => feature(geometry, { colour, isChosen, offset, index })));
  }

  /** Of several lines under the pointer, the chosen one. */
  lineAt({ x, y }: Point): Line | undefined {
    const hits = this.map.queryRenderedFeatures([[x - 4, y - 4], [x + 4, y + 4]], { layers: ["routes"] });
    const lines = hits.map(({ properties }) => this.lines[properties.index]);
    return lines.find((line) => line?.isChosen) ?? lines[0];
  }

  /** The points of the answer that the view is to hold. */
  answerPlaces(): Place[] {
    return (["routes", "reach", "searches"] as const).flatMap((name) => this.shown[name] ?? []).flatMap(placesOf);
  }

  dim(isWaiting: boolean): void {
    this.map.setGlobalStateProperty("waiting", isWaiting);
  }

  clearAnswers(): void {
    this.lines = [];
    for (const name of answers) this.show(name, []);
  }
}

/** How the map looks. docs/http.md lists the layers of its tiles. */
import type { ExpressionSpecification as Expression, LayerSpecification, SymbolLayerSpecification } from "maplibre-gl";
import { HALO, INK, tone } from "./theme";

type Colour = Expression | string;

/** The style names no glyphs, so the browser's own fonts draw the text. It takes the weight and slant from the first name. */
export const font = { regular: ["sans-serif"], bold: ["Sans Bold", "sans-serif"], italic: ["Sans Italic", "sans-serif"] };
/** Answers are drawn below this layer. */
export const FIRST_LABELS = "water-names";

const WATER = tone("#b5d6ec", "#16324a");
const from = (layer: string) => ({ source: "map", "source-layer": layer }) as const;
const among = (key: string, ...values: string[]): Expression => ["in", ["get", key], ["literal", values]];
const isArea: Expression = ["==", ["geometry-type"], "Polygon"];
const halo = (colour: Colour): SymbolLayerSpecification["paint"] => ({ "text-color": colour, "text-halo-color": HALO, "text-halo-width": 1.5 });

/** From the lowest layer to the highest. Widths are in pixels at zoom 14. */
const looks = [
  { classes: ["service"], fill: tone("#ffffff", "#444b56"), casing: tone("#d9d6cd", "#1b1f25"), width: 1.2 },
  { classes: ["street"], fill: tone("#ffffff", "#444b56"), casing: tone("#c4c0b5", "#171a1f"), width: 2.8 },
  { classes: ["tertiary"], fill: tone("#ffffff", "#444b56"), casing: tone("#bdb9ad", "#171a1f"), width: 4 },
  { classes: ["secondary"], fill: tone("#fffbe3", "#565549"), casing: tone("#b9b08c", "#171a1f"), width: 4.6 },
  { classes: ["primary"], fill: tone("#fdeab0", "#6b6040"), casing: tone("#c4ab62", "#171a1f"), width: 5.5 },
  { classes: ["motorway", "trunk"], fill: tone("#fbc98a", "#82603a"), casing: tone("#c08a3e", "#171a1f"), width: 6.5 },
];

function width(usual: number, extra = 0): Expression {
  return ["interpolate", ["exponential", 1.5], ["zoom"], 8, usual / 5 + extra / 3, 14, usual + extra, 19, usual * 6 + extra];
}

function line(id: string, layer: string, filter: Expression, colour: Colour, size: Expression, dashes?: number[]): LayerSpecification {
  const paint = { "line-color": colour, "line-width": size, ...(dashes && { "line-dasharray": dashes }) };
  return { id, type: "line", ...from(layer), filter, paint, layout: { "line-cap": dashes ? "butt" : "round", "line-join": "round" } };
}

function placeNames(id: string, filter: Expression, maxzoom: number, size: number, layout: SymbolLayerSpecification["layout"], colour: Colour): LayerSpecification {
  const text = { "text-field": ["get", "name"] as Expression, "text-size": size, "text-max-width": 7, "text-padding": 6 };
  return { id, type: "symbol", ...from("places"), filter, maxzoom, layout: { ...text, "symbol-sort-key": ["get", "rank"], ...layout }, paint: halo(colour) };
}

const ground: LayerSpecification[] = [
  { id: "land", type: "background", paint: { "background-color": tone("#f1efe9", "#20252c") } },
  { id: "parks", type: "fill", ...from("parks"), paint: { "fill-color": ["match", ["get", "kind"], "wood", tone("#cadfbd", "#203226"), tone("#d8e8c8", "#243329")] } },
  line("streams", "water", ["all", ["!", isArea], among("kind", "stream")], WATER, width(1)),
  line("rivers", "water", ["all", ["!", isArea], among("kind", "river")], WATER, width(4)),
  { id: "water", type: "fill", ...from("water"), filter: isArea, paint: { "fill-color": WATER } },
];

const ways: LayerSpecification[] = [
  line("ferries", "roads", among("class", "ferry"), "#4f8fc6", width(1.5), [3, 2]),
  line("paths", "roads", among("class", "track", "path"), tone("#b5a98f", "#6f6857"), ["interpolate", ["linear"], ["zoom"], 13, 0.6, 18, 2], [2.5, 1.5]),
  ...looks.map((look, i) => line(`casing-${i}`, "roads", among("class", ...look.classes), look.casing, width(look.width, 1.5))),
  line("railways", "railways", among("kind", "rail"), tone("#9a9ca3", "#5f636c"), width(1.2, 0.8)),
  line("sleepers", "railways", among("kind", "rail"), tone("#ffffff", "#444b56"), width(0.9), [4, 4]),
  ...looks.map((look, i) => line(`road-${i}`, "roads", among("class", ...look.classes), look.fill, width(look.width))),
  line("trams", "railways", among("kind", "tram"), tone("#a9a3b5", "#6a6578"), width(0.4, 0.6)),
  line("tolls", "roads", ["has", "toll"], "#b56a9f", width(1.4), [2, 2]),
  {
    id: "traffic",
    type: "line",
    ...from("traffic"),
    paint: { "line-color": ["match", ["get", "state"], "closed", "#b3001b", "#f08a00"], "line-width": width(2.5, 1.5), "line-offset": width(1.2) },
  },
  {
    id: "arrows",
    type: "symbol",
    ...from("roads"),
    minzoom: 15.5,
    filter: ["has", "oneway"],
    layout: { "symbol-placement": "line", "symbol-spacing": 160, "icon-image": "arrow" },
  },
];

/** Where two labels collide, the later layer wins. */
const labels: LayerSpecification[] = [
  {
    id: FIRST_LABELS,
    type: "symbol",
    ...from("water"),
    filter: ["!", isArea],
    minzoom: 11,
    layout: { "symbol-placement": "line", "text-field": ["get", "name"], "text-font": font.italic, "text-size": 12 },
    paint: halo(tone("#33688f", "#8db8d9")),
  },
  ...[among("class", "street", "service", "track", "path", "ferry"), among("class", "motorway", "trunk", "primary", "secondary", "tertiary")].map(
    (filter, isMain): LayerSpecification => ({
      id: `road-names-${isMain}`,
      type: "symbol",
      ...from("roads"),
      filter,
      minzoom: isMain ? 12 : 14,
      layout: { "symbol-placement": "line", "symbol-spacing": 320, "text-max-angle": 30, "text-field": ["get", "name"], "text-font": font.regular, "text-size": 11.5 },
      paint: halo(tone("#41464e", "#c3c9d2")),
    }),
  ),
  ...[among("class", "secondary", "primary"), among("class", "trunk", "motorway")].map(
    (filter, isMain): LayerSpecification => ({
      id: `road-numbers-${isMain}`,
      type: "symbol",
      ...from("roads"),
      filter: ["all", filter, ["has", "ref"]],
      minzoom: isMain ? 6 : 9,
      layout: {
        "symbol-placement": "line",
        "symbol-spacing": 360,
        "text-field": ["to-string", ["at", 0, ["split", ["get", "ref"], ";"]]],
        "text-font": font.bold,
        "text-size": 10,
        "text-padding": 18,
        "text-max-angle": 180,
        "text-rotation-alignment": "viewport",
        "icon-rotation-alignment": "viewport",
        "icon-image": "shield",
        "icon-text-fit": "both",
        "icon-text-fit-padding": [1, 3, 1, 3],
      },
      paint: { "text-color": "#5c4416" },
    }),
  ),
  placeNames("districts", ["!", among("kind", "city", "town", "village", "island")], 17, 11.5, { "text-font": font.regular }, tone("#5d5870", "#b1abc6")),
  placeNames("islands", among("kind", "island"), 14, 13, { "text-font": font.italic }, tone("#4c5a48", "#aebfa9")),
  placeNames("villages", among("kind", "village"), 16, 12.5, { "text-font": font.regular }, tone("#2a313b", "#dde2e9")),
  placeNames("towns", among("kind", "town"), 16, 13, { "text-font": font.bold }, tone("#2a313b", "#dde2e9")),
  placeNames("cities", among("kind", "city"), 15, 16, { "text-font": font.bold }, INK),
];

export const layers = [...ground, ...ways, ...labels];

import { type Reply, type Route, type RouteReply, type Totals, serviceUrl } from "./api";
import { card, element } from "./dom";
import { exact, searchTime } from "./format";
import { metricOf } from "./options";
import { feature } from "./overlays";
import type { Metric } from "./state";
import type { View } from "./view";

interface Search extends Totals {
  name: string;
  settled: number;
  microseconds: number;
  roads: number;
  search_space: GeoJSON.MultiLineString;
}

interface CompareReply extends Reply {
  algorithms: Search[];
  missing: { name: string; reason: string }[];
}

const looks: Record<string, [title: string, colour: string]> = {
  dijkstra: ["Dijkstra", "#e0a21b"],
  bidirectional: ["Bidirectional", "#dd5f2b"],
  astar: ["A*", "#b04ac8"],
  alt: ["ALT", "#0b8457"],
  "ch-potentials": ["A* on the hierarchy", "#1f5fd6"],
  cch: ["Customizable CH", "#1597b8"],
  ch: ["Contraction hierarchy", "#12308f"],
  hub: ["Hub labels", "#5b2a86"],
};
const look = ({ name }: { name: string }): [string, string] => looks[name] ?? [name, "#555"];

function bar(value: number, most: number): HTMLElement {
  const node = element("span", { className: "bar" });
  node.style.width = `${Math.max(1, (100 * Math.log1p(value)) / Math.log1p(most) || 0)}%`;
  return node;
}

/** Where some roads weigh more than others, the weight is no longer a plain time, length or price. */
function unitOf({ weight_name, price }: Route, metric: Metric): string {
  const unit = { fastest: "s", shortest: "m", cheapest: price.currency }[metric];
  return weight_name === "routability" ? `weighted ${unit}` : unit;
}

function weightOf({ weight }: Totals, unit: string): string {
  return `${exact(weight)} ${unit}`;
}

function verdictOn(searches: Search[], unit: string): string {
  const weights = new Set(searches.map((search) => weightOf(search, unit)));
  return weights.size === 1 ? `All ${searches.length} agree: the least weight is ${[...weights]}.` : `They differ: ${[...weights].join(", ")}.`;
}

export const compare: View<[CompareReply, RouteReply]> = {
  hint: "Choose two places, to see what each algorithm searches.",
  requests({ profile, stops, options }) {
    const ends = stops.map(({ place }) => place);
    return [
      serviceUrl("compare", profile, ends, { ...options, search_space: "true" }),
      serviceUrl("route", profile, ends, { ...options, overview: "by_legs", geometries: "geojson" }),
    ];
  },
  show([{ algorithms: searches, missing }, { routes: [route] }], { state, profile, overlays, update }) {
    const unit = unitOf(route, metricOf(state, profile));
    const shown = (searches.find(({ name }) => name === state.algorithm) ?? searches[0]) as Search;
    overlays.show("searches", [feature(shown.search_space, { colour: look(shown)[1], few: shown.settled < 500 })]);
    overlays.showLines(route.legs.map(({ geometry }) => ({ geometry, colour: "#1d2733", isChosen: false, offset: 0 })));

    const most = (key: "settled" | "microseconds"): number => Math.max(...searches.map((search) => search[key]));
    const cards = searches.map((search) =>
      card(
        search.name,
        look(search)[1],
        search === shown,
        () => update({ algorithm: search.name }, { keepsView: false }),
        element("strong", {}, look(search)[0]),
        element("span", {}, searchTime(search.microseconds)),
        element("small", {}, `weight ${weightOf(search, unit)} · ${exact(search.settled)} settled`),
        bar(search.microseconds, most("microseconds")),
        bar(search.settled, most("settled")),
      ),
    );
    const absent = missing.map((algorithm) => element("p", { className: "missing" }, element("strong", {}, `${look(algorithm)[0]}: `), algorithm.reason));
    const isSampled = shown.roads > shown.search_space.coordinates.length;
    const note = "Bars show time, then settled roads, on a log scale. Choose one to see what it searched.";
    const headline = verdictOn(searches, unit);
    return {
      headline,
      panel: [element("p", { id: "verdict" }, headline), ...cards, ...absent, element("small", {}, isSampled ? `${note} The map shows a sample of large searches.` : note)],
    };
  },
};

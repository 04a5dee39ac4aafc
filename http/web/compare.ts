import { serviceUrl } from "./api";
import { card, element } from "./dom";
import { searchTime } from "./format";
import { feature } from "./overlays";
import type { View } from "./view";

interface Search {
  name: string;
  settled: number;
  microseconds: number;
  roads: number;
  search_space: GeoJSON.MultiLineString;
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
const look = ({ name }: Search): [string, string] => looks[name] ?? [name, "#555"];

function bar(value: number, most: number): HTMLElement {
  const node = element("div", { className: "bar" });
  node.style.width = `${Math.max(1, (100 * Math.log1p(value)) / Math.log1p(most) || 0)}%`;
  return node;
}

export const compare: View<{ algorithms: Search[] }> = {
  hint: "Choose a start and an end, to see what each algorithm searches between them.",
  requests(state) {
    const ends = state.places.filter((_, i) => i === 0 || i === state.places.length - 1);
    return ends.length < 2 ? [] : [serviceUrl("compare", state, ends, { search_space: "true" })];
  },
  show([reply], { state, overlays, update }) {
    const searches = reply?.algorithms ?? [];
    const alone = searches.filter((search) => search.name === state.algorithm);
    const shown = alone.length > 0 ? alone : searches;
    overlays.show(
      "searches",
      shown.map((search) => feature(search.search_space, { colour: look(search)[1], few: search.settled < 500 })),
    );
    const most = (key: "settled" | "microseconds"): number => Math.max(...searches.map((search) => search[key]));
    const cards = searches.map((search) =>
      card(
        search.name,
        look(search)[1],
        alone.includes(search),
        () => update({ algorithm: alone.includes(search) ? "" : search.name }),
        element("b", {}, look(search)[0]),
        element("span", {}, `${searchTime(search.microseconds)} · ${search.settled.toLocaleString("en")} settled`),
        bar(search.microseconds, most("microseconds")),
        bar(search.settled, most("settled")),
      ),
    );
    const isSampled = shown.some((search) => search.roads > search.search_space.coordinates.length);
    const note = "Bars show time, then settled roads, on a log scale. Choose one to see it alone.";
    return [...cards, element("small", {}, isSampled ? `${note} The map shows a sample of large searches.` : note)];
  },
};

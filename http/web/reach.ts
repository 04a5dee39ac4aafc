import { type Profile, type Reply, serviceUrl } from "./api";
import { coloured, element } from "./dom";
import { exact } from "./format";
import { metricOf } from "./options";
import { feature } from "./overlays";
import { type Units, kilometres, minutes, money, readQuantities } from "./quantities";
import type { Metric } from "./state";
import type { Question, View } from "./view";

interface LimitUnits {
  title: string;
  unit: string;
  units: Units;
  /** People think in minutes and kilometres; the server takes seconds and metres. */
  factor: number;
  usual: number[];
}

type ReachReply = GeoJSON.FeatureCollection<GeoJSON.Geometry, { limit: number }> & Reply;

const MOST_LIMITS = 20;
const LARGEST_LIMIT = 1e6;

export function limitUnits(metric: Metric, { currency }: Profile): LimitUnits {
  return {
    fastest: { title: "Minutes", unit: "min", units: minutes, factor: 60, usual: [5, 10, 15] },
    shortest: { title: "Kilometres", unit: "km", units: kilometres, factor: 1000, usual: [1, 2, 5] },
    cheapest: { title: `Price, ${currency}`, unit: currency, units: money(currency), factor: 1, usual: [0.2, 0.5, 1] },
  }[metric];
}

function limitsOf({ state, profile }: Question): LimitUnits & { values: number[]; isDoubtful: boolean } {
  const metric = metricOf(state, profile);
  const own = limitUnits(metric, profile);
  const { values, isDoubtful } = readQuantities(state.limits[metric] ?? "", own.units);
  return { ...own, isDoubtful, values: values.length > 0 ? [...new Set(values)].sort((a, b) => a - b) : own.usual };
}

/** From blue to orange, so that no two of any number of limits look the same. */
const colourOf = (index: number, count: number): string => `hsl(${230 - (210 * index) / Math.max(1, count - 1)}, 75%, 42%)`;

export const reach: View<[ReachReply]> = {
  hint: "Type a place, or click the map, to see how far you get from there.",
  remarks(question) {
    const { values, isDoubtful, title, unit, usual } = limitsOf(question);
    const refuse = (text: string) => [{ field: "limits", text: `${title}: ${text}`, isError: true }];
    if (values.some(Number.isNaN)) return refuse(`type numbers, such as ${usual.join("; ")}.`);
    const wrong = values.find((value) => value <= 0 || value > LARGEST_LIMIT);
    if (wrong !== undefined) return refuse(`${exact(wrong)} ${unit} is too ${wrong > 0 ? "much" : "little; a limit is more than 0"}.`);
    if (values.length > MOST_LIMITS) return refuse(`type at most ${MOST_LIMITS} limits.`);
    const text = `Read as ${values.map(exact).join(" and ")} ${unit}. A point is always a decimal mark, and a semicolon parts limits.`;
    return isDoubtful ? [{ field: "limits", text }] : [];
  },
  requests(question) {
    const { values, factor } = limitsOf(question);
    const limits = values.map((value) => Number((value * factor).toPrecision(10))).join();
    const { profile, stops, options, state } = question;
    return [serviceUrl("isochrone", profile, stops.map(({ place }) => place), { ...options, limits, reverse: String(state.reverse), transit: state.transit ? "true" : "" })];
  },
  show([{ features }], stage) {
    const { unit, factor } = limitsOf(stage);
    const zones = [...features]
      .sort((a, b) => a.properties.limit - b.properties.limit)
      .map(({ geometry, properties }, i) => ({ geometry, title: `${exact(properties.limit / factor)} ${unit}`, colour: colourOf(i, features.length) }));
    stage.overlays.show("reach", zones.map(({ geometry, colour }) => feature(geometry, { colour })).reverse());
    return {
      headline: `Within ${zones.map(({ title }) => title).join(", ")}`,
      panel: zones.map(({ title, colour }) => coloured(element("div", { className: "card" }, `Within ${title}`), colour)),
    };
  },
};

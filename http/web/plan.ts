import { type Route, type RouteReply, priceParts, serviceUrl } from "./api";
import { directions, languageOf } from "./directions";
import { card, element } from "./dom";
import { downloads } from "./downloads";
import { capitalised, distance, duration, money, timeSpan } from "./format";
import { HeightProfile } from "./height_profile";
import { metricOf, metricsOf } from "./options";
import type { Line } from "./overlays";
import type { Metric } from "./state";
import { withVia } from "./trip";
import type { Question, Stage, View } from "./view";

/** A route that has a card. */
interface Choice {
  route: Route;
  metric: Metric;
  alternative: number;
  colour: string;
}

const colours: Record<Metric, string> = { fastest: "#1f5fd6", shortest: "#c2410c", cheapest: "#0b7a50" };
const ALTERNATIVE_COLOUR = "#5d6b84";
const measures: Record<Metric, string> = { fastest: "time", shortest: "distance", cheapest: "price" };

const chosenFirst = ({ state, profile }: Question): Metric[] => [...new Set([metricOf(state, profile), ...metricsOf(profile)])];

/** A route that weighs some roads more than others is not the fastest, so it is not called that. */
function titleOf({ route, metric, alternative }: Choice, { profile }: Stage): string {
  if (alternative > 0) return `Alternative ${alternative}`;
  const isBent = route.weight_name === "routability" || (metric === "fastest" && profile.prefers);
  return isBent ? `Preferred, by ${measures[metric]}` : capitalised(metric);
}

function summaryOf({ price, ...route }: Route): string {
  return [duration(route.duration), distance(route.distance), ...(price.total > 0 ? [money(price.total, price.currency)] : [])].join(" · ");
}

function detailsOf({ price, departure, arrival, ascent, descent }: Route): string {
  const parts = priceParts.filter((part) => price[part] > 0).map((part) => `${part} ${money(price[part], price.currency)}`);
  const climb = ascent === undefined ? "" : `↗ ${Math.round(ascent)} m ↘ ${Math.round(descent ?? 0)} m`;
  return [departure && arrival && timeSpan(departure, arrival), climb, parts.join(" + ")].filter(Boolean).join(" · ");
}

/** The best route of each metric, and the alternatives of the chosen one. */
function choicesOf(replies: RouteReply[], stage: Stage): Choice[] {
  const order = chosenFirst(stage);
  return metricsOf(stage.profile).flatMap((metric) =>
    (replies[order.indexOf(metric)]?.routes ?? [])
      .slice(0, metric === order[0] ? undefined : 1)
      .map((route, alternative) => ({ route, metric, alternative, colour: alternative > 0 ? ALTERNATIVE_COLOUR : colours[metric] })),
  );
}

export const plan: View<RouteReply[]> = {
  hint: "Type two places, or click the map.",
  requests(question) {
    const { profile, stops, options, info } = question;
    const own = {
      alternatives: stops.length === 2 ? "2" : "",
      steps: "true",
      language: languageOf(info),
      annotations: profile.elevation ? "distance,elevation" : "",
      overview: "by_legs",
      geometries: "geojson",
    };
    return chosenFirst(question).map((metric) => serviceUrl("route", profile, stops.map(({ place }) => place), { ...options, metric, ...own }));
  },
  show(replies, stage) {
    const { state, stops, overlays, update } = stage;
    const choices = choicesOf(replies, stage);
    const ofMetric = choices.filter(({ metric }) => metric === metricOf(state, stage.profile));
    const chosen = (ofMetric[state.alternative] ?? ofMetric[0]) as Choice;
    const choose = ({ metric, alternative }: Choice) => () => update({ metric, alternative }, { keepsView: true });
    const heights = HeightProfile.of(chosen.route, overlays);

    const offsetOf = ({ alternative }: Choice, rank: number): number => (alternative > 0 ? 0 : rank % 2 ? 4 : -4);
    const linesOf = (choice: Choice, rank: number): Line[] =>
      choice.route.legs.map(({ geometry }, leg): Line => {
        if (choice !== chosen) return { geometry, colour: choice.colour, isChosen: false, offset: offsetOf(choice, rank), click: choose(choice) };
        const drop: Line["drop"] = (place) => update({ waypoints: withVia(state, stops[leg + 1]?.index ?? 1, { place }) }, { keepsView: true });
        return { geometry, colour: choice.colour, isChosen: true, offset: 0, drop, hover: (place) => heights?.pointNear(place) };
      });
    const others = choices.filter((choice) => choice !== chosen).sort((a, b) => b.alternative - a.alternative);
    overlays.showLines([...others, chosen].flatMap(linesOf));

    const cards = choices.map((choice) => {
      const { route, metric, alternative, colour } = choice;
      const texts = [element("b", {}, titleOf(choice, stage)), element("span", {}, summaryOf(route)), element("small", {}, detailsOf(route))];
      return card(alternative > 0 ? `alternative-${alternative}` : metric, colour, choice === chosen, choose(choice), ...texts);
    });
    const advice = element("small", { className: "advice" }, "Drag the line to pass somewhere else.");
    return {
      headline: `${titleOf(chosen, stage)}: ${summaryOf(chosen.route)}`,
      panel: [...cards, ...(heights ? [heights.element] : []), downloads(chosen.route), advice, directions(chosen.route, stage)],
    };
  },
};

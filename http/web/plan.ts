import { type Route, type RouteReply, priceParts, serviceUrl } from "./api";
import { dayOf } from "./clock";
import { directions, languageOf } from "./directions";
import { card, element } from "./dom";
import { downloads } from "./downloads";
import { capitalised, distance, duration, money, roundedParts, timeBetween, timeSpan } from "./format";
import { HeightProfile } from "./height_profile";
import { hasPrices, metricOf, metricsOf } from "./options";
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
const alternativeColours = ["#7a3fb0", "#5d6b84"];
const measures: Record<Metric, string> = { fastest: "time", shortest: "distance", cheapest: "price" };

const chosenFirst = ({ state, profile }: Question): Metric[] => [...new Set([metricOf(state, profile), ...metricsOf(profile)])];

/** A route that weighs some roads more than others is not the fastest, so it is not called that. */
function titleOf({ route, metric, alternative }: Choice, { profile }: Stage): string {
  if (alternative > 0) return `Alternative ${alternative}`;
  const isBent = route.weight_name === "routability" || (metric === "fastest" && profile.prefers);
  return isBent ? `Preferred, by ${measures[metric]}` : capitalised(metric);
}

const pricesOf = ({ price }: Route): number[] => roundedParts(priceParts.map((part) => price[part]), price.currency);

function summaryOf(route: Route, { profile }: Stage): string {
  const { departure, arrival, price } = route;
  const total = pricesOf(route).reduce((sum, part) => sum + part);
  const time = departure && arrival ? timeBetween(departure, arrival) : duration(route.duration);
  return [time, distance(route.distance), ...(total > 0 || hasPrices(profile) ? [money(total, price.currency)] : [])].join(" · ");
}

function detailsOf(route: Route, stage: Stage): string {
  const { price, departure, arrival, ascent, descent } = route;
  const parts = pricesOf(route).flatMap((amount, i) => (amount > 0 ? [`${priceParts[i]} ${money(amount, price.currency)}`] : []));
  const climb = ascent === undefined ? "" : `↗ ${Math.round(ascent)} m ↘ ${Math.round(descent ?? 0)} m`;
  return [departure && arrival && timeSpan(departure, arrival, dayOf(stage)), climb, parts.join(" + ")].filter(Boolean).join(" · ");
}

/** The best route of each metric, and the alternatives of the chosen one. */
function choicesOf(replies: RouteReply[], stage: Stage): Choice[] {
  const order = chosenFirst(stage);
  return metricsOf(stage.profile).flatMap((metric) =>
    (replies[order.indexOf(metric)]?.routes ?? [])
      .slice(0, metric === order[0] ? undefined : 1)
      .map((route, alternative) => ({ route, metric, alternative, colour: alternativeColours[alternative - 1] ?? colours[metric] })),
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
      const texts = [element("b", {}, titleOf(choice, stage)), element("span", {}, summaryOf(route, stage)), element("small", {}, detailsOf(route, stage))];
      return card(alternative > 0 ? `alternative-${alternative}` : metric, colour, choice === chosen, choose(choice), ...texts);
    });
    const advice = element("small", { className: "advice" }, "Drag the line to pass somewhere else.");
    return {
      headline: `${titleOf(chosen, stage)}: ${summaryOf(chosen.route, stage)}`,
      panel: [...cards, ...(heights ? [heights.element] : []), downloads(chosen.route, stops), advice, directions(chosen.route, stage)],
    };
  },
};

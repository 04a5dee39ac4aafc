import { serviceUrl } from "./api";
import { card, element } from "./dom";
import { distance, duration, money } from "./format";
import { feature } from "./overlays";
import { type Metric, type State, metrics } from "./state";
import type { Stage, View } from "./view";

interface Step {
  distance: number;
  geometry: GeoJSON.LineString;
  maneuver: { location: GeoJSON.Position; instruction: string };
}

interface Route {
  distance: number;
  duration: number;
  price: Record<"total" | (typeof priceParts)[number], number> & { currency: string };
  geometry: GeoJSON.LineString;
  legs: { steps: Step[] }[];
}

const priceParts = ["fuel", "toll", "ferry", "time"] as const;
const colours: Record<Metric, string> = { fastest: "#1f5fd6", shortest: "#c2410c", cheapest: "#0b8457" };

const chosenFirst = ({ metric }: State): Metric[] => [metric, ...metrics.filter((other) => other !== metric)];

function routeCard(metric: Metric, { price, ...route }: Route, { state, update }: Stage): HTMLElement {
  const parts = priceParts.filter((part) => price[part] > 0).map((part) => `${part} ${money(price[part], price.currency)}`);
  const button = card(
    metric,
    colours[metric],
    metric === state.metric,
    () => update({ metric }),
    element("b", {}, metric),
    element("span", {}, `${duration(route.duration)} · ${distance(route.distance)} · ${money(price.total, price.currency)}`),
    element("small", {}, parts.join(" + ") || "free"),
  );
  button.classList.add("route");
  return button;
}

function directions({ legs }: Route, { overlays }: Stage): HTMLElement {
  const items = legs.flatMap((leg) =>
    leg.steps.map((step) => {
      const place: GeoJSON.Point = { type: "Point", coordinates: step.maneuver.location };
      const point = (): void => overlays.show("highlight", [feature(step.geometry), feature(place)]);
      const leave = (): void => overlays.show("highlight", []);
      const button = element(
        "button",
        { onpointerenter: point, onfocus: point, onpointerleave: leave, onblur: leave },
        step.maneuver.instruction,
        element("small", {}, step.distance > 0 ? distance(step.distance) : ""),
      );
      button.onclick = () => overlays.visit(step.maneuver.location);
      return element("li", {}, button);
    }),
  );
  return element("ol", { className: "steps", ariaLabel: "Directions" }, ...items);
}

export const plan: View<{ routes: [Route] }> = {
  hint: "Click the map, or press Enter on it, for a start and an end. Further clicks add via points.",
  requests: (state) =>
    (state.places.length < 2 ? [] : chosenFirst(state)).map((metric) =>
      serviceUrl("route", state, state.places, { metric, steps: "true", language: "en", overview: "full", geometries: "geojson" }),
    ),
  show(replies, stage) {
    const order = chosenFirst(stage.state);
    const routeBy = (metric: Metric): Route => replies[order.indexOf(metric)]?.routes[0] as Route;
    // The lines lie side by side, so that all three show where they share a road.
    const lines = metrics.map((metric, i) =>
      feature(routeBy(metric).geometry, { colour: colours[metric], chosen: metric === order[0], offset: (i - 1) * 4 }),
    );
    stage.overlays.show("routes", lines);
    return [...metrics.map((metric) => routeCard(metric, routeBy(metric), stage)), directions(routeBy(stage.state.metric), stage)];
  },
};

import { type Reply, serviceUrl } from "./api";
import { card, coloured, element } from "./dom";
import { capitalised, distance, duration, timeSpan } from "./format";
import { feature, point } from "./overlays";
import type { Place } from "./state";
import type { Stage, View } from "./view";

interface JourneyLeg {
  mode: string;
  departure: string;
  arrival: string;
  duration: number;
  distance: number;
  from: { name: string; location: Place; platform?: string };
  to: { name: string; location: Place };
  geometry: GeoJSON.LineString;
  /** These are only on a vehicle. */
  line?: string;
  headsign?: string;
  colour?: string;
  stops?: unknown[];
}

interface Journey {
  departure: string;
  arrival: string;
  duration: number;
  transfers: number;
  legs: JourneyLeg[];
}

const STREET_COLOUR = "#5d6b84";
const streetVerbs: Record<string, string> = { walk: "Walk", bike: "Cycle", car: "Drive" };

/** A feed's white or black is no colour to draw a line in. */
const colourOf = ({ stops, colour }: JourneyLeg): string => (!stops ? STREET_COLOUR : colour && !/^#(f{6}|0{6})$/.test(colour) ? colour : "#1f5fd6");
const vehicleOf = ({ mode, line }: JourneyLeg): string => `${capitalised(mode.replace("_", " "))} ${line}`;
const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

function summaryOf({ departure, arrival, duration: seconds }: Journey): string {
  return `${timeSpan(departure, arrival)} · ${duration(seconds)}`;
}

function legRow(leg: JourneyLeg, index: number, { overlays, camera }: Stage): HTMLElement {
  const { from, to, stops } = leg;
  const title = stops ? `${vehicleOf(leg)} towards ${leg.headsign}` : `${streetVerbs[leg.mode]} ${distance(leg.distance)}${to.name && ` to ${to.name}`}`;
  const detail = stops ? `${from.name}${from.platform ? `, platform ${from.platform}` : ""} to ${to.name}, ${count(stops.length - 1, "stop")}` : "";
  const enter = (): void => overlays.show("highlight", [feature(leg.geometry), point(from.location)]);
  const leave = (): void => overlays.show("highlight", []);
  const events = { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave, onclick: () => camera.visit(from.location) };
  const words = element("span", {}, title, element("small", {}, detail));
  return element("li", {}, coloured(element("button", { id: `leg-${index}`, ...events }, words, element("small", {}, timeSpan(leg.departure, leg.arrival))), colourOf(leg)));
}

export const transit: View<[Reply & { journeys: Journey[] }]> = {
  hint: "Choose two places, to go by public transport.",
  requests: ({ profile, stops, options }) => [serviceUrl("journey", profile, stops.map(({ place }) => place), { ...options, geometries: "geojson" })],
  show([reply], stage) {
    // Each further change is only made to save time, so the last is the quickest.
    const journeys = [...reply.journeys].reverse();
    const chosen = (journeys[stage.state.alternative] ?? journeys[0]) as Journey;
    stage.overlays.showLines(chosen.legs.map((leg) => ({ geometry: leg.geometry, colour: colourOf(leg), isChosen: Boolean(leg.stops), offset: 0 })));
    const cards = journeys.map((journey, alternative) => {
      const vehicles = journey.legs.filter(({ stops }) => stops).map(vehicleOf);
      const title = vehicles.length === 0 ? "On foot" : journey.transfers === 0 ? "Direct" : count(journey.transfers, "change");
      const texts = [element("b", {}, title), element("span", {}, summaryOf(journey)), element("small", {}, vehicles.join(" › "))];
      return card(`journey-${alternative}`, "#1f5fd6", journey === chosen, () => stage.update({ alternative }, { keepsView: true }), ...texts);
    });
    const legs = element("ol", { className: "steps legs", ariaLabel: "Legs" }, ...chosen.legs.map((leg, index) => legRow(leg, index, stage)));
    return { headline: summaryOf(chosen), panel: [...cards, legs] };
  },
};

import { type Reply, serviceUrl } from "./api";
import { dayOf } from "./clock";
import { card, coloured, element } from "./dom";
import { capitalised, distance, money, timeBetween, timeSpan } from "./format";
import { feature, point } from "./overlays";
import type { ClockRole, Place } from "./state";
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
  stops?: { name: string; location: Place }[];
  planned_departure?: string;
  alerts?: { header: string; description: string }[];
}

interface Journey {
  departure: string;
  arrival: string;
  duration: number;
  transfers: number;
  price: { total: number; currency: string } | null;
  legs: JourneyLeg[];
}

const STREET_COLOUR = "#5d6b84";
const streetVerbs: Record<string, string> = { walk: "Walk", bike: "Cycle", car: "Drive" };

/** A feed's white or black is no colour to draw a line in. */
const colourOf = ({ stops, colour }: JourneyLeg): string => (!stops ? STREET_COLOUR : colour && !/^#(f{6}|0{6})$/.test(colour) ? colour : "#1f5fd6");
const vehicleOf = ({ mode, line }: JourneyLeg): string => `${capitalised(mode.replace("_", " "))} ${line}`;
const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

function summaryOf({ departure, arrival }: Journey, stage: Stage): string {
  return `${timeSpan(departure, arrival, dayOf(stage))} · ${timeBetween(departure, arrival)}`;
}

const fareOf = ({ price }: Journey): string => (price ? money(price.total, price.currency) : "fare unknown");

function delayOf({ departure, planned_departure }: JourneyLeg): string {
  if (!planned_departure) return "";
  const minutes = Math.round((Date.parse(departure) - Date.parse(planned_departure)) / 60_000);
  return minutes === 0 ? "On time" : `${Math.abs(minutes)} min ${minutes > 0 ? "late" : "early"}`;
}

/** Those where one boards or leaves are named. */
function stopsOf(leg: JourneyLeg): GeoJSON.Feature[] {
  return (leg.stops ?? []).map(({ name, location }, i, all) =>
    feature({ type: "Point", coordinates: location }, { colour: colourOf(leg), ...((i === 0 || i === all.length - 1) && { name }) }),
  );
}

function legRow(leg: JourneyLeg, index: number, { departure }: Journey, { overlays, camera }: Stage): HTMLElement {
  const { from, to, stops } = leg;
  const title = stops ? `${vehicleOf(leg)} towards ${leg.headsign}` : `${streetVerbs[leg.mode]} ${distance(leg.distance)}${to.name && ` to ${to.name}`}`;
  const detail = stops ? `${from.name}${from.platform ? `, platform ${from.platform}` : ""} to ${to.name}, ${count(stops.length - 1, "stop")}` : "";
  const enter = (): void => overlays.show("highlight", [feature(leg.geometry), point(from.location)]);
  const leave = (): void => overlays.show("highlight", []);
  const events = { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave, onclick: () => camera.visit(from.location) };
  const news = [delayOf(leg), ...(leg.alerts ?? []).map(({ header, description }) => [header, description].filter(Boolean).join(": "))];
  const words = element("span", {}, title, element("small", {}, detail), ...news.map((text) => element("small", { className: "news" }, text)));
  const times = element("small", {}, timeSpan(leg.departure, leg.arrival, departure.slice(0, 10)));
  return element("li", {}, coloured(element("button", { id: `leg-${index}`, ...events }, words, times), colourOf(leg)));
}

/** The journey before arrives sooner than this one, and the one after leaves later. */
function neighbours({ departure, arrival }: Journey, { update }: Stage): HTMLElement {
  const button = (title: string, role: ClockRole, localTime: string, seconds: number): HTMLElement => {
    const time = new Date(Date.parse(`${localTime.slice(0, 19)}Z`) + 1000 * seconds).toISOString().slice(0, 16);
    return element("button", { id: title.toLowerCase(), onclick: () => update({ clock: { role, time } }) }, title);
  };
  return element("div", { className: "row" }, button("Earlier", "arrive_by", arrival, -1), button("Later", "depart_at", departure, 60));
}

export const transit: View<[Reply & { journeys: Journey[] }]> = {
  hint: "Choose two places, to go by public transport.",
  requests: ({ profile, stops, options }) => [serviceUrl("journey", profile, stops.map(({ place }) => place), { ...options, geometries: "geojson" })],
  show([reply], stage) {
    // Each further change is only made to save time, so the last is the quickest.
    const journeys = [...reply.journeys].reverse();
    const chosen = (journeys[stage.state.alternative] ?? journeys[0]) as Journey;
    stage.overlays.showLines(chosen.legs.map((leg) => ({ geometry: leg.geometry, colour: colourOf(leg), isChosen: Boolean(leg.stops), offset: 0 })));
    stage.overlays.show("stops", chosen.legs.flatMap(stopsOf));
    const cards = journeys.map((journey, alternative) => {
      const vehicles = journey.legs.filter(({ stops }) => stops).map(vehicleOf);
      const title = vehicles.length === 0 ? `${streetVerbs[journey.legs[0]?.mode ?? "walk"]} all the way` : journey.transfers === 0 ? "Direct" : count(journey.transfers, "change");
      const detail = vehicles.length === 0 ? "" : `${vehicles.join(" › ")} · ${fareOf(journey)}`;
      const texts = [element("b", {}, title), element("span", {}, summaryOf(journey, stage)), element("small", {}, detail)];
      return card(`journey-${alternative}`, "#1f5fd6", journey === chosen, () => stage.update({ alternative }, { keepsView: true }), ...texts);
    });
    const legs = element("ol", { className: "steps legs", ariaLabel: "Legs" }, ...chosen.legs.map((leg, index) => legRow(leg, index, chosen, stage)));
    return { headline: summaryOf(chosen, stage), panel: [...cards, neighbours(chosen, stage), legs] };
  },
};

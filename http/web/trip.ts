/** Changes to the waypoints. Each field keeps its role, and a mode touches only the fields that it shows. */
import { LngLat } from "maplibre-gl";
import type { Place, State, Waypoint } from "./state";

/** A waypoint that a mode shows. */
export interface Stop extends Waypoint {
  index: number;
  role: string;
  /** What its pin reads. */
  mark: string;
}

export type PlacedStop = Stop & { place: Place };

export const metresBetween = (a: Place, b: Place): number => LngLat.convert(a).distanceTo(LngLat.convert(b));

export function shownStops({ mode, waypoints }: State): Stop[] {
  const last = waypoints.length - 1;
  const stops = waypoints.map((waypoint, index): Stop => {
    if (index === 0) return { ...waypoint, index, role: mode === "reach" ? "Place" : "Start", mark: "A" };
    return { ...waypoint, index, ...(index === last ? { role: "End", mark: "B" } : { role: `Via ${index}`, mark: String(index) }) };
  });
  return stops.filter(({ index }) => mode === "plan" || index === 0 || (mode !== "reach" && index === last));
}

export const placedStops = (state: State): PlacedStop[] => shownStops(state).filter((stop): stop is PlacedStop => Boolean(stop.place));

/** Whether the ends are known. An empty via point is left out, but one that was not found holds the trip up. */
export function isComplete(state: State): boolean {
  return shownStops(state).every(({ place, name, index }) => place ?? (!name && isVia(state, index)));
}

export const isSeeking = ({ waypoints }: State): boolean => waypoints.some(({ isSought }) => isSought);

const isVia = ({ waypoints }: State, index: number): boolean => index > 0 && index < waypoints.length - 1;

export function withWaypoint({ waypoints }: State, index: number, waypoint: Waypoint): Waypoint[] {
  return waypoints.map((old, i) => (i === index ? waypoint : old));
}

export function withVia({ waypoints }: State, index: number, waypoint: Waypoint): Waypoint[] {
  return [...waypoints.slice(0, index), waypoint, ...waypoints.slice(index)];
}

export function without(state: State, index: number): Waypoint[] {
  return isVia(state, index) ? state.waypoints.filter((_, i) => i !== index) : withWaypoint(state, index, {});
}

export function reordered(state: State, from: number, to: number): Waypoint[] {
  return withVia({ ...state, waypoints: state.waypoints.filter((_, i) => i !== from) }, to, state.waypoints[from] ?? {});
}

/** A click fills the first empty field. In a whole trip it adds a via point, where that makes the least detour. */
export function withClick(state: State, place: Place): Waypoint[] {
  const stops = shownStops(state);
  const target = stops.find((stop) => !stop.place && !stop.isSought) ?? (state.mode === "plan" ? undefined : stops.at(-1));
  if (target) return withWaypoint(state, target.index, { place });
  const places = placedStops(state).map((stop) => stop.place);
  const detours = places.slice(1).map((to, i) => {
    const from = places[i] ?? to;
    return metresBetween(from, place) + metresBetween(place, to) - metresBetween(from, to);
  });
  return withVia(state, Math.max(0, detours.indexOf(Math.min(...detours))) + 1, { place });
}

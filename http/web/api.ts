import { queryString } from "./address";
import type { NumberName, Place } from "./state";

export type Bounds = [west: number, south: number, east: number, north: number];

export interface Profile extends Partial<Record<NumberName, number>> {
  name: string;
  bounds: Bounds;
  road_bounds: Bounds;
  currency: string;
  time_zone?: string;
  elevation: boolean;
  prefers: boolean;
  mode: "driving" | "cycling" | "walking";
  classes: string[];
  highways: string[];
  limited_by: string[];
}

export interface Info {
  profiles: [Profile, ...Profile[]];
  places?: number;
  languages: string[];
  timetable?: { feeds: { first_day: string; last_day: string }[] };
}

/** Where a place meets its road. */
export interface Snap {
  location: Place;
  name: string;
  distance: number;
}

/** What every service says of the places that it was given. */
export interface Reply {
  waypoints: Snap[];
}

export interface Totals {
  distance: number;
  duration: number;
  weight: number;
}

export interface Step {
  name: string;
  distance: number;
  geometry: GeoJSON.LineString;
  maneuver: { location: Place; instruction: string };
}

export interface Leg {
  steps: Step[];
  geometry: GeoJSON.LineString;
  annotation?: { distance: number[]; elevation: (number | null)[] };
}

export const priceParts = ["fuel", "toll", "ferry", "time"] as const;

export interface Route extends Totals {
  weight_name: string;
  price: Record<"total" | (typeof priceParts)[number], number> & { currency: string };
  departure?: string;
  arrival?: string;
  ascent?: number;
  descent?: number;
  legs: Leg[];
}

export interface RouteReply extends Reply {
  routes: [Route, ...Route[]];
}

export type Options = Record<string, string | undefined>;

export const urlOf = (path: string, options: Options = {}): string => new URL(`${path}?${queryString(options)}`, location.href).href;

export function serviceUrl(service: string, { name }: Profile, places: Place[], options: Options = {}): string {
  return urlOf(`${service}/v1/${encodeURIComponent(name)}/${places.join(";")}`, options);
}

export function curlLine(url: string): string {
  return `curl '${url.replaceAll("'", "%27")}'`;
}

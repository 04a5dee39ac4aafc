export type Place = [lon: number, lat: number];

export const modes = ["plan", "transit", "compare", "reach"] as const;
export const metrics = ["fastest", "shortest", "cheapest"] as const;
export const clockRoles = ["depart_at", "arrive_by"] as const;
export const priceNames = ["fuel_price", "consumption", "toll_price", "ferry_price", "hour_price"] as const;
export const sizeNames = ["height", "width", "length", "weight", "axle_load"] as const;
export const numberNames = [...priceNames, ...sizeNames];
export type Mode = (typeof modes)[number];
export type Metric = (typeof metrics)[number];
export type ClockRole = (typeof clockRoles)[number];
export type NumberName = (typeof numberNames)[number];

/** One field of the trip. A name without a place is text that nothing was found for. */
export interface Waypoint {
  place?: Place;
  name?: string;
  /** The name is being looked up. The place is still the one from before. */
  isSought?: boolean;
}

/** The address, the requests and the view all follow from this. Numbers are held as they were typed. */
export interface State {
  mode: Mode;
  profile: string;
  /** While the trip is by public transport, the profile to go back to. */
  roadProfile: string;
  /** The start, the via points and the end. The first and the last may be empty, but are always there. */
  waypoints: Waypoint[];
  metric: Metric;
  /** Which of that metric's routes is chosen; 0 is the best. */
  alternative: number;
  clock?: { role: ClockRole; time: string };
  numbers: Partial<Record<NumberName, string>>;
  hazmat: boolean;
  /** By kind of road: a factor, or "never". */
  preferences: Record<string, string>;
  avoid: Place[][];
  algorithm: string;
  limits: Partial<Record<Metric, string>>;
  reverse: boolean;
  /** Whether Reach is by public transport. */
  transit: boolean;
}

/**
 * `keepsView` is for a change made by dragging, after which the map must not move under the pointer.
 * One that `amends` the last is no step of its own in the history.
 */
export type Update = (change: Partial<State>, how?: { keepsView?: boolean; amends?: boolean }) => void;

/** Public transport goes by time alone, and takes none of the options of roads. */
export const isByTransit = ({ mode, transit }: State): boolean => mode === "transit" || (mode === "reach" && transit);

export function roundPlace([lon, lat]: Place): Place {
  return [Number(lon.toFixed(6)), Number(lat.toFixed(6))];
}

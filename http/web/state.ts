export type Place = [lon: number, lat: number];

export const modes = ["plan", "compare", "reach"] as const;
export const metrics = ["fastest", "shortest", "cheapest"] as const;
export const wishNames = [
  "fuel_price", "consumption", "toll_price", "ferry_price", "hour_price", "height", "width", "length", "weight", "axle_load",
] as const;
export type Mode = (typeof modes)[number];
export type Metric = (typeof metrics)[number];
export type WishName = (typeof wishNames)[number];

/** All that the page shows follows from this, and the address bar holds it. */
export interface State {
  mode: Mode;
  profile: string;
  places: Place[];
  metric: Metric;
  wishes: Partial<Record<WishName, string>>;
  hazmat: boolean;
  exclude: string[];
  avoid: Place[][];
  algorithm: string;
  limits: string;
  reverse: boolean;
}

export type Update = (change: Partial<State>) => void;

export function roundPlace([lon, lat]: Place): Place {
  return [Number(lon.toFixed(6)), Number(lat.toFixed(6))];
}

export function parsePlaces(text: string): Place[] {
  const numbers = (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
  const places = numbers.flatMap((lon, i): Place[] => (i % 2 === 0 ? [[lon, numbers[i + 1] ?? NaN]] : []));
  return places.filter(([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 90);
}

export function readState(search: string): State {
  const query = new URLSearchParams(search);
  const text = (name: string): string => query.get(name) ?? "";
  return {
    mode: modes.find((mode) => mode === text("mode")) ?? "plan",
    profile: text("profile"),
    places: parsePlaces(text("places")),
    metric: metrics.find((metric) => metric === text("metric")) ?? "fastest",
    wishes: Object.fromEntries(wishNames.map((name) => [name, text(name)])),
    hazmat: text("hazmat") === "true",
    exclude: text("exclude").split(",").filter(Boolean),
    avoid: text("avoid").split(";").map(parsePlaces).filter((ring) => ring.length > 2),
    algorithm: text("algorithm"),
    limits: text("limits"),
    reverse: text("reverse") === "true",
  };
}

/** Leaves out what is empty, and keeps lists readable. */
export function queryString(options: Record<string, string>): string {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  return new URLSearchParams(given).toString().replaceAll("%2C", ",").replaceAll("%3B", ";");
}

/** The part that every service takes. */
export function requestOptions({ metric, wishes, hazmat, exclude, avoid }: State): Record<string, string> {
  return { metric, ...wishes, hazmat: hazmat ? "true" : "", exclude: exclude.join(), avoid: avoid.join(";") };
}

export function writeState(state: State): string {
  const { mode, profile, places, algorithm, limits, reverse } = state;
  const own = { mode, profile, places: places.join(";"), algorithm, limits, reverse: reverse ? "true" : "" };
  return queryString({ ...own, ...requestOptions(state) });
}

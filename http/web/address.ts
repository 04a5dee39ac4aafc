import { type Place, type State, type Waypoint, clockRoles, metrics, modes, numberNames } from "./state";

/** Leaves out what is empty, and keeps lists readable. */
export function queryString(options: Record<string, string | undefined>): string {
  const given = Object.entries(options).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return new URLSearchParams(given).toString().replace(/%2C|%3A|%3B/g, decodeURIComponent);
}

function readPlaces(text: string): Place[] {
  const numbers = text.split(",").map((word) => (word.trim() === "" ? NaN : Number(word)));
  const places = numbers.flatMap((lon, i): Place[] => (i % 2 === 0 ? [[lon, numbers[i + 1] ?? NaN]] : []));
  return places.filter(([lon, lat]) => Math.abs(lon) <= 180 && Math.abs(lat) <= 90);
}

export function readAddress(search: string): State {
  const query = new URLSearchParams(search);
  const text = (name: string): string => query.get(name) ?? "";
  const list = (name: string): string[] => text(name).split(",").filter(Boolean);
  const metric = metrics.find((name) => name === text("metric")) ?? "fastest";
  const role = clockRoles.find((name) => query.has(name));
  const places = text("places").split(";");
  const waypoints = Array.from({ length: Math.max(2, places.length) }, (_, i): Waypoint => {
    const [place] = readPlaces(places[i] ?? "");
    return { place, name: text(`name${i}`) || (place ? undefined : places[i] || undefined) };
  });
  return {
    mode: modes.find((mode) => mode === text("mode")) ?? "plan",
    profile: text("profile"),
    roadProfile: text("road_profile"),
    waypoints,
    metric,
    alternative: Math.max(0, Number.parseInt(text("alternative")) || 0),
    clock: role && { role, time: text(role) },
    numbers: Object.fromEntries(numberNames.map((name) => [name, text(name)])),
    hazmat: text("hazmat") === "true",
    preferences: Object.fromEntries([...list("factors").map((pair) => pair.split(":")), ...list("exclude").map((kind) => [kind, "never"])]),
    avoid: text("avoid").split(";").map(readPlaces).filter((ring) => ring.length > 2),
    algorithm: text("algorithm"),
    limits: Object.fromEntries(metrics.map((name) => [name, text(name === metric ? "limits" : `limits_${name}`)])),
    reverse: text("reverse") === "true",
    transit: text("transit") === "true",
  };
}

/** The preferences as the server's two options. */
export function writePreferences(preferences: [kind: string, choice: string][]): Record<string, string> {
  return {
    exclude: preferences.flatMap(([kind, choice]) => (choice === "never" ? [kind] : [])).join(),
    factors: preferences.flatMap(([kind, choice]) => (choice && choice !== "never" ? [`${kind}:${choice}`] : [])).join(),
  };
}

export function writeAddress(state: State): string {
  const { mode, profile, waypoints, metric, clock } = state;
  const isEmpty = waypoints.length === 2 && waypoints.every(({ place }) => !place);
  return queryString({
    mode,
    profile,
    road_profile: state.roadProfile,
    places: isEmpty ? "" : waypoints.map(({ place }) => place).join(";"),
    ...Object.fromEntries(waypoints.map(({ name }, i) => [`name${i}`, name])),
    metric,
    alternative: state.alternative > 0 ? String(state.alternative) : "",
    ...(clock && { [clock.role]: clock.time }),
    ...state.numbers,
    hazmat: state.hazmat ? "true" : "",
    ...writePreferences(Object.entries(state.preferences)),
    avoid: state.avoid.join(";"),
    algorithm: state.algorithm,
    ...Object.fromEntries(metrics.map((name) => [name === metric ? "limits" : `limits_${name}`, state.limits[name]])),
    reverse: state.reverse ? "true" : "",
    transit: state.transit ? "true" : "",
  });
}

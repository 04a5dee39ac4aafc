/** Which options a vehicle can obey on this map, and what the typed ones mean. Only those that are shown are sent. */
import { writePreferences } from "./address";
import type { Options, Profile } from "./api";
import { readClock } from "./clock";
import { type Units, litres, metres, money, readQuantity, tonnes } from "./quantities";
import type { Remark } from "./remarks";
import { type Metric, type NumberName, type State, isByTransit, metrics, numberNames, sizeNames } from "./state";
import type { Setting } from "./view";

interface Reading {
  options: Options;
  remarks: Remark[];
}

export interface NumberField {
  title: string;
  unit: string;
  units: Units;
  most: number;
}

export function numberField(name: NumberName, { currency }: Profile): NumberField {
  const price = (title: string, per: string, spelling: string): NumberField =>
    ({ title, unit: `${currency} per ${per}`, units: money(currency, spelling), most: 1e9 });
  const size = (title: string, units: Units): NumberField => ({ title, unit: units === metres ? "m" : "t", units, most: units === metres ? 100 : 500 });
  return {
    fuel_price: price("Fuel", "litre", "l|litre|liter"),
    consumption: { title: "Consumption", unit: "l per 100 km", units: litres, most: 1000 },
    toll_price: price("Toll", "km", "km"),
    ferry_price: price("Ferry", "km", "km"),
    hour_price: price("Time", "hour", "h|hr|hour"),
    height: size("Height", metres),
    width: size("Width", metres),
    length: size("Length", metres),
    weight: size("Weight", tonnes),
    axle_load: size("Axle load", tonnes),
  }[name];
}

const burnsFuel = (profile: Profile): boolean => Boolean(profile.consumption);
const paysFor = (profile: Profile, kind: "toll" | "ferry"): boolean =>
  profile.classes.includes(kind) && (burnsFuel(profile) || Boolean(profile[`${kind}_price`]));
/** A walker or a bicycle has no size. */
const isLimitedBy = (profile: Profile, limit: string): boolean => profile.limited_by.includes(limit) && sizeNames.some((name) => profile[name]);
export const hasPrices = (profile: Profile): boolean =>
  burnsFuel(profile) || Boolean(profile.hour_price) || paysFor(profile, "toll") || paysFor(profile, "ferry");

export const metricsOf = (profile: Profile): Metric[] => metrics.filter((metric) => metric !== "cheapest" || hasPrices(profile));
export const metricOf = (state: State, profile: Profile): Metric =>
  metricsOf(profile).includes(state.metric) && !isByTransit(state) ? state.metric : "fastest";

export function numbersOf(profile: Profile): NumberName[] {
  const applies: Partial<Record<NumberName, boolean>> = {
    fuel_price: burnsFuel(profile),
    consumption: burnsFuel(profile),
    toll_price: paysFor(profile, "toll"),
    ferry_price: paysFor(profile, "ferry"),
    hour_price: hasPrices(profile),
  };
  return numberNames.filter((name) => applies[name] ?? isLimitedBy(profile, name));
}

const roadTitles = new Map(Object.entries({
  toll: "Toll roads", motorway: "Motorways", ferry: "Ferries", unpaved: "Unpaved roads", tunnel: "Tunnels",
  trunk: "Trunk roads", primary: "Main roads", secondary: "Secondary roads", tertiary: "Minor roads",
  residential: "Side streets", cycleway: "Cycleways", track: "Tracks", path: "Paths", steps: "Steps",
}));
export const roadTitle = (kind: string): string => roadTitles.get(kind) ?? kind;

/** A factor would bend the minutes of Reach, so that mode can only keep off roads. */
export const takesFactors = ({ mode }: State): boolean => mode !== "reach";

/** The usual kinds of road, and any other that a link names. */
export function roadKindsOf(state: State, { classes, highways }: Profile): string[] {
  const kinds = new Set([...roadTitles.keys(), ...Object.keys(state.preferences)]);
  return [...kinds].filter((kind) => classes.includes(kind) || (takesFactors(state) && highways.includes(kind)));
}

export function preferencesOf(state: State, profile: Profile): [kind: string, choice: string][] {
  const applies = (kind: string, choice: string): boolean => (choice === "never" ? profile.classes.includes(kind) : takesFactors(state));
  return roadKindsOf(state, profile).flatMap((kind) => {
    const choice = state.preferences[kind];
    return choice && applies(kind, choice) ? [[kind, choice]] : [];
  });
}

export const hasHazmat = (profile: Profile): boolean => isLimitedBy(profile, "hazmat");

/** The options of a mode's requests, and what is wrong with them. */
export function readOptions(setting: Setting): Reading {
  const { state, profile } = setting;
  const readings = [readClock(setting), ...(isByTransit(state) ? [] : [readRoadOptions(state, profile)])];
  return { options: Object.assign({}, ...readings.map(({ options }) => options)), remarks: readings.flatMap(({ remarks }) => remarks) };
}

function readRoadOptions(state: State, profile: Profile): Reading {
  const remarks: Remark[] = [];
  const refuse = (field: string, text: string): unknown => remarks.push({ field, text, isError: true });
  const preferences = preferencesOf(state, profile);
  // A road's ramps count as the road, as they do in the classes.
  const ramps = preferences
    .filter(([kind]) => !profile.classes.includes(kind) && !state.preferences[`${kind}_link`] && profile.highways.includes(`${kind}_link`))
    .map(([kind, choice]): [string, string] => [`${kind}_link`, choice]);
  const options: Options = { metric: metricOf(state, profile), ...writePreferences([...preferences, ...ramps]), avoid: state.avoid.join(";") };

  for (const [kind, choice] of preferences) {
    if (choice !== "never" && !(Number(choice) >= 0.1 && Number(choice) <= 100)) refuse(`road-${kind}`, `${roadTitle(kind)}: choose one from the list.`);
  }
  for (const name of numbersOf(profile).filter((name) => state.numbers[name])) {
    const { title, unit, units, most } = numberField(name, profile);
    const value = readQuantity(state.numbers[name] ?? "", units);
    if (Number.isNaN(value)) refuse(name, `${title} needs a number, in ${unit}.`);
    else if (value < 0) refuse(name, `${title} cannot be less than 0 ${unit}.`);
    else if (value > most) refuse(name, `${title} can be at most ${most.toLocaleString("en")} ${unit}.`);
    options[name] = String(value);
  }
  if (state.hazmat && hasHazmat(profile)) options.hazmat = "true";
  return { options, remarks };
}

/** The time of a trip: which one holds, whether the map knows that day, and its two fields. */
import { byId, fill, offer } from "./dom";
import { nowIn } from "./format";
import { type Remark, remarkLine } from "./remarks";
import { type ClockRole, type State, type Update, isByTransit } from "./state";
import type { Setting } from "./view";

const WEEK_MS = 7 * 86_400_000;

const hasClock = ({ state, profile }: Setting): boolean => state.mode !== "compare" && Boolean(profile.time_zone);

const spansOf = ({ state, info }: Setting): { first_day: string; last_day: string }[] =>
  (isByTransit(state) && info.timetable?.feeds) || [{ first_day: "1970-01-01", last_day: "2037-12-31" }];

const isKnown = (day: string, setting: Setting): boolean => spansOf(setting).some(({ first_day, last_day }) => day >= first_day && day <= last_day);

/**
 * Where no timetable runs today, this hour and weekday in the middle of the nearest one.
 * Its first and last days are often those of a single holiday's service.
 */
function standInForNow(setting: Setting): State["clock"] {
  const now = nowIn(setting.profile.time_zone);
  if (isKnown(now.slice(0, 10), setting)) return undefined;
  const today = Date.parse(now.slice(0, 10));
  const [nearest = today] = spansOf(setting)
    .map(({ first_day, last_day }) => {
      const [first, last] = [Date.parse(first_day), Date.parse(last_day)];
      const weeks = Math.round(((first + last) / 2 - today) / WEEK_MS);
      return Math.min(last, Math.max(first, today + weeks * WEEK_MS));
    })
    .sort((a, b) => Math.abs(a - today) - Math.abs(b - today));
  return { role: "depart_at", time: new Date(nearest).toISOString().slice(0, 10) + now.slice(10) };
}

const clockOf = (setting: Setting): State["clock"] => setting.state.clock ?? standInForNow(setting);

/** The day that was asked for. */
export const dayOf = (setting: Setting): string => (clockOf(setting)?.time ?? nowIn(setting.profile.time_zone)).slice(0, 10);

export function readClock(setting: Setting): { options: Record<string, string>; remarks: Remark[] } {
  const { state } = setting;
  const clock = clockOf(setting);
  if (!hasClock(setting) || (!clock && !isByTransit(state))) return { options: {}, remarks: [] };
  // Reach has a direction of its own, which says what its time is of.
  const role = state.mode === "reach" ? (state.reverse ? "arrive_by" : "depart_at") : (clock?.role ?? "depart_at");
  const spans = spansOf(setting).map(({ first_day, last_day }) => `from ${first_day} to ${last_day}`).join(", or ");
  const text = `${isByTransit(state) ? "The timetable needs" : "Choose an hour, and"} a day ${spans}.`;
  return { options: { [role]: clock?.time ?? "now" }, remarks: isKnown(dayOf(setting), setting) ? [] : [{ field: "time", text, isError: true }] };
}

export function connectClock(current: () => Setting, update: Update): void {
  const [when, time] = [byId<HTMLSelectElement>("when"), byId<HTMLInputElement>("time")];
  when.onchange = () => {
    const role = when.value as ClockRole | "";
    update({ clock: role ? { role, time: clockOf(current())?.time ?? nowIn(current().profile.time_zone) } : undefined });
  };
  // The field changes with each key, and has no value while a part of it is blank.
  let isEdited = false;
  time.onchange = () => {
    const clock = clockOf(current());
    if (!clock || !time.value) return;
    time.dataset.shown = time.value;
    update({ clock: { ...clock, time: time.value } }, { amends: isEdited });
    isEdited = true;
  };
  time.onblur = () => {
    isEdited = false;
    time.value ||= time.dataset.shown ?? "";
  };
  byId("clock").append(remarkLine(time));
}

export function showClock(setting: Setting): void {
  const { state, profile } = setting;
  const clock = clockOf(setting);
  byId("clock").hidden = !hasClock(setting);
  const roles: [ClockRole, string][] = [["depart_at", "Leave at"], ["arrive_by", "Arrive by"]];
  const offered = state.mode === "reach" ? roles.filter(([role]) => (role === "arrive_by") === state.reverse) : roles;
  const [chosen = ""] = clock ? (offered.find(([role]) => role === clock.role) ?? offered[0] ?? []) : [];
  const untimed: [string, string][] = standInForNow(setting) ? [] : [["", isByTransit(state) ? "Now" : "Any time"]];
  offer(byId("when"), [...untimed, ...offered], chosen);
  const time = Object.assign(byId<HTMLInputElement>("time"), { hidden: !clock, title: `The time in ${profile.time_zone}` });
  fill(time, clock?.time.slice(0, 16) ?? "");
}

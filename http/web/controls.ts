/** The vehicle, the mode and the buttons that act on the whole trip. */
import type { Profile } from "./api";
import { all, byId, fill, offer } from "./dom";
import { capitalised } from "./format";
import { metricOf, metricsOf } from "./options";
import { limitUnits } from "./reach";
import { remarkLine } from "./remarks";
import { type Metric, type Mode, type State, type Update, isByTransit } from "./state";
import { withVia } from "./trip";
import type { Setting } from "./view";

const input = (id: string): HTMLInputElement => byId(id);
const metricTitles: Record<Metric, string> = { fastest: "Time", shortest: "Distance", cheapest: "Price" };

export function connectControls(current: () => Setting, update: Update): void {
  const onChange = (id: string, change: (value: string, state: State, profile: Profile) => Partial<State>): void => {
    input(id).onchange = () => update(change(input(id).value, current().state, current().profile));
  };
  onChange("profile", (profile) => ({ profile }));
  onChange("metric", (metric) => ({ metric: metric as Metric }));
  onChange("limits", (text, state, profile) => ({ limits: { ...state.limits, [metricOf(state, profile)]: text.trim() } }));
  onChange("direction", (direction) => ({ reverse: direction === "to" }));
  byId("limits").closest(".fields")?.append(remarkLine(byId("limits")));

  // Most people walk to their stop, so public transport begins with that profile.
  const switchTo = (change: Partial<State>): void => {
    const { state, info } = current();
    const [was, is] = [isByTransit(state), isByTransit({ ...state, ...change })];
    const onFoot = { profile: info.profiles.find(({ mode }) => mode === "walking")?.name ?? state.profile, roadProfile: state.profile };
    update({ ...change, ...(was !== is && (is ? onFoot : { profile: state.roadProfile || state.profile, roadProfile: "" })) });
  };
  input("transit").onchange = () => switchTo({ transit: input("transit").checked });
  for (const tab of all("[data-mode]")) tab.onclick = () => switchTo({ mode: tab.dataset.mode as Mode });
  byId("reverse").onclick = () => update({ waypoints: [...current().state.waypoints].reverse() });
  byId("clear").onclick = () => update({ waypoints: [{}, {}], avoid: [] });
  byId("add").onclick = () => {
    const { state } = current();
    update({ waypoints: withVia(state, state.waypoints.length - 1, {}) });
    byId(`place-${state.waypoints.length - 1}`).focus();
  };
}

export function showControls({ state, profile, info: { profiles, timetable } }: Setting): void {
  for (const tab of all("[data-mode]")) tab.ariaPressed = String(tab.dataset.mode === state.mode);
  for (const part of all("[data-modes]")) part.hidden = !part.dataset.modes?.includes(state.mode);
  byId("transit-tab").hidden = !timetable;
  byId("transit-field").hidden = !timetable || state.mode !== "reach";
  input("transit").checked = state.transit;
  for (const id of ["options", "in-force", "draw"]) byId(id).hidden = isByTransit(state);
  offer(byId("profile"), profiles.map(({ name }) => [name, capitalised(name)]), profile.name);
  byId("profile").hidden = profiles.length === 1;

  const metric = metricOf(state, profile);
  offer(byId("metric"), (isByTransit(state) ? [metric] : metricsOf(profile)).map((name) => [name, metricTitles[name]]), metric);
  const { title, usual } = limitUnits(metric, profile);
  byId("limits-title").textContent = title;
  input("limits").placeholder = usual.join("; ");
  fill(input("limits"), state.limits[metric] ?? "");
  input("direction").value = state.reverse ? "to" : "from";
}

import type { Profile } from "./api";
import { byId, element } from "./dom";
import { limitUnits } from "./reach";
import { type Metric, type Mode, type State, type Update, type WishName, wishNames } from "./state";

const wishLabels: Record<WishName, string> = {
  fuel_price: "Fuel per litre",
  consumption: "Litres per 100 km",
  toll_price: "Toll per km",
  ferry_price: "Ferry per km",
  hour_price: "Time per hour",
  height: "Height, m",
  width: "Width, m",
  length: "Length, m",
  weight: "Weight, t",
  axle_load: "Axle load, t",
};
const roadKinds = ["toll", "motorway", "ferry", "unpaved", "tunnel"];

const field = (id: string): HTMLInputElement => byId(id);
const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

export function connectControls(profiles: Profile[], current: () => State, update: Update): void {
  const onChange = (id: string, change: (value: string) => Partial<State>): void => {
    field(id).onchange = () => update(change(field(id).value));
  };
  byId("profile").append(...profiles.map(({ name }) => element("option", {}, name)));
  onChange("profile", (profile) => ({ profile, wishes: {} }));
  onChange("metric", (metric) => ({ metric: metric as Metric, limits: "" }));
  onChange("limits", (limits) => ({ limits }));
  onChange("direction", (direction) => ({ reverse: direction === "to" }));
  for (const id of wishNames) {
    byId("numbers").append(element("label", {}, wishLabels[id], element("input", { id, inputMode: "decimal" })));
    onChange(id, (text) => ({ wishes: { ...current().wishes, [id]: text.trim().replace(",", ".") } }));
  }
  byId("numbers").append(element("label", {}, "Dangerous goods", element("input", { id: "hazmat", type: "checkbox" })));
  onChange("hazmat", () => ({ hazmat: field("hazmat").checked }));
  for (const id of roadKinds) {
    byId("exclusions").append(element("label", {}, element("input", { id, type: "checkbox" }), id));
    onChange(id, () => ({ exclude: roadKinds.filter((kind) => field(kind).checked) }));
  }
  for (const tab of all("[data-mode]")) tab.onclick = () => update({ mode: tab.dataset.mode as Mode });
  byId("reverse").onclick = () => update({ places: [...current().places].reverse() });
  byId("clear").onclick = () => update({ places: [], avoid: [] });
}

export function showControls(state: State, profile: Profile): void {
  const { label, usual } = limitUnits[state.metric];
  field("profile").value = state.profile;
  field("metric").value = state.metric;
  field("direction").value = state.reverse ? "to" : "from";
  byId("limits-label").textContent = label;
  Object.assign(field("limits"), { value: state.limits, placeholder: usual });
  for (const id of wishNames) Object.assign(field(id), { value: state.wishes[id] ?? "", placeholder: profile[id] ?? "" });
  field("hazmat").checked = state.hazmat;
  for (const id of roadKinds) field(id).checked = state.exclude.includes(id);
  for (const tab of all("[data-mode]")) tab.ariaPressed = String(tab.dataset.mode === state.mode);
  for (const part of all("[data-modes]")) part.hidden = !part.dataset.modes?.includes(state.mode);
}

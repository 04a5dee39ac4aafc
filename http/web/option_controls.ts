/** The panel of prices, sizes and kinds of road, and the chips that show what is in force while it is closed. */
import type { Profile } from "./api";
import { byId, element, fill, offer, refill } from "./dom";
import { hasHazmat, numberField, numbersOf, preferencesOf, roadKindsOf, roadTitle, takesFactors } from "./options";
import { remarkLine } from "./remarks";
import { type State, type Update, numberNames } from "./state";

const factorTitles = new Map([["0.7", "Prefer"], ["2", "Avoid"], ["5", "Avoid strongly"], ["never", "Never"]]);
const choiceTitle = (choice: string): string => factorTitles.get(choice) ?? `× ${choice}`;

function labelled(control: HTMLElement): HTMLElement {
  return element("div", {}, element("label", { id: `${control.id}-title`, htmlFor: control.id }), control, remarkLine(control));
}

function showField(id: string, title: string, isShown: boolean): void {
  byId(`${id}-title`).textContent = title;
  (byId(id).parentElement as HTMLElement).hidden = !isShown;
}

export class OptionControls {
  private readonly roadKinds = new Set<string>();

  constructor(
    private readonly current: () => State,
    private readonly update: Update,
  ) {
    for (const id of numberNames) {
      const input = element("input", { id, inputMode: "decimal", autocomplete: "off" });
      input.onchange = () => update({ numbers: { ...current().numbers, [id]: input.value.trim() } });
      byId("numbers").append(labelled(input));
    }
    const hazmat = byId<HTMLInputElement>("hazmat");
    hazmat.onchange = () => update({ hazmat: hazmat.checked });
  }

  show(state: State, profile: Profile): void {
    for (const name of numberNames) {
      const { title, unit } = numberField(name, profile);
      showField(name, `${title}, ${unit}`, numbersOf(profile).includes(name));
      fill(Object.assign(byId<HTMLInputElement>(name), { placeholder: profile[name] ?? "" }), state.numbers[name] ?? "");
    }
    byId<HTMLInputElement>("hazmat").checked = state.hazmat;
    byId("hazmat-field").hidden = !hasHazmat(profile);
    this.showPreferences(state, profile);
    refill(byId("in-force"), this.chips(state, profile), byId("options-title"));
  }

  private showPreferences(state: State, profile: Profile): void {
    const shown = roadKindsOf(state, profile);
    const inForce = new Map(preferencesOf(state, profile));
    for (const kind of shown.filter((kind) => !this.roadKinds.has(kind))) {
      const select = element("select", { id: `road-${kind}` });
      select.onchange = () => this.update({ preferences: { ...this.current().preferences, [kind]: select.value } });
      byId("roads").append(labelled(select));
      this.roadKinds.add(kind);
    }
    for (const kind of this.roadKinds) {
      const chosen = inForce.get(kind) ?? "";
      const usual = [...factorTitles.keys()].filter((choice) => (choice === "never" ? profile.classes.includes(kind) : takesFactors(state)));
      const choices = [...new Set(["", ...usual, chosen])];
      offer(byId(`road-${kind}`), choices.map((choice) => [choice, choice ? choiceTitle(choice) : "As usual"]), chosen);
      showField(`road-${kind}`, roadTitle(kind), shown.includes(kind));
    }
  }

  private chips(state: State, profile: Profile): HTMLElement[] {
    const numbers = numbersOf(profile).filter((name) => state.numbers[name]);
    const chips: [text: string, removal: (now: State) => Partial<State>][] = [];
    for (const name of numbers) {
      const { title, unit } = numberField(name, profile);
      const typed = state.numbers[name] ?? "";
      chips.push([`${title}: ${typed}${/^[\d.,]+$/.test(typed) ? ` ${unit}` : ""}`, (now) => ({ numbers: { ...now.numbers, [name]: "" } })]);
    }
    if (state.hazmat && hasHazmat(profile)) chips.push(["Dangerous goods", () => ({ hazmat: false })]);
    for (const [kind, choice] of preferencesOf(state, profile)) {
      chips.push([`${roadTitle(kind)}: ${choiceTitle(choice).toLowerCase()}`, (now) => ({ preferences: { ...now.preferences, [kind]: "" } })]);
    }
    state.avoid.forEach((area, i) => chips.push([`Avoid area ${i + 1}`, (now) => ({ avoid: now.avoid.filter((other) => other !== area) })]));
    return chips.map(([text, removal], i) =>
      element("button", { id: `chip-${i}`, className: "chip", ariaLabel: `Remove: ${text}`, onclick: () => this.update(removal(this.current())) }, text),
    );
  }
}

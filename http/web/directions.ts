import type { Info, Route } from "./api";
import { element } from "./dom";
import { distance } from "./format";
import { feature, point } from "./overlays";
import type { Stage } from "./view";

/** The first of the browser's languages in which the server can give directions. */
export function languageOf({ languages }: Info): string {
  // Browsers call Norwegian by its written standard, Bokmål.
  const primary = (tag: string): string => tag.replace(/-.*/, "").replace(/^nb$/, "no");
  const known = (tag: string): string | undefined => languages.find((own) => own === tag) ?? languages.find((own) => primary(own) === primary(tag));
  return navigator.languages.map(known).find(Boolean) ?? "en";
}

/** The list is one stop of the Tab key, and the arrow keys move within it. */
export function directions({ legs }: Route, { overlays, camera, info }: Stage): HTMLElement {
  const buttons = legs.flatMap(({ steps }) => steps).map(({ geometry, maneuver, distance: metres }, i) => {
    const enter = (): void => overlays.show("highlight", [feature(geometry), point(maneuver.location)]);
    const leave = (): void => overlays.show("highlight", []);
    const events = { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave, onclick: () => camera.visit(maneuver.location) };
    const sentence = element("span", { lang: languageOf(info), dir: "auto" }, maneuver.instruction);
    return element("button", { id: `step-${i}`, tabIndex: i === 0 ? 0 : -1, ...events }, sentence, element("small", {}, metres > 0 ? distance(metres) : ""));
  });
  const onkeydown = (event: KeyboardEvent): void => {
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const next = buttons[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key] ?? -1];
    if (next) event.preventDefault();
    next?.focus();
  };
  return element("ol", { className: "steps", ariaLabel: "Directions", onkeydown }, ...buttons.map((button) => element("li", {}, button)));
}

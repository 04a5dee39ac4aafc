type Tag = keyof HTMLElementTagNameMap;

/** Strings become text nodes, so nothing from the map or the address bar is ever read as markup. */
export function element<T extends Tag>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Adds an element of the parent's own namespace, for SVG and XML. */
export function appendChild(parent: Element, tag: string, attributes: Record<string, string | number> = {}, text = ""): Element {
  const child = parent.appendChild(parent.ownerDocument.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  child.textContent = text;
  return child;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

export function coloured<T extends HTMLElement>(node: T, colour: string): T {
  node.style.setProperty("--colour", colour);
  return node;
}

/** A coloured button that stands for one thing on the map. */
export function card(id: string, colour: string, chosen: boolean, choose: () => void, ...children: Node[]): HTMLElement {
  return coloured(element("button", { id, className: "card", ariaPressed: String(chosen), onclick: choose }, ...children), colour);
}

/** Keeps the keyboard's focus on the element that takes the place of the focused one, or else on `refuge`. */
export function refill(parent: HTMLElement, children: Node[], refuge = parent): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...children);
  if (focused !== undefined) (document.getElementById(focused) ?? refuge).focus({ preventScroll: true });
}

/** Offers `choices` as value and title. The list is only rebuilt when they change, so that an open one stays open. */
export function offer(select: HTMLSelectElement, choices: [value: string, title: string][], chosen: string): void {
  const isSame = JSON.stringify([...select.options].map(({ value, text }) => [value, text])) === JSON.stringify(choices);
  if (!isSame) select.replaceChildren(...choices.map(([value, title]) => element("option", { value }, title)));
  if (select.value !== chosen) select.value = chosen;
}

/** Shows `text` unless it was the last to be shown, so that a late reply never wipes what is being typed. */
export function fill(input: HTMLInputElement, text: string): void {
  if (input.dataset.shown !== text) input.value = input.dataset.shown = text;
}

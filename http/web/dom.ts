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

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A coloured button that stands for one thing on the map. */
export function card(id: string, colour: string, chosen: boolean, choose: () => void, ...children: Node[]): HTMLElement {
  const button = element("button", { id, className: "card", ariaPressed: String(chosen), onclick: choose }, ...children);
  button.style.setProperty("--colour", colour);
  return button;
}

/** Keeps the keyboard's focus on the element that takes the place of the focused one. */
export function refill(parent: HTMLElement, children: Node[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus();
}

import { byId, element } from "./dom";
import { PlaceInput, type PlaceListener } from "./place_input";
import { type Remark, placeFieldId, remarkLine } from "./remarks";
import type { Place, State, Update, Waypoint } from "./state";
import { reordered, shownStops, withWaypoint, without } from "./trip";

interface Row {
  item: HTMLElement;
  handle: HTMLButtonElement;
  field: PlaceInput;
  remove: HTMLElement;
}

/** The waypoints as fields. Row i always stands for waypoint i, so the focus stays where it is. */
export class WaypointList {
  private readonly rows: Row[] = [];
  private readonly notes = new WeakMap<Waypoint, string>();

  constructor(
    private readonly current: () => State,
    private readonly update: Update,
    private readonly listener: Omit<PlaceListener, "choose" | "seek">,
  ) {}

  /** Returns the notes on how typed places were read. */
  show(state: State, nameAt: (place: Place) => string | undefined): Remark[] {
    while (this.rows.length < state.waypoints.length) this.rows.push(this.makeRow(this.rows.length));
    const stops = shownStops(state);
    const placeholder = this.listener.gazetteer().canSearch ? "type a name" : "longitude, latitude";
    this.rows.forEach(({ item, handle, field, remove }, index) => {
      const stop = stops.find((shown) => shown.index === index);
      item.hidden = !stop;
      if (!stop) return;
      const { role, mark, name, place } = stop;
      handle.replaceChildren(element("span", { className: "pin" }, mark));
      Object.assign(handle, { disabled: state.mode !== "plan", ariaLabel: `Reorder ${role}`, title: "Drag to reorder, or use the arrow keys" });
      Object.assign(field.input, { ariaLabel: role, placeholder: `${role}: ${placeholder}`, title: place?.join(", ") ?? "" });
      field.show(name ?? (place && (nameAt(place) ?? place.join(", "))) ?? "");
      remove.ariaLabel = `Remove ${role}`;
    });
    return state.waypoints.flatMap((waypoint, index) => {
      const text = this.notes.get(waypoint);
      return text ? [{ field: placeFieldId(index), text }] : [];
    });
  }

  private makeRow(index: number): Row {
    const choose = (waypoint: Waypoint, note?: string): void => {
      if (note) this.notes.set(waypoint, note);
      this.update({ waypoints: withWaypoint(this.current(), index, waypoint) });
    };
    const field = new PlaceInput(placeFieldId(index), { ...this.listener, choose, seek: (name) => this.seek(index, name) });
    const handle = element("button", { id: `handle-${index}`, className: "handle" });
    const remove = element("button", { id: `remove-${index}`, onclick: () => this.update({ waypoints: without(this.current(), index) }) }, "×");
    const item = element("li", {}, handle, field.input, remove, field.list, remarkLine(field.input));
    handle.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.move(index, index + step);
    };
    handle.onpointerdown = (event) => handle.disabled || this.drag(index, item, handle, event);
    byId("waypoints").append(item);
    return { item, handle, field, remove };
  }

  private seek(index: number, name: string): (found?: Waypoint) => void {
    const old = this.current().waypoints[index] ?? {};
    const sought = { place: old.place, name, isSought: true };
    this.update({ waypoints: withWaypoint(this.current(), index, sought) });
    return (found = old.isSought ? {} : old) => {
      const now = this.current().waypoints.indexOf(sought);
      if (now >= 0) this.update({ waypoints: withWaypoint(this.current(), now, found) });
    };
  }

  private drag(index: number, item: HTMLElement, handle: HTMLElement, start: PointerEvent): void {
    const tops = this.rows.filter((row) => !row.item.hidden).map((row) => row.item.getBoundingClientRect().top);
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = ({ clientY }) => (item.style.translate = `0 ${clientY - start.clientY}px`);
    handle.onpointerup = ({ clientY }) => this.move(index, Math.max(0, tops.filter((top) => top <= clientY).length - 1));
    handle.onlostpointercapture = () => {
      handle.onpointermove = handle.onpointerup = null;
      item.style.translate = "";
    };
  }

  private move(from: number, to: number): void {
    if (to === from || !this.current().waypoints[to]) return;
    this.update({ waypoints: reordered(this.current(), from, to) });
    this.rows[to]?.handle.focus();
  }
}

import type { LngLat, Map, MapMouseEvent, MapTouchEvent, Point } from "maplibre-gl";
import { type LineActions, type Overlays, point } from "./overlays";
import { type Place, roundPlace } from "./state";

export interface GestureListener {
  choose(place: Place): void;
  /** While this holds, lines do not answer. */
  isDrawing(): boolean;
}

/** How long a click waits to see whether it is half of a double click, which zooms. */
const DOUBLE_CLICK_MS = 300;
const DOUBLE_CLICK_PIXELS = 30;
const SLIP_PIXELS = 6;

const placeOf = (where: LngLat): Place => roundPlace(where.wrap().toArray());

/** Clicks on the map, Enter on it, and dragging a line. */
export class Gestures {
  private waiting?: { point: Point; act: () => void; timer: number };

  constructor(
    private readonly map: Map,
    private readonly overlays: Overlays,
    private readonly listener: GestureListener,
  ) {
    map.on("click", (event) => this.click(event));
    for (const press of ["mousedown", "touchstart"] as const) map.on(press, ({ point }) => this.endWaiting(point));
    map.on("mousedown", (event) => event.originalEvent.button === 0 && this.grab(event, "mousemove", "mouseup"));
    map.on("touchstart", (event) => event.points.length === 1 && this.grab(event, "touchmove", "touchend"));
    map.on("mousemove", (event) => {
      const line = this.lineUnder(event);
      map.getCanvas().style.cursor = line ? "pointer" : "";
      line?.hover?.(placeOf(event.lngLat));
    });
    map.getCanvas().addEventListener("keydown", ({ key }) => key === "Enter" && listener.choose(placeOf(map.getCenter())));
  }

  private lineUnder({ point, originalEvent }: MapMouseEvent | MapTouchEvent): LineActions | undefined {
    return originalEvent.target === this.map.getCanvas() && !this.listener.isDrawing() ? this.overlays.lineAt(point) : undefined;
  }

  private click(event: MapMouseEvent): void {
    const { point, originalEvent, lngLat } = event;
    if (originalEvent.detail > 1 || originalEvent.target !== this.map.getCanvas()) return;
    const act = this.lineUnder(event)?.click ?? (() => this.listener.choose(placeOf(lngLat)));
    if (this.listener.isDrawing()) act();
    else this.waiting = { point, act, timer: setTimeout(() => this.endWaiting(), DOUBLE_CLICK_MS) };
  }

  /** The click that waits takes effect, unless the next `press` is on the same spot. */
  private endWaiting(press?: Point): void {
    const { waiting } = this;
    this.waiting = undefined;
    clearTimeout(waiting?.timer);
    if (waiting && !(press && press.dist(waiting.point) < DOUBLE_CLICK_PIXELS)) waiting.act();
  }

  private grab(start: MapMouseEvent | MapTouchEvent, move: "mousemove" | "touchmove", end: "mouseup" | "touchend"): void {
    const drop = this.lineUnder(start)?.drop;
    if (!drop) return;
    start.preventDefault();
    let place: Place | undefined;
    const follow = ({ point: pixel, lngLat }: MapMouseEvent | MapTouchEvent): void => {
      if (!place && pixel.dist(start.point) < SLIP_PIXELS) return;
      place = placeOf(lngLat);
      this.overlays.show("highlight", [point(place)]);
    };
    this.map.on(move, follow);
    // On the window, since the button may be let go over the panel.
    const release = (): void => {
      this.map.off(move, follow);
      if (place) drop(place);
    };
    window.addEventListener(end, release, { once: true });
  }
}

import { LngLatBounds, type Map } from "maplibre-gl";
import type { Place } from "./state";

/** Pixels for the buttons and the banner, which lie over the map. */
const PADDING = { top: 70, right: 70, bottom: 76, left: 30 };
const PIN_RADIUS = 13;
/** The map on a large screen. */
const DESKTOP = { width: 2200, height: 1400 };

/** Keeps the answer in sight, and moves the map no more than that needs. */
export class Camera {
  /** Whether the view is the user's own: that of a link, or the one in which something was dragged. */
  private isHeld: boolean;
  /** A link may have been made on a larger screen. */
  private isOfLink: boolean;

  constructor(
    private readonly map: Map,
    hasOwnView: boolean,
  ) {
    this.isHeld = hasOwnView;
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    this.isOfLink = hasOwnView && arrival?.type === "navigate";
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
  }

  frame(places: Place[]): void {
    const [first] = places;
    if (!first) return;
    const view = this.map.getBounds();
    const bounds = places.reduce((box, place) => box.extend(place), new LngLatBounds(first, first));
    const isCropped = this.isOfLink && this.wouldFitDesktop(bounds) && !this.isClear(bounds);
    this.isOfLink = false;
    if (this.isHeld && !isCropped && places.some((place) => view.contains(place))) return;
    const isInView = this.isClear(bounds);
    if (places.length === 1) return void (isInView || this.visit(first));

    const best = this.map.cameraForBounds(bounds, { padding: PADDING, maxZoom: 17 });
    const isTiny = (best?.zoom ?? 0) > this.map.getZoom() + 0.6;
    if (best && (!isInView || isTiny)) this.map.easeTo({ ...best, duration: 400 });
  }

  visit(place: Place): void {
    this.map.easeTo({ center: place, zoom: Math.max(this.map.getZoom(), 15), duration: 400 });
  }

  /** Whether this view, on a large screen, shows all of `bounds`. Otherwise it is meant to show a detail. */
  private wouldFitDesktop(bounds: LngLatBounds): boolean {
    const centre = this.map.project(this.map.getCenter());
    const offsets = [bounds.getNorthWest(), bounds.getSouthEast()].map((corner) => this.map.project(corner).sub(centre));
    return offsets.every(({ x, y }) => Math.abs(x) < DESKTOP.width / 2 && Math.abs(y) < DESKTOP.height / 2);
  }

  private isClear(bounds: LngLatBounds): boolean {
    const { clientWidth, clientHeight } = this.map.getContainer();
    const [first, last] = [this.map.project(bounds.getNorthWest()), this.map.project(bounds.getSouthEast())];
    const room = [first.x - PADDING.left, first.y - PADDING.top, clientWidth - PADDING.right - last.x, clientHeight - PADDING.bottom - last.y];
    return Math.min(...room) > -PIN_RADIUS;
  }
}

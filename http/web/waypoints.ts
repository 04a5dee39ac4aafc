import maplibre from "maplibre-gl";
import { byId, element, refill } from "./dom";
import { type Place, type State, type Update, parsePlaces, roundPlace } from "./state";

/** The first two places are the ends. A later one becomes a via point, where it makes the least detour. */
export function withPlace({ mode, places }: State, added: Place): Place[] {
  if (mode === "reach") return [added, ...places.slice(1)];
  if (mode === "compare" || places.length < 2) return [...places.slice(0, 1), added];
  const gap = (a: Place, b: Place): number => maplibre.LngLat.convert(a).distanceTo(maplibre.LngLat.convert(b));
  const detours = places.slice(1).map((to, i) => gap(places[i] ?? to, added) + gap(added, to) - gap(places[i] ?? to, to));
  const at = detours.indexOf(Math.min(...detours)) + 1;
  return [...places.slice(0, at), added, ...places.slice(at)];
}

/** The places, as pins on the map and as fields in the panel. */
export class Waypoints {
  private markers: maplibre.Marker[] = [];

  constructor(
    private readonly map: maplibre.Map,
    private readonly update: Update,
    private readonly complain: (message: string) => void,
  ) {}

  show({ mode, places }: State): void {
    const pin = (i: number): HTMLElement => element("span", { className: "pin" }, String.fromCharCode(65 + (i % 26)));
    const put = (i: number, ...instead: Place[]): void =>
      this.update({ places: [...places.slice(0, i), ...instead, ...places.slice(i + 1)] });
    const shown = mode === "reach" ? places.slice(0, 1) : places;

    for (const marker of this.markers) marker.remove();
    this.markers = shown.map((place, i) => {
      const marker = new maplibre.Marker({ element: pin(i), draggable: true }).setLngLat(place).addTo(this.map);
      marker.on("dragend", () => put(i, roundPlace(marker.getLngLat().wrap().toArray())));
      return marker;
    });

    const rows = Array.from({ length: Math.max(shown.length, mode === "reach" ? 1 : 2) }, (_, i) => {
      const value = shown[i]?.join(", ") ?? "";
      const field = element("input", { id: `place-${i}`, ariaLabel: `Place ${i + 1}`, placeholder: "longitude, latitude", value });
      field.onchange = () => {
        const typed = parsePlaces(field.value);
        if (typed.length === 1 || field.value === "") put(i, ...typed);
        else this.complain("Type a place as longitude, latitude, such as -8.61, 41.15.");
      };
      const remove = element("button", { id: `remove-${i}`, ariaLabel: `Remove place ${i + 1}`, onclick: () => put(i) }, "×");
      return element("li", {}, pin(i), field, remove);
    });
    refill(byId("waypoints"), rows);
  }
}

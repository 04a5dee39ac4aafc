import { type Map, Marker } from "maplibre-gl";
import { element } from "./dom";
import { type State, type Update, roundPlace } from "./state";
import { placedStops, withWaypoint } from "./trip";

/** The waypoints on the map, where they can be dragged. */
export class Pins {
  private markers: Marker[] = [];

  constructor(
    private readonly map: Map,
    private readonly update: Update,
  ) {}

  show(state: State): void {
    for (const marker of this.markers) marker.remove();
    this.markers = placedStops(state).map(({ index, place, mark, role }) => {
      const pin = element("div", { className: "grip" }, element("span", { className: "pin" }, mark));
      const marker = new Marker({ element: pin, draggable: true }).setLngLat(place).addTo(this.map);
      Object.assign(pin, { role: "img", ariaLabel: role });
      marker.on("dragend", () => {
        const moved = { place: roundPlace(marker.getLngLat().wrap().toArray()) };
        this.update({ waypoints: withWaypoint(state, index, moved) }, { keepsView: true });
      });
      return marker;
    });
  }
}

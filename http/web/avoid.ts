import { byId } from "./dom";
import { type Overlays, feature } from "./overlays";
import type { Place, State, Update } from "./state";

/** Draws the areas to avoid, corner by corner. */
export class AvoidTool {
  private corners: Place[] | undefined;
  private areas: Place[][] = [];
  private readonly button = byId("draw");

  constructor(
    private readonly overlays: Overlays,
    update: Update,
  ) {
    const stop = (drawn: Place[] = []): void => {
      this.corners = undefined;
      update({ avoid: drawn.length > 2 ? [...this.areas, drawn] : this.areas });
    };
    this.button.onclick = () => (this.corners ? stop(this.corners) : this.setCorners([]));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.corners && stop());
  }

  /** Whether an area is being drawn, which then has this corner too. */
  takes(place: Place): boolean {
    if (this.corners) this.setCorners([...this.corners, place]);
    return this.corners !== undefined;
  }

  show({ avoid }: State): void {
    this.areas = avoid;
    this.setCorners(this.corners);
  }

  private setCorners(corners: Place[] | undefined): void {
    this.corners = corners;
    this.button.textContent = corners ? "Finish the area" : "Avoid an area";
    this.button.ariaPressed = String(corners !== undefined);
    if (corners) byId("hint").textContent = "Click the corners of the area, then finish it. Escape cancels.";
    const rings = [...this.areas, corners ?? []].filter((ring) => ring.length > 2);
    this.overlays.show("avoid", [
      feature({ type: "MultiPolygon", coordinates: rings.map((ring) => [[...ring, ...ring.slice(0, 1)]]) }),
      feature({ type: "MultiPoint", coordinates: corners ?? [] }),
    ]);
  }
}

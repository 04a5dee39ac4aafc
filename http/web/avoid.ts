import { byId } from "./dom";
import { type Overlays, feature, point } from "./overlays";
import { type Place, type State, type Update, isByTransit } from "./state";

/** Draws the areas to avoid, corner by corner. */
export class AvoidTool {
  private corners: Place[] | undefined;
  private readonly button = byId("draw");

  constructor(
    private readonly overlays: Overlays,
    private readonly current: () => State,
    update: Update,
    canvas: HTMLElement,
  ) {
    const stop = (drawn: Place[] = []): void => {
      this.corners = undefined;
      update(drawn.length > 2 ? { avoid: [...current().avoid, drawn] } : {}, { keepsView: true });
      this.button.focus();
    };
    this.button.onclick = () => {
      if (this.corners) return stop(this.corners);
      this.corners = [];
      update({}, { keepsView: true });
      canvas.focus();
    };
    byId("cancel").onclick = () => stop();
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.corners && stop());
  }

  get isDrawing(): boolean {
    return this.corners !== undefined;
  }

  addCorner(place: Place): void {
    this.corners?.push(place);
    this.show();
  }

  show(): void {
    if (isByTransit(this.current())) this.corners = undefined;
    const avoid = isByTransit(this.current()) ? [] : this.current().avoid;
    this.button.textContent = this.isDrawing ? "Finish the area" : "Avoid an area";
    this.button.classList.toggle("active", this.isDrawing);
    byId("cancel").hidden = !this.isDrawing;
    const rings = [...avoid, this.corners ?? []].filter((ring) => ring.length > 2);
    this.overlays.show("avoid", [
      ...rings.map((ring, i) => feature({ type: "Polygon", coordinates: [[...ring, ...ring.slice(0, 1)]] }, { title: `Area ${i + 1}` })),
      ...(this.corners ?? []).map(point),
    ]);
  }
}

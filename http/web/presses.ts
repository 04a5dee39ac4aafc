/** Keeps a click in the panel from being lost or from going astray, when the panel changes under the pointer. */
export class Presses {
  /** Whether a button is down. What is drawn now could move it away before it is let go. */
  isUnderWay = false;
  /** What is to be drawn when it is let go. */
  postponed?: () => void;
  private firstTarget?: string;

  constructor(panel: HTMLElement) {
    const guard = (event: MouseEvent): void => {
      const target = (event.target as Element).closest("[id]")?.id;
      if (event.detail === 1) this.firstTarget = target;
      if (event.detail < 2 || target === this.firstTarget) return;
      // The first half of this double click has uncovered something else.
      event.preventDefault();
      event.stopPropagation();
    };
    panel.addEventListener("mousedown", guard, { capture: true });
    panel.addEventListener("click", guard, { capture: true });
    panel.addEventListener("mousedown", ({ button, target }) => (this.isUnderWay = button === 0 && (target as Element).closest("button") !== null));
    addEventListener("mouseup", () => {
      if (this.isUnderWay) setTimeout(() => this.catchUp()); // After the click.
      this.isUnderWay = false;
    });
  }

  private catchUp(): void {
    const draw = this.postponed;
    this.postponed = undefined;
    draw?.();
  }
}

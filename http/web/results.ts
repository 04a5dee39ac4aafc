import type { Reply } from "./api";
import type { Camera } from "./camera";
import { byId, refill } from "./dom";
import { type Overlays, feature } from "./overlays";
import { type Remark, explain, farPlaces } from "./remarks";
import { type State, type Update, isByTransit } from "./state";
import type { Question, View } from "./view";

type Outcome = Reply | Error | undefined;

interface Shown {
  headline?: string;
  remarks: Remark[];
}

/** The lines over the map, which are in sight however the panel is scrolled. */
export function showBanner(texts: { error?: string; hint?: string; headline?: string }): void {
  for (const id of ["error", "hint", "headline"] as const) {
    const text = (id === "error" || !texts.error ? texts[id] : "") ?? "";
    // A screen reader says a line again each time that it is set.
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** The answer, in the panel and on the map. While the next is awaited, it stays there dimmed. */
export class Results {
  /** Whether the latest question is answered. */
  hasAnswer = false;
  private last?: Shown & { state: State };

  constructor(
    private readonly overlays: Overlays,
    private readonly camera: Camera,
    private readonly update: Update,
  ) {}

  show(view: View, question: Question, outcomes: Outcome[]): Shown {
    const error = outcomes.find((outcome) => outcome instanceof Error);
    const isWaiting = !error && outcomes.includes(undefined);
    this.hasAnswer = !error && !isWaiting && outcomes.length > 0;
    byId("results").ariaBusy = String(isWaiting);
    byId("waiting").hidden = !isWaiting;
    this.overlays.dim(isWaiting);
    if (isWaiting) return { remarks: [] };
    if (this.last?.state === question.state) return this.last;

    this.overlays.clearAnswers();
    const shown = this.hasAnswer ? this.showAnswer(view, question, outcomes as Reply[]) : this.showNothing(question, error);
    if (!error) this.camera.frame([...question.stops.map(({ place }) => place), ...this.overlays.answerPlaces()]);
    this.last = { ...shown, state: question.state };
    return shown;
  }

  private showNothing({ stops }: Question, error?: Error): Shown {
    refill(byId("results"), []);
    return { remarks: error ? [explain(error, stops)] : [] };
  }

  private showAnswer(view: View, question: Question, replies: Reply[]): Shown {
    const { overlays, camera, update } = this;
    const { headline, panel } = view.show(replies, { ...question, overlays, camera, update });
    const snaps = replies[0]?.waypoints ?? [];
    overlays.show("gaps", question.stops.map(({ place }, i) => feature({ type: "LineString", coordinates: [place, snaps[i]?.location ?? place] })));
    refill(byId("results"), panel);
    // Not from under somebody who is setting options or choosing among the results; the headline tells them.
    if (!document.activeElement?.closest("#options, #results")) queueMicrotask(() => byId("results").firstElementChild?.scrollIntoView({ block: "nearest" }));
    return { headline, remarks: farPlaces(question.stops, snaps, isByTransit(question.state)) };
  }
}

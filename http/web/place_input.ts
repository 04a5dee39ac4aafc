import { type Bounds, urlOf } from "./api";
import { readCoordinates } from "./coordinates";
import { element, fill } from "./dom";
import { Outage, ask } from "./server";
import { type Place, type Waypoint, roundPlace } from "./state";

type Found = GeoJSON.Feature<GeoJSON.Point, { name: string; kind: string; town?: string; confidence: number }>;

export interface Gazetteer {
  bounds: Bounds;
  canSearch: boolean;
  near: Place;
}

export interface PlaceListener {
  gazetteer(): Gazetteer;
  /** `note` says how the text was read, where that may surprise. */
  choose(waypoint: Waypoint, note?: string): void;
  /** Marks the waypoint as sought. The function that is returned settles it, wherever it is by then, or with nothing takes the name back. */
  seek(name: string): (found?: Waypoint) => void;
  /** Resolves when the server is back. */
  outlast(outage: Outage): Promise<void>;
}

const TYPING_PAUSE_MS = 120;
/** Below this confidence, a place is a guess. */
const LEAST_SURE = 0.5;

const waypointOf = ({ geometry, properties }: Found): Waypoint => ({ place: roundPlace(geometry.coordinates as Place), name: properties.name });

/** A field that takes coordinates or a name, with suggestions. It follows the combobox pattern of WAI-ARIA. */
export class PlaceInput {
  readonly input: HTMLInputElement;
  readonly list: HTMLElement;
  private found: Found[] = [];
  private active = -1;
  /** Counts edits and choices, so that a reply to an earlier text is known to be late. */
  private turn = 0;
  private isEdited = false;
  /** What the field shows unless it is edited. */
  private text = "";

  constructor(
    id: string,
    private readonly listener: PlaceListener,
  ) {
    this.input = element("input", { id, role: "combobox", ariaAutoComplete: "list", autocomplete: "off", spellcheck: false });
    this.list = element("ul", { id: `${id}-list`, role: "listbox", ariaLabel: "Suggestions", className: "suggestions" });
    this.input.setAttribute("aria-controls", this.list.id);
    this.input.oninput = () => this.suggest();
    this.input.onkeydown = (event) => this.press(event);
    this.input.onfocus = () => this.input.select();
    this.input.onblur = () => void this.commit();
    // The field must keep the focus, or it would commit its text before the click arrives.
    this.list.onmousedown = (event) => event.preventDefault();
    this.offer([]);
  }

  show(text: string): void {
    this.text = text;
    if (this.isEdited) return;
    const isWhollySelected = document.activeElement === this.input && this.input.selectionStart === 0;
    fill(this.input, text);
    if (isWhollySelected) this.input.select();
  }

  private async search(q: string): Promise<Found[]> {
    const { bounds, canSearch, near } = this.listener.gazetteer();
    if (!canSearch || q === "" || readCoordinates(q, bounds)) return [];
    return (await ask<{ features: Found[] }>(urlOf("search/v1", { q, near: near.join(), limit: "6" }))).features;
  }

  private suggest(): void {
    const turn = ++this.turn;
    this.isEdited = true;
    this.offer(this.found);
    setTimeout(async () => {
      const found = turn === this.turn ? await this.search(this.input.value.trim()).catch(() => []) : [];
      if (turn === this.turn) this.offer(found);
    }, TYPING_PAUSE_MS);
  }

  private offer(found: Found[], active = -1): void {
    [this.found, this.active] = [found, active];
    const options = found.map((place, i) => {
      const { name, kind, town } = place.properties;
      const detail = element("small", {}, [kind.replaceAll("_", " "), town].filter(Boolean).join(", "));
      const onclick = (): void => this.choose(waypointOf(place));
      return element("li", { id: `${this.list.id}-${i}`, role: "option", ariaSelected: String(i === active), onclick }, name, detail);
    });
    this.list.replaceChildren(...options);
    this.list.hidden = found.length === 0;
    this.input.ariaExpanded = String(found.length > 0);
    this.input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    (options[active] ?? options[0])?.scrollIntoView({ block: "nearest" });
  }

  private press(event: KeyboardEvent): void {
    const count = this.found.length;
    if (event.key === "ArrowDown" && count > 0) this.offer(this.found, (this.active + 1) % count);
    else if (event.key === "ArrowUp" && count > 0) this.offer(this.found, (Math.max(this.active, 0) + count - 1) % count);
    else if (event.key === "Enter" && !event.isComposing) void this.commit();
    else if (event.key === "Escape") this.revert();
    else return;
    event.preventDefault();
  }

  /** Takes the marked suggestion, the coordinates, or the best match of the name. Guesses are only offered. */
  private async commit(): Promise<void> {
    if (!this.isEdited) return;
    const text = this.input.value.trim();
    const marked = this.found[this.active];
    const typed = readCoordinates(text, this.listener.gazetteer().bounds);
    if (marked) return this.choose(waypointOf(marked));
    if (typed) return this.choose({ place: typed.place }, typed.isSwapped ? "Read as latitude, longitude." : undefined);
    if (text === "") return this.choose({});
    const turn = this.stopEditing();
    const settle = this.listener.seek(text);
    const found = await this.searchPatiently(text);
    const isGuess = found[0] !== undefined && found[0].properties.confidence < LEAST_SURE;
    const isAwaited = turn === this.turn && this.text === text && document.activeElement === this.input;
    if (!isGuess || !isAwaited) return settle(found[0] && !isGuess ? waypointOf(found[0]) : { name: text });
    this.isEdited = true;
    settle();
    this.offer(found, 0);
  }

  private async searchPatiently(text: string): Promise<Found[]> {
    const found = await this.search(text).catch((error: Error) => (error instanceof Outage ? error : []));
    return found instanceof Outage ? this.listener.outlast(found).then(() => this.searchPatiently(text)) : found;
  }

  private choose(waypoint: Waypoint, note?: string): void {
    this.stopEditing();
    this.listener.choose(waypoint, note);
  }

  private revert(): void {
    this.stopEditing();
    fill(this.input, this.text);
  }

  /** Returns the turn that begins. */
  private stopEditing(): number {
    this.isEdited = false;
    delete this.input.dataset.shown;
    this.offer([]);
    return ++this.turn;
  }
}

import type { Map } from "maplibre-gl";
import { readAddress, writeAddress } from "./address";
import { type Info, type Profile, type Reply, type Snap, curlLine, serviceUrl, urlOf } from "./api";
import "./app.css";
import { AvoidTool } from "./avoid";
import { createMap, hasOwnView, loadTiles, onTileError } from "./basemap";
import { Camera } from "./camera";
import { connectClock, showClock } from "./clock";
import { compare } from "./compare";
import { connectControls, showControls } from "./controls";
import { byId, element } from "./dom";
import { Gestures } from "./gestures";
import { OptionControls } from "./option_controls";
import { readOptions } from "./options";
import { Overlays } from "./overlays";
import { Pins } from "./pins";
import { plan } from "./plan";
import { Presses } from "./presses";
import { reach } from "./reach";
import { FAR_METRES, type Remark, explain, showRemarks, unknownPlaces, unusedParts } from "./remarks";
import { Results, showBanner } from "./results";
import { Outage, Replies, ask, awaitReturn } from "./server";
import { type Mode, type Place, type State, type Update, roundPlace } from "./state";
import { transit } from "./transit";
import { isComplete, isSeeking, placedStops, shownStops, withClick } from "./trip";
import type { Question, Setting, View } from "./view";
import { WaypointList } from "./waypoints";

const views: Record<Mode, View> = { plan, transit, compare, reach };
const DRAWING_HINT = matchMedia("(pointer: coarse)").matches
  ? "Tap the corners. Then finish the area."
  : "Click the corners, or move the map with the arrow keys and press Enter. Then finish the area.";

const profileNamed = ({ profiles }: Info, wanted: string): Profile => profiles.find(({ name }) => name === wanted) ?? profiles[0];

class App {
  private state = readAddress(location.search);
  /** That of the history's current step, as the page would write it. */
  private address = "";
  private requests: string[] = [];
  private readonly presses = new Presses(byId("panel"));
  private outage?: { error: Outage; isOver: Promise<void> };
  private readonly replies = new Replies((outcome) => (outcome instanceof Outage ? void this.outlast(outcome) : this.showReplies()));
  private readonly camera: Camera;
  private readonly results: Results;
  private readonly pins: Pins;
  private readonly avoidTool: AvoidTool;
  private readonly waypoints: WaypointList;
  private readonly optionControls: OptionControls;

  constructor(
    private readonly map: Map,
    private info: Info,
    keepsView: boolean,
  ) {
    const current = (): State => this.state;
    const overlays = new Overlays(map);
    this.camera = new Camera(map, keepsView);
    this.results = new Results(overlays, this.camera, this.update);
    this.pins = new Pins(map, this.update);
    this.avoidTool = new AvoidTool(overlays, current, this.update, map.getCanvas());
    this.optionControls = new OptionControls(current, this.update);
    this.waypoints = new WaypointList(current, this.update, {
      gazetteer: () => ({ bounds: this.profile.bounds, canSearch: Boolean(this.info.places), near: roundPlace(map.getCenter().wrap().toArray()) }),
      outlast: (outage) => this.outlast(outage),
    });
    connectControls(() => this.setting, this.update);
    connectClock(() => this.setting, this.update);
    new Gestures(map, overlays, { choose: (place) => this.choose(place), isDrawing: () => this.avoidTool.isDrawing });
    onTileError(map, (error) => (error instanceof Outage ? void this.outlast(error) : (byId("blank").textContent = error.message)));
    map.on("movestart", () => byId("blank").replaceChildren());
    byId("curl").onclick = () => this.copyCurl();
    byId("to-map").onclick = () => map.getCanvas().focus();
    addEventListener("popstate", () => this.follow(true));
    this.follow(keepsView);
  }

  private follow(keepsView: boolean): void {
    this.enter(readAddress(location.search), keepsView);
    this.address = writeAddress(this.state);
  }

  private get profile(): Profile {
    return profileNamed(this.info, this.state.profile);
  }

  private get setting(): Setting {
    return { state: this.state, info: this.info, profile: this.profile };
  }

  private readonly update: Update = (change, how) => {
    // Other places or options have other alternatives.
    const state = { ...this.state, ...(Object.keys(change).length > 0 && { alternative: 0 }), ...change };
    const address = writeAddress(state);
    if (address !== this.address && !isSeeking(state)) {
      history[how?.amends ? "replaceState" : "pushState"](null, "", `?${address}${location.hash}`);
      this.address = address;
    }
    if (!this.presses.isUnderWay) return this.enter(state, how?.keepsView);
    this.state = state;
    this.presses.postponed = () => this.enter(this.state, how?.keepsView);
  };

  private choose(place: Place): void {
    if (this.avoidTool.isDrawing) this.avoidTool.addCorner(place);
    else this.update({ waypoints: withClick(this.state, place) });
  }

  /** Shows all that needs no reply, and asks for the rest. Unless told otherwise, the view stays where the answer does. */
  private enter(state: State, keepsView?: boolean): void {
    this.presses.postponed = undefined;
    const withoutTransit = { transit: false, mode: state.mode === "transit" ? "plan" : state.mode } as const;
    this.state = { ...state, ...(!this.info.timetable && withoutTransit), profile: profileNamed(this.info, state.profile).name };
    loadTiles(this.map, this.profile);
    showControls(this.setting);
    showClock(this.setting);
    this.optionControls.show(this.state, this.profile);
    this.pins.show(this.state);
    this.avoidTool.show();

    const { question, remarks } = this.read();
    const requests = isComplete(this.state) && !remarks.some(({ isError }) => isError) ? views[this.state.mode].requests(question) : [];
    const isAnswered = requests.join() === this.requests.join() && this.results.hasAnswer;
    this.camera.hold(keepsView ?? isAnswered);
    this.requests = requests;
    this.replies.want([...this.requests, ...question.stops.filter(({ name }) => !name).map(({ place }) => this.nearestUrl(place))]);
    byId("curl-line").replaceChildren();
    byId<HTMLButtonElement>("curl").disabled = this.requests.length === 0;
    this.showReplies();
  }

  private read(): { question: Question; remarks: Remark[] } {
    const { state, info, profile } = this;
    const { options, remarks } = readOptions(this.setting);
    const question = { state, info, profile, options, stops: placedStops(state) };
    return { question, remarks: [...unknownPlaces(shownStops(state), Boolean(info.places)), ...remarks, ...(views[state.mode].remarks?.(question) ?? [])] };
  }

  private showReplies(): void {
    if (this.presses.isUnderWay) return void (this.presses.postponed ??= () => this.showReplies());
    const view = views[this.state.mode];
    const { question, remarks } = this.read();
    const outcomes = isSeeking(this.state) ? [undefined] : this.requests.map((url) => this.replies.outcomeOf<Reply>(url));
    const { headline, remarks: onAnswer } = this.results.show(view, question, outcomes);
    const onTyping = this.waypoints.show(this.state, (place) => this.nameAt(place));
    const all = [...remarks, ...unusedParts(this.state), ...onTyping, ...onAnswer, ...(this.outage ? [explain(this.outage.error, [])] : [])];
    showRemarks(all);
    const hint = this.avoidTool.isDrawing ? DRAWING_HINT : isComplete(this.state) || isSeeking(this.state) ? "" : view.hint;
    showBanner({ error: all.find(({ isError }) => isError)?.text, hint, headline });
  }

  /** A map without addresses still knows its streets. */
  private nearestUrl(place: Place): string {
    return this.info.places ? urlOf(`reverse/v1/${place}`) : serviceUrl("nearest", this.profile, [place]);
  }

  private nameAt(place: Place): string | undefined {
    const outcome = this.replies.outcomeOf<Partial<Reply & { features: { properties: Snap }[] }>>(this.nearestUrl(place));
    const nearest = outcome instanceof Error ? undefined : (outcome?.features?.[0]?.properties ?? outcome?.waypoints?.[0]);
    return nearest?.name && nearest.distance <= FAR_METRES ? nearest.name : undefined;
  }

  /** Says that the server is away, and when it is back asks again for all that failed. */
  private outlast(error: Outage): Promise<void> {
    const heal = (info: Info): void => {
      [this.info, this.outage] = [info, undefined];
      this.replies.forgetErrors();
      loadTiles(this.map, this.profile, { again: true });
      this.enter(this.state, this.requests.length === 0 || undefined);
    };
    const outage = (this.outage ??= { error, isOver: awaitReturn().then(heal) });
    this.showReplies();
    return outage.isOver;
  }

  private copyCurl(): void {
    const line = curlLine(this.requests[0] ?? "");
    // Browsers give the clipboard only to pages from localhost or over HTTPS, so the line is shown as well.
    byId("curl-line").replaceChildren(element("code", {}, line));
    navigator.clipboard?.writeText(line).catch(() => byId("curl-line").prepend("The browser would not copy it: "));
  }
}

async function start(): Promise<void> {
  const info = await ask<Info>(urlOf("info")).catch((error: Error) => {
    showBanner({ error: explain(error, []).text });
    return awaitReturn();
  });
  const profile = profileNamed(info, readAddress(location.search).profile);
  if (!profile.bounds) throw new Error("This map is a plain graph, with no roads to show.");
  const keepsView = hasOwnView();
  const map = await createMap(profile).catch(() => Promise.reject(new Error("The map cannot be drawn. It needs a browser with WebGL.")));
  new App(map, info, keepsView);
}

start().catch((error: Error) => showBanner({ error: error.message }));

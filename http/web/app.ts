import type { LngLat, Map, VectorTileSource } from "maplibre-gl";
import { type Profile, ask, curlLine } from "./api";
import "./app.css";
import { AvoidTool } from "./avoid";
import { createMap, tileUrl } from "./basemap";
import { compare } from "./compare";
import { connectControls, showControls } from "./controls";
import { byId, refill } from "./dom";
import { Overlays } from "./overlays";
import { plan } from "./plan";
import { reach } from "./reach";
import { type Mode, type State, type Update, readState, roundPlace, writeState } from "./state";
import type { View } from "./view";
import { Waypoints, withPlace } from "./waypoints";

type Profiles = [Profile, ...Profile[]];

const views: Record<Mode, View> = { plan, compare, reach };
const profileNamed = (profiles: Profiles, wanted: string): Profile => profiles.find(({ name }) => name === wanted) ?? profiles[0];

function complain(message: string): void {
  byId("error").textContent = message;
}

class App {
  private readonly overlays: Overlays;
  private readonly waypoints: Waypoints;
  private readonly avoidTool: AvoidTool;

  constructor(
    private readonly map: Map,
    private readonly profiles: Profiles,
    private state: State,
  ) {
    this.overlays = new Overlays(map);
    this.waypoints = new Waypoints(map, this.update, complain);
    this.avoidTool = new AvoidTool(this.overlays, this.update);
    connectControls(profiles, () => this.state, this.update);
    map.on("click", ({ lngLat, originalEvent }) => originalEvent.target === map.getCanvas() && this.choose(lngLat));
    map.getCanvas().addEventListener("keydown", ({ key }) => key === "Enter" && this.choose(map.getCenter()));
    byId("curl").onclick = () => this.copyCurl();
  }

  readonly update: Update = (change) => {
    if (change.profile) this.map.getSource<VectorTileSource>("map")?.setTiles([tileUrl(change.profile)]);
    this.state = { ...this.state, ...change };
    history.replaceState(null, "", `?${writeState(this.state)}${location.hash}`);
    // Not at once: a field that reports its change is still handing the focus on.
    setTimeout(() => void this.show(this.state));
  };

  private choose(where: LngLat): void {
    const place = roundPlace(where.wrap().toArray());
    if (!this.avoidTool.takes(place)) this.update({ places: withPlace(this.state, place) });
  }

  private async show(state: State): Promise<void> {
    const view = views[state.mode];
    const profile = profileNamed(this.profiles, state.profile);
    const requests = view.requests(state);
    byId("hint").textContent = requests.length === 0 ? view.hint : "";
    byId("results").ariaBusy = "true";
    showControls(state, profile);
    this.waypoints.show(state);
    this.avoidTool.show(state);

    const outcome = await Promise.all(requests.map(ask)).catch((error: Error) => error);
    if (state !== this.state) return;
    this.overlays.clearAnswers();
    complain(outcome instanceof Error ? outcome.message : "");
    const stage = { state, profile, overlays: this.overlays, update: this.update };
    refill(byId("results"), outcome instanceof Error || outcome.length === 0 ? [] : view.show(outcome, stage));
    byId("results").ariaBusy = "false";
  }

  private async copyCurl(): Promise<void> {
    const [url] = views[this.state.mode].requests(this.state);
    if (!url) return complain("Choose places first.");
    // Browsers give the clipboard only to pages from localhost or over HTTPS, so the line is shown as well.
    byId("hint").textContent = curlLine(url);
    await navigator.clipboard?.writeText(curlLine(url)).catch(() => complain("The browser would not copy the line."));
  }
}

async function start(): Promise<void> {
  const { profiles } = await ask<{ profiles: Profiles }>(new URL("info", location.href));
  const state = readState(location.search);
  const profile = profileNamed(profiles, state.profile);
  if (!profile.bounds) throw new Error("This map is a plain graph, with no roads to show.");
  new App(await createMap(profile), profiles, { ...state, profile: profile.name }).update({});
}

start().catch((error: Error) => complain(error.message));

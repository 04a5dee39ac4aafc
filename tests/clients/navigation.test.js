import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import * as ferrostar from "@stadiamaps/ferrostar/ferrostar_bg.js";
import { demoTown, east, fromRoot, started, west } from "./helpers/server.js";

// The package leaves this to a bundler.
const binary = await readFile(fromRoot("node_modules/@stadiamaps/ferrostar/ferrostar_bg.wasm"));
ferrostar.__wbg_set_wasm((await WebAssembly.instantiate(binary, { "./ferrostar_bg.js": ferrostar })).instance.exports);

/** What Ferrostar shows and says at each simulated fix, and how many steps are left then. */
function drive(route) {
  const controller = new ferrostar.NavigationController(route, {
    stepAdvance: { RelativeLineStringDistance: { minimumHorizontalAccuracy: 25, automaticAdvanceDistance: 5 } },
    routeDeviationTracking: "None",
    snappedLocationCourseFiltering: "Raw",
  });
  // The simulation jumps from its first point to its second, so that one comes twice.
  let simulation = ferrostar.locationSimulationFromCoordinates([route.geometry[0], ...route.geometry], 4, "None");
  const states = [];
  for (let state = controller.getInitialState(simulation.current_location); state !== "Complete"; ) {
    assert.ok(states.push(state.Navigating) < 10_000, "the trip does not end");
    simulation = ferrostar.advanceLocationSimulation(simulation);
    state = controller.updateUserLocation(simulation.current_location, state);
  }
  return states;
}

test("Ferrostar shows and says each maneuver, in order", async (t) => {
  const server = await started(t, demoTown);
  for (const [ends, language] of [[[west, east], "en"], [[[-20.02, 44.994], [-19.98, 45.006]], "de"]]) {
    const options = { voice_instructions: true, banner_instructions: true, geometries: "polyline6", overview: "full" };
    const reply = await server.ask("route", ends, { ...options, language, metric: "shortest" });
    const adapter = new ferrostar.RouteAdapter(server.origin, "auto");
    const [route] = adapter.parseResponse(new TextEncoder().encode(JSON.stringify(reply)));
    const states = drive(route);
    const { steps } = reply.routes[0].legs[0];
    assert.ok(steps.length > 3);
    steps.slice(0, -1).forEach((step, i) => {
      const along = states.filter((state) => state.remainingSteps.length === steps.length - i);
      const said = new Set(along.map((state) => state.spokenInstruction?.text).filter(Boolean));
      assert.deepEqual([...said], step.voiceInstructions.map((spoken) => spoken.announcement));
      const banner = along.at(-1).visualInstruction.primaryContent;
      assert.equal(banner.maneuverType, steps[i + 1].maneuver.type);
      assert.equal(banner.text, step.bannerInstructions[0].primary.text);
    });
  }
});

// Holds tables, matching, trips and steps against routes on a real map.
// Usage: node tests/real/services.js MAP_OR_EXTRACT
import assert from "node:assert/strict";
import instructions from "osrm-text-instructions";
import { Dice } from "../clients/helpers/dice.js";
import { serve } from "../clients/helpers/server.js";

const METRES_PER_DEGREE = 111195;
const server = await serve(process.argv[2]);
const dice = new Dice(1);
const { bounds } = (await server.get("/info")).profiles[0];
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function placesOnRoads(count) {
  const places = [];
  while (places.length < count) {
    const { waypoints } = await server.ask("nearest", [dice.within(bounds)], { radiuses: [60] });
    if (waypoints) places.push(waypoints[0].location);
  }
  return places;
}

async function checkTables(places) {
  for (const options of [{}, { metric: "shortest" }, { metric: "cheapest" }, { exclude: "toll" }]) {
    const table = await server.ask("table", places, { ...options, annotations: "duration,distance,price" });
    const cells = table[{ shortest: "distances", cheapest: "prices" }[options.metric] ?? "durations"];
    for (const [i, from] of places.entries()) {
      for (const [j, to] of places.entries()) {
        const { routes } = await server.ask("route", [from, to], { ...options, overview: false });
        assert.equal(cells[i][j] === null, !routes, `${from};${to}`);
        if (routes) assert.ok(Math.abs(cells[i][j] - routes[0].weight) < 2e-4, `${from};${to}`);
      }
    }
  }
  console.log(`table: ${4 * places.length ** 2} cells equal their routes`);
}

function noisyTrace({ geometry: { coordinates }, legs: [{ annotation }] }) {
  const trace = [];
  let due = 0;
  for (const [i, seconds] of annotation.duration.entries()) {
    for (; due < seconds; due += 10) {
      trace.push(coordinates[i].map((start, axis) => start + ((coordinates[i + 1][axis] - start) * due) / seconds));
    }
    due -= seconds;
  }
  const noise = () => (10 * dice.normal()) / METRES_PER_DEGREE;
  return [...trace, coordinates.at(-1)].map(([lon, lat]) => [lon + noise() / Math.cos((lat * Math.PI) / 180), lat + noise()]);
}

async function checkMatching(places) {
  const segments = ({ annotation: { nodes, distance } }) => distance.map((metres, i) => [`${nodes[i]}>${nodes[i + 1]}`, metres]);
  const format = { annotations: true, overview: "full", geometries: "geojson" };
  let [driven, found, matched] = [0, 0, 0];
  for (let i = 1; i < places.length; ++i) {
    const metric = i % 2 === 0 ? "shortest" : "fastest";
    const { routes } = await server.ask("route", [places[i - 1], places[i]], { ...format, metric, exclude: "ferry" });
    if (!routes) continue;
    const trace = noisyTrace(routes[0]);
    const { matchings } = await server.ask("match", trace, { ...format, timestamps: trace.map((_, j) => 10 * j) });
    const passed = new Map(matchings.flatMap((matching) => matching.legs.flatMap(segments)));
    driven += routes[0].distance;
    matched += sum(matchings, (matching) => matching.distance);
    found += sum(segments(routes[0].legs[0]), ([key, metres]) => (passed.has(key) ? metres : 0));
  }
  console.log(`match: ${percent(found / driven)} of the length is found, in matchings ${percent(matched / driven)} as long`);
  assert.ok(found / driven >= 0.95 && matched / driven <= 1.05);
}

async function checkTrips(places) {
  let count = 0;
  for (let first = 0; first + 9 <= places.length; first += 9) {
    const stops = places.slice(first, first + 9);
    const { trips, waypoints } = await server.ask("trip", stops);
    const { durations } = await server.ask("table", waypoints?.map((waypoint) => waypoint.location) ?? stops);
    const cost = (from, to) => durations[from][to] ?? Infinity;
    const least = (from, left) =>
      left.length === 0 ? cost(from, 0) : Math.min(...left.map((to) => cost(from, to) + least(to, left.filter((stop) => stop !== to))));
    const best = least(0, [1, 2, 3, 4, 5, 6, 7, 8]);
    assert.ok(trips ? Math.abs(trips[0].duration - best) < 0.2 : best === Infinity, stops.join(";"));
    if (trips) ++count;
  }
  console.log(`trip: ${count} trips of 9 stops equal brute force`);
  assert.ok(count > 0);
}

async function checkSteps(places) {
  let [steps, asked, varied] = [0, 0, 0];
  for (let i = 2; i < places.length; ++i) {
    const via = i % 2 === 0;
    const { routes = [] } = await server.ask("route", places.slice(i - (via ? 2 : 1), i + 1), { steps: true, alternatives: true });
    if (!via) [asked, varied] = [asked + 1, varied + (routes.length > 1)];
    for (const route of routes) {
      for (const [whole, parts] of [[route, route.legs], ...route.legs.map((leg) => [leg, leg.steps])]) {
        for (const total of ["distance", "duration"]) assert.ok(Math.abs(sum(parts, (part) => part[total]) - whole[total]) < 1e-6);
      }
      steps += route.legs.flatMap((leg) => leg.steps.map((step) => instructions("v5").compile("en", step))).length;
    }
  }
  console.log(`steps: ${steps} add up and can be worded; ${percent(varied / asked)} of the pairs have an alternative`);
}

try {
  const places = await placesOnRoads(1000);
  await checkTables(places.slice(0, 20));
  await checkSteps(places.slice(0, 200));
  await checkTrips(places.slice(0, 90));
  await checkMatching(places.slice(0, 60));
} finally {
  await server.stop();
}

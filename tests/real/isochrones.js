// Holds isochrones against tables on a real map, by car and on foot.
// Usage: node tests/real/isochrones.js [--least PER_CENT] MAP_OR_EXTRACT [-- LON,LAT...]
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { Dice } from "../clients/helpers/dice.js";
import { serve } from "../clients/helpers/server.js";

const LIMITS = [300, 900, 1800];
const { values: flags, positionals: [map, ...given] } = parseArgs({ options: { least: { type: "string", default: "97" } }, allowPositionals: true });
const server = await serve(map, ...(/\.(pbf|osm|gz)$/.test(map) ? ["--profile", "car,foot", "--metric", "fastest"] : []));
const dice = new Dice(1);
const ask = (service, profile, coordinates, options) =>
  server.get(`/${service}/v1/${profile}`, { method: "POST", body: JSON.stringify({ coordinates, ...options }) });
const polygonsOf = ({ type, coordinates }) => (type === "Polygon" ? [coordinates] : coordinates);

function covers(geometry, [x, y]) {
  let isInside = false;
  for (const ring of polygonsOf(geometry).flat()) {
    for (let i = 1; i < ring.length; ++i) {
      const [[x0, y0], [x1, y1]] = [ring[i - 1], ring[i]];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) isInside = !isInside;
    }
  }
  return isInside;
}

/** Half as far again as the polygon reaches, so that small ones get as many places as large ones. */
function boundsRound(geometry) {
  const points = polygonsOf(geometry).flat(2);
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis])));
  const margin = (axis) => (high[axis] - low[axis]) / 4;
  return [low[0] - margin(0), low[1] - margin(1), high[0] + margin(0), high[1] + margin(1)];
}

async function placesOnRoads(profile, bounds, count) {
  const places = [];
  while (places.length < count) {
    const { waypoints } = await ask("nearest", profile, [dice.within(bounds)], { radiuses: [60] });
    if (waypoints) places.push(waypoints[0].location);
  }
  return places;
}

/** Of the places that the polygon holds or the table reaches in time, the share that are in both. */
async function agreement(profile, centre, reverse, { properties, geometry }) {
  const places = await placesOnRoads(profile, boundsRound(geometry), 2000);
  const table = await ask("table", profile, [centre, ...places], { [reverse ? "destinations" : "sources"]: [0] });
  const seconds = table.durations.flat().slice(1);
  const verdicts = places.map((place, i) => Number(covers(geometry, place)) + Number(seconds[i] !== null && seconds[i] <= properties.limit));
  return verdicts.filter((votes) => votes === 2).length / verdicts.filter((votes) => votes > 0).length;
}

try {
  const { bounds } = (await server.get("/info")).profiles[0];
  const centres = given.length > 0 ? given.map((text) => text.split(",").map(Number)) : await placesOnRoads("car", bounds, 2);
  let least = 1;
  for (const profile of ["car", "foot"]) {
    for (const [i, centre] of centres.entries()) {
      const reverse = i % 2 === 1;
      const row = [];
      for (const feature of (await ask("isochrone", profile, [centre], { limits: LIMITS, reverse })).features) {
        const share = await agreement(profile, centre, reverse, feature);
        const holes = polygonsOf(feature.geometry).reduce((count, rings) => count + rings.length - 1, 0);
        row.push(`${feature.properties.limit / 60} min ${(100 * share).toFixed(1)}%, ${holes} holes`);
        least = Math.min(least, share);
      }
      console.log(`${profile} ${reverse ? "to" : "from"} ${centre}: ${row.join("; ")}`);
    }
  }
  assert.ok(100 * least >= Number(flags.least));
} finally {
  await server.stop();
}

// Writes the world's time zones as boxes, one on each line: "west south east north zone", in ten-thousandths of a degree.
// A box on a border has a line for each polygon in it, whose rings follow after semicolons as steps from the box's corner,
// and a last line for all the rest. So the first line that holds a place gives its zone.
// Usage: node cmake/write_time_zones.js FILE
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import simplify from "simplify-js";

const TOLERANCE = 10; // About 100 m.
const folder = new URL("../node_modules/geo-tz/", import.meta.url);
const require = createRequire(new URL("package.json", folder));
const [geobuf, Pbf] = [require("geobuf"), require("pbf")];
const index = JSON.parse(readFileSync(new URL("data/timezones.geojson.index.json", folder)));
const shapes = readFileSync(new URL("data/timezones.geojson.geo.dat", folder));

function spellRing(ring, [west, south]) {
  const points = simplify(ring.map(([lon, lat]) => ({ x: Math.round(lon * 1e4), y: Math.round(lat * 1e4) })), TOLERANCE);
  const steps = points.map(({ x, y }, i) => `${x - (points[i - 1]?.x ?? west)} ${y - (points[i - 1]?.y ?? south)}`);
  return points.length < 4 ? "" : `;${steps.join(" ")}`;
}

function polygonsOf({ geometry }) {
  return geometry.type === "Polygon" ? [geometry.coordinates] : (geometry.coordinates ?? []);
}

function* linesOf(node, box) {
  const corners = box.map((degrees) => Math.round(degrees * 1e4));
  if (Array.isArray(node)) {
    yield `${corners.join(" ")} ${index.timezones[node[0]]}`;
  } else if (node?.len) {
    const { features } = geobuf.decode(new Pbf(shapes.subarray(node.pos, node.pos + node.len)));
    // The zone with the most corners gets the rest, which spares its coast.
    features.sort((a, b) => polygonsOf(a).flat(2).length - polygonsOf(b).flat(2).length);
    for (const feature of features.slice(0, -1)) {
      for (const rings of polygonsOf(feature).map((polygon) => polygon.map((ring) => spellRing(ring, corners)))) {
        if (rings[0] !== "") yield `${corners.join(" ")} ${feature.properties.tzid}${rings.join("")}`;
      }
    }
    if (features.length > 0) yield `${corners.join(" ")} ${features.at(-1).properties.tzid}`;
  } else if (node) {
    const [west, south, east, north] = box;
    const [lon, lat] = [(west + east) / 2, (south + north) / 2];
    yield* linesOf(node.a, [lon, lat, east, north]);
    yield* linesOf(node.b, [west, lat, lon, north]);
    yield* linesOf(node.c, [west, south, lon, lat]);
    yield* linesOf(node.d, [lon, south, east, lat]);
  }
}

writeFileSync(process.argv[2], [...linesOf(index.lookup, [-179.9999, -89.9999, 179.9999, 89.9999])].join("\n"));

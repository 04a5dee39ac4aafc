// Writes the world's time zones as a grid of tenths of a degree. Each line is a row, from the south, and lists its runs
// from the west: the column at which one ends, and its zone.
// Usage: node cmake/write_time_zones.js FILE
import { writeFileSync } from "node:fs";
import zoneAt from "@photostructure/tz-lookup";

const rows = Array.from({ length: 1800 }, (_, row) => {
  const zones = Array.from({ length: 3600 }, (_, column) => zoneAt((row + 0.5) / 10 - 90, (column + 0.5) / 10 - 180));
  return zones.flatMap((zone, column) => (zone === zones[column + 1] ? [] : [column + 1, zone])).join(" ");
});
writeFileSync(process.argv[2], rows.join("\n"));

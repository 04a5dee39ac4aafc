// Writes the round distances that a voice may say, in the words of Unicode's CLDR. A line has a language, a system of
// units, the metres and the words, with tabs between.
// Usage: node cmake/write_distances.js FILE
import { readdirSync, writeFileSync } from "node:fs";

const folder = new URL("../node_modules/osrm-text-instructions/languages/translations/", import.meta.url);
const METRES = { meter: 1, kilometer: 1000, foot: 0.3048, yard: 0.9144, mile: 1609.344 };
const range = (first, last, step) => Array.from({ length: Math.round((last - first) / step) + 1 }, (_, i) => first + i * step);
const FAR = [1, 1.5, ...range(2, 20, 1), ...range(25, 100, 5), ...range(110, 300, 10), ...range(350, 1000, 50)];
const SYSTEMS = {
  metric: { meter: [...range(10, 50, 10), 80, ...range(100, 300, 50), ...range(400, 900, 100)], kilometer: FAR },
  imperial: { foot: [30, 50, 100, 150, ...range(200, 1000, 100)], mile: [0.25, 0.5, 0.75, ...FAR] },
  british_imperial: { yard: [...range(10, 50, 10), 80, ...range(100, 300, 50), 400], mile: [0.5, 0.75, ...FAR] },
};

const lines = [];
for (const language of readdirSync(folder).map((name) => name.replace(".json", ""))) {
  for (const [system, units] of Object.entries(SYSTEMS)) {
    for (const [unit, values] of Object.entries(units)) {
      const { format } = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long", useGrouping: false });
      for (const value of values) lines.push([language, system, (value * METRES[unit]).toFixed(1), format(value)].join("\t"));
    }
  }
}
writeFileSync(process.argv[2], lines.join("\n"));

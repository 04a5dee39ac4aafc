import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { fromRoot } from "./helpers/server.js";

const stdin = { contents: 'export * from "./coordinates"; export * from "./quantities";', resolveDir: fromRoot("http/web") };
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
const page = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const speak = (language) => Object.defineProperty(globalThis, "navigator", { value: { language }, configurable: true });

test("coordinates are read as they are meant", () => {
  const porto = [-8.8, 41, -8.4, 41.4];
  const spellings = [
    "-8.61, 41.15", "−8.61, 41.15", "–8.61 41.15", "8.61W 41.15N", "41.15° n, 8.61° w", "N41.15 W8.61", "41.15, -8.61", "(41.15,-8.61)",
    "41,15 -8,61", "-8,61; 41,15", "41,15, -8,61", "41°09'00\"N 8°36'36\"W", "N 41° 9′ W 8° 36.6′", "geo:41.15,-8.61",
  ];
  for (const text of spellings) assert.deepEqual(page.readCoordinates(text, porto)?.place, [-8.61, 41.15], text);
  assert.deepEqual(page.readCoordinates("41.15, -8.61", [41, -9, 42, -8]), { place: [41.15, -8.61], isSwapped: false });
  for (const text of ["Rua 31 de Janeiro 45", "N 13", "4000", "A1 E5 x", "41N 8N", "200, 100", "1, 2, 3"]) {
    assert.equal(page.readCoordinates(text, porto), undefined, text);
  }
});

test("a quantity may have its unit, and either decimal mark", () => {
  const fuel = page.money("EUR", "l");
  const cases = [
    ["€2", fuel, 2], ["1,859 €/l", fuel, 1.859], ["2 EUR", fuel, 2], ["R$ 5,20", fuel, 5.2], ["95 ct", fuel, 0.95], ["−1", fuel, -1],
    ["4 m", page.metres, 4], ["380cm", page.metres, 3.8], ["13'6\"", page.metres, 4.1148], [".5", page.metres, 0.5],
    ["3,500 kg", page.tonnes, 3.5], ["3 500 kg", page.tonnes, 3.5], ["7,5T", page.tonnes, 7.5], ["6 l/100 km", page.litres, 6],
    ["2 USD", fuel, NaN], ["4 t", page.metres, NaN], ["1.2.3", page.metres, NaN], ["3 4", page.metres, NaN], ["tall", page.metres, NaN],
  ];
  for (const [text, units, value] of cases) assert.equal(page.readQuantity(text, units), value, text);
});

test("a comma in a list of limits is told from a decimal one", () => {
  speak("en-GB");
  const cases = [
    ["0,5", page.kilometres, [0.5]], ["0,5 km", page.kilometres, [0.5]], ["0,5; 1,5", page.kilometres, [0.5, 1.5]], ["7,5", page.minutes, [7.5]],
    ["2, 5, 10", page.minutes, [2, 5, 10]], ["2,5,10", page.minutes, [2, 5, 10]], ["5,10", page.minutes, [5, 10]], ["1.5,2", page.minutes, [1.5, 2]],
    ["5 min", page.minutes, [5]], ["30 s, 5 min 1 h", page.minutes, [0.5, 5, 60]], ["1h30", page.minutes, [90]], ["1 h 15 min", page.minutes, [75]],
    ["200, 500 m", page.kilometres, [0.2, 0.5]], ["€1 € 2", page.money("EUR"), [1, 2]], ["1 €, 2 €", page.money("EUR"), [1, 2]],
  ];
  for (const [text, units, values] of cases) assert.deepEqual(page.readQuantities(text, units), { values, isDoubtful: false }, text);
  assert.deepEqual(page.readQuantities("2,5", page.minutes), { values: [2, 5], isDoubtful: true });
  speak("pt-PT");
  assert.deepEqual(page.readQuantities("2,5", page.minutes), { values: [2.5], isDoubtful: true });
});

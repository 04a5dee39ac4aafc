import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import OpeningHours from "opening_hours";
import { Dice } from "./helpers/dice.js";
import { scratch, started } from "./helpers/server.js";

// The reference reads times on the clock of the process. The map lies in Germany.
process.env.TZ = "Europe/Berlin";
const [LON, LAT] = [10.5, 51.5];
const dice = new Dice(29);
const below = (count) => Math.floor(dice.between(0, count));
const pick = (...choices) => choices[below(choices.length)];
const maybe = (share, text) => (dice.between(0, 1) < share ? text : "");
const two = (number) => String(number).padStart(2, "0");

const month = () => pick("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
const weekday = () => pick("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su");
const clock = (first, last) => `${two(first + below(last - first))}:${pick("00", "15", "30")}`;
const dates = () =>
  pick(`${month()},${month()}`, "Nov-Mar", `Mar ${two(1 + below(28))}-Oct ${two(1 + below(28))}`, `${month()} 01-10,20-27`,
    "2026-2027", "2025 Jun 01-2027 Feb 15", `week ${two(1 + below(20))}-${30 + below(20)}`, "week 02-50/2");
const days = () =>
  pick(weekday(), "Mo-Fr", "Fr-Mo", `${weekday()},${weekday()}`, `${weekday()}[${pick("1", "2,4", "-1", "1-3")}]`, "Su,PH", "PH");
const hours = () =>
  pick(`${clock(0, 12)}-${clock(12, 24)}`, `${clock(5, 8)}-${clock(8, 12)},${clock(13, 16)}-${clock(16, 23)}`, "sunrise-sunset",
    "dawn-dusk", `(sunrise+01:00)-${clock(15, 22)}`);

/** Where the reference takes a later rule for a correction, mappers mostly mean an addition. Such rules are left out. */
function condition() {
  if (dice.between(0, 1) < 0.15) return `${maybe(0.5, `${weekday()} `)}${pick(`${clock(18, 24)}-${clock(1, 9)}`, "sunset-sunrise")}`;
  const firstDays = maybe(0.7, days());
  const first = [maybe(0.5, dates()), firstDays, hours()].filter(Boolean).join(" ");
  const later = pick("", "", `; ${days()} ${pick("off", "closed")}`, `; ${month()} off`, `; ${month()} 05-25 ${hours()}`, `, Sa ${hours()}`);
  return first + later;
}

/** A shortcut that is open under the condition, and a long way round it. */
function island(index, text) {
  const [x, y, id] = [LON + (index % 15) * 0.006, LAT + Math.floor(index / 15) * 0.004, 10 * index];
  const corners = [[0, 0], [0.0001, 0], [0.002, 0], [0.003, 0], [0.001, 0.003]];
  const nodes = corners.map(([dx, dy], i) => `<node id="${id + i + 1}" lon="${x + dx}" lat="${y + dy}"/>`);
  const way = (number, refs, tags = "") =>
    `<way id="${id + number}">${refs.map((ref) => `<nd ref="${id + ref}"/>`).join("")}<tag k="highway" v="residential"/>${tags}</way>`;
  const ways = [way(1, [1, 2]), way(2, [2, 3], `<tag k="opening_hours" v="${text}"/>`), way(3, [3, 4]), way(4, [2, 5, 3])];
  return { nodes, ways, ends: [[x, y], [x + 0.003, y]] };
}

test("conditions by time hold when the reference of opening_hours says so", async (t) => {
  const conditions = Array.from({ length: 150 }, condition);
  const islands = conditions.map((text, index) => island(index, text));
  const extract = join(await scratch(t), "islands.osm");
  await writeFile(extract, `<osm version="0.6">${["nodes", "ways"].flatMap((kind) => islands.flatMap((one) => one[kind])).join("\n")}</osm>`);
  const server = await started(t, extract);
  const holidays = ["2026-04-03", "2026-05-01", "2026-05-14", "2027-10-03", "2026-12-26"];
  const counts = { true: 0, false: 0 };
  for (const [index, text] of conditions.entries()) {
    const [lon, lat] = islands[index].ends[0].map(String);
    const reference = new OpeningHours(text, { lat, lon, address: { country_code: "de" } });
    for (let trial = 0; trial < 24; ++trial) {
      const day = trial % 6 === 0 ? pick(...holidays) : new Date(Date.UTC(2025, 0, 1 + below(1400))).toISOString().slice(0, 10);
      const time = `${day}T${two(3 + below(21))}:${two(below(60))}`;
      // Two formulas for the sun may differ by a few minutes.
      const states = [-4, 0, 4].map((minutes) => reference.getState(new Date(new Date(time).getTime() + minutes * 60_000)));
      if (new Set(states).size > 1) continue;
      const reply = await server.ask("route", islands[index].ends, { depart_at: time, snapping: "any" });
      assert.equal(reply.routes[0].distance < 400, states[1], `${text} at ${time}`);
      ++counts[states[1]];
    }
  }
  assert.ok(counts.true > 300 && counts.false > 300, JSON.stringify(counts));
});

// Writes each country's public holidays on a line: its code, and then the days as steps from 1 January 1970.
// Usage: node cmake/write_holidays.js FILE
import { writeFileSync } from "node:fs";
import Holidays from "date-holidays";

const [FIRST_YEAR, LAST_YEAR] = [2015, 2060];
const DAY = 86_400_000;

function daysOf(country) {
  const calendar = new Holidays(country, { types: ["public"] });
  calendar.setTimezone(undefined); // Only dates are needed, and converting times takes most of the work.
  const days = new Set();
  for (let year = FIRST_YEAR; year <= LAST_YEAR; year++) {
    for (const { date, start, end } of calendar.getHolidays(year)) {
      // An afternoon off counts for no day.
      for (let i = 0; i < Math.floor((end - start) / DAY + 0.1); i++) days.add(Date.parse(date.slice(0, 10)) / DAY + i);
    }
  }
  return [...days].sort((a, b) => a - b);
}

const lines = Object.keys(new Holidays().getCountries()).map((country) =>
  [country.toLowerCase(), ...daysOf(country).map((day, i, days) => day - (days[i - 1] ?? 0))].join(" "),
);
writeFileSync(process.argv[2], lines.join("\n"));

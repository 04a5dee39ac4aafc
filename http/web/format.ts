export function distance(metres: number): string {
  if (metres < 10) return `${Math.ceil(metres)} m`;
  return metres < 995 ? `${Math.round(metres / 10) * 10} m` : `${(metres / 1000).toFixed(1)} km`;
}

export function duration(seconds: number): string {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function money(amount: number, currency: string): string {
  return new Intl.NumberFormat("en", { style: "currency", currency }).format(amount);
}

export function searchTime(microseconds: number): string {
  return microseconds < 1000 ? `${Math.round(microseconds)} µs` : `${(microseconds / 1000).toFixed(1)} ms`;
}

/** With all the digits that somebody may have typed. */
export const exact = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 4 });

/** Both as their places' clocks show them, each with its day if that is another than `day` or the departure's. */
export function timeSpan(departure: string, arrival: string, day: string): string {
  const spell = (time: string, dayBefore: string): string => time.slice(time.startsWith(dayBefore) ? 11 : 0, 16).replace("T", " ");
  return `${spell(departure, day)} → ${spell(arrival, departure.slice(0, 10))}`;
}

/** The time between two readings of a clock without seconds, so that it adds up with `timeSpan`. */
export function timeBetween(departure: string, arrival: string): string {
  const [from, to] = [Date.parse(departure), Date.parse(arrival)];
  const minutes = Math.floor(to / 60_000) - Math.floor(from / 60_000);
  return duration(minutes > 0 ? 60 * minutes : (to - from) / 1000);
}

/** Rounds the parts of a sum to a currency's smallest coin so that they add up, by rounding the running total. */
export function roundedParts(parts: number[], currency: string): number[] {
  const digits = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits;
  const sumOf = (count: number): number => Number(parts.slice(0, count).reduce((sum, part) => sum + part, 0).toFixed(digits));
  return parts.map((_, i) => sumOf(i + 1) - sumOf(i));
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** As a field of type datetime-local takes it. Swedish writes dates as ISO 8601 does. */
export const nowIn = (timeZone?: string): string => new Date().toLocaleString("sv", { timeZone }).slice(0, 16).replace(" ", "T");

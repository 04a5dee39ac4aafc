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

/** Both as their places' clocks show them, with the days where they differ. */
export function timeSpan(departure: string, arrival: string): string {
  const spell = (time: string): string => time.slice(departure.slice(0, 10) === arrival.slice(0, 10) ? 11 : 0, 16).replace("T", " ");
  return `${spell(departure)} → ${spell(arrival)}`;
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** As a field of type datetime-local takes it. Swedish writes dates as ISO 8601 does. */
export const nowIn = (timeZone?: string): string => new Date().toLocaleString("sv", { timeZone }).slice(0, 16).replace(" ", "T");

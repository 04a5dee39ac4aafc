/** A place as people type or paste it. */
import type { Bounds } from "./api";
import { withPlainMinus } from "./quantities";
import { type Place, roundPlace } from "./state";

const number = String.raw`\d+(?:[.,]\d+)?`;
const size = String.raw`([+-]?${number})(?:\s*[°º](?:\s*(${number})\s*['′’](?:\s*(${number})\s*(?:["″”]|''))?)?)?`;
const spellings = [
  String.raw`([NSEW])\s*${size}[\s,;/]*([NSEW])\s*${size}`,
  String.raw`()${size}\s*([NSEW])[\s,;/]*${size}\s*([NSEW])`,
  String.raw`()${size}[\s,;/]+()${size}`,
].map((pattern) => new RegExp(String.raw`^[([\s]*(?:geo:|@)?${pattern}[)\]\s]*$`, "i"));

function degrees(side: string | undefined, [whole = "", minutes = "0", seconds = "0"]: (string | undefined)[]): number {
  const value = (text: string): number => Math.abs(Number(text.replace(",", ".")));
  const isNegative = whole.startsWith("-") || /[SW]/i.test(side ?? "");
  return (isNegative ? -1 : 1) * (value(whole) + value(minutes) / 60 + value(seconds) / 3600);
}

function degreesOutside([lon, lat]: Place, [west, south, east, north]: Bounds): number {
  if (Math.abs(lon) > 180 || Math.abs(lat) > 90) return Infinity;
  return Math.hypot(Math.max(0, west - lon, lon - east), Math.max(0, south - lat, lat - north));
}

/** Nothing for text that is not a pair of coordinates. Without compass points, the order that is nearer to `map` is meant. */
export function readCoordinates(text: string, map: Bounds): { place: Place; isSwapped: boolean } | undefined {
  const match = spellings.map((spelling) => spelling.exec(withPlainMinus(text))).find(Boolean);
  if (!match) return undefined;
  const sides = match[9] ? [match[5], match[9]] : [match[1], match[5]];
  const isLatitude = sides.map((side) => /[NS]/i.test(side ?? ""));
  if (sides[0] && isLatitude[0] === isLatitude[1]) return undefined;
  const [first, second] = [degrees(sides[0], match.slice(2, 5)), degrees(sides[1], match.slice(6, 9))];
  const isSwapped = !sides[0] && degreesOutside([second, first], map) < degreesOutside([first, second], map);
  const place: Place = isSwapped || isLatitude[0] ? [second, first] : [first, second];
  return degreesOutside(place, map) === Infinity ? undefined : { place: roundPlace(place), isSwapped };
}

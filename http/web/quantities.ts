/** Numbers as people type them: with a unit or a currency, and with either decimal mark. */

/** What each way to write a unit is worth, in the field's own unit. */
export type Units = [spelling: RegExp, worth: number][];

export const metres: Units = [[/^m(et(re|er)s?)?$/, 1], [/^cm$/, 0.01], [/^mm$/, 0.001], [/^(ft|feet|')$/, 0.3048]];
export const kilometres: Units = [[/^k(m|ilomet(re|er)s?)$/, 1], [/^m(et(re|er)s?)?$/, 0.001], [/^mi(les?)?$/, 1.609344]];
export const tonnes: Units = [[/^t(onnes?|ons?)?$/, 1], [/^kg$/, 0.001], [/^lbs?$/, 0.00045359237]];
export const minutes: Units = [[/^(m|mins?|minutes?|')$/, 1], [/^s(ecs?|econds?)?$/, 1 / 60], [/^h(rs?|ours?)?$/, 60]];
export const litres: Units = [[/^l(it(re|er)s?)?((\/|per)100(km)?)?$/, 1]];

/** Money for one of `per`, which is a pattern such as "km". Another currency's code is not taken for this one's. */
export function money(currency: string, per = ""): Units {
  const rate = per && `((/|per)(${per}))?`;
  return [[new RegExp(`^(\\p{Sc}|\\p{L}\\$|${currency.toLowerCase()}|euros?|dollars?)?${rate}$`, "u"), 1], [new RegExp(`^c(t|ents?)?${rate}$`), 0.01]];
}

export const withPlainMinus = (text: string): string => text.replace(/[\u2010-\u2015\u2212]/g, "-");

function partsOf(text: string): { digits: string; unit: string } | undefined {
  const compact = withPlainMinus(text).replace(/(?<!\d)\s+|\s+(?!\d)|\s(?=\d{3}(?!\d))/g, "");
  const [, before = "", digits, after = ""] = /^([^\d.,-]*)(-?[\d.,]*\d)[.,]?(\D.*)?$/.exec(compact) ?? [];
  return digits ? { digits, unit: (before + after).toLowerCase().replace(/^\+|\.$/, "") } : undefined;
}

/** NaN for text that is no number in one of `units`. */
export function readQuantity(text: string, units: Units): number {
  const [, feet, inches] = /^(\d+)\s*(?:['′’]|ft)\s*(\d+)\s*(?:["″”]|in)?$/.exec(text.trim()) ?? [];
  if (feet && units === metres) return readQuantity(`${Number(feet) + Number(inches) / 12} ft`, units);
  const parts = partsOf(text);
  const worth = parts?.unit === "" ? 1 : units.find(([spelling]) => spelling.test(parts?.unit ?? ""))?.[1];
  if (!parts || worth === undefined) return NaN;
  // Nobody gives a thousandth of a kilogram or a metre, so there the mark groups thousands.
  const isGrouped = worth <= 0.001 && /^[1-9]\d{0,2}([.,]\d{3})+$/.test(parts.digits);
  return Number((Number(isGrouped ? parts.digits.replace(/[.,]/g, "") : parts.digits.replace(",", ".")) * worth).toPrecision(12));
}

const writesDecimalComma = (): boolean => (0.5).toLocaleString(navigator.language).includes(",");

/** Whether the comma in a lone "a,b" parts two numbers. Where it could be either, the browser's language decides. */
function readComma(word: string): { isList: boolean; isDoubtful: boolean } {
  const [, whole = "", rest = ""] = /(\d+),(\d+)/.exec(word) ?? [];
  const mayBeList = Number(whole) > 0 && Number(whole) < Number(rest) && !/^0/.test(rest);
  const isPlainList = mayBeList && /^[1-9]0$/.test(rest);
  return { isList: isPlainList || (mayBeList && !writesDecimalComma()), isDoubtful: mayBeList && !isPlainList };
}

/** A list such as "0,5; 1" or "200, 500 m". A number without a unit has that of the next. */
export function readQuantities(text: string, units: Units): { values: number[]; isDoubtful: boolean } {
  const joined = text.replace(/(\d+)\s*h\s*(\d\d?)(?![\d.,]*\s*[hs])\s*(min)?/gi, (_, hours, rest) => `${hours * 60 + Number(rest)}min`);
  const items = joined.replace(/(\d)\s+(?=[\p{L}']|\p{Sc}(?!\s*\d))/gu, "$1").replace(/(?<!\d)(\p{Sc})\s+/gu, "$1").split(/,?\s+|;|,$/).filter(Boolean);
  const hasOneComma = (item: string): boolean => /^[^,.]*\d,\d[^,.]*$/.test(item);
  const lone = items.length === 1 && hasOneComma(items.join()) ? readComma(items.join()) : undefined;
  const words = items.flatMap((item) => (hasOneComma(item) && !lone?.isList ? [item] : item.split(",").filter(Boolean)));
  const unitAfter = (i: number): string => words.slice(i + 1).map((word) => partsOf(word)?.unit).find(Boolean) ?? "";
  const values = words.map((word, i) => readQuantity(partsOf(word)?.unit === "" ? word + unitAfter(i) : word, units));
  return { values, isDoubtful: lone?.isDoubtful ?? false };
}

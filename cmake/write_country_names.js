// Writes a line for each country, with tabs between: its code, the languages of its addresses, its own name, other
// names, and its name in each language of directions.
// Usage: node cmake/write_country_names.js FILE
import { readFileSync, readdirSync, writeFileSync } from "node:fs";

const modules = new URL("../node_modules/", import.meta.url);
const features = JSON.parse(readFileSync(new URL("@rapideditor/country-coder/src/data/borders.json", modules))).features;
const spoken = readdirSync(new URL("osrm-text-instructions/languages/translations", modules)).map((file) => file.split(/[-.]/)[0]);
// CLDR's likely subtags give one language for each country.
const MORE_LANGUAGES = {
  AD: "es fr", BE: "fr de", BY: "ru", CA: "fr", CH: "fr it", ES: "ca gl eu", FI: "sv", GB: "cy", IE: "ga", IT: "de", KZ: "ru",
  LU: "de lb", MA: "fr", TN: "fr", DZ: "fr", LB: "fr", UA: "ru", US: "es",
};

const lines = features.filter(({ properties }) => properties.iso1A2).map(({ properties: country }) => {
  const code = country.iso1A2;
  const nameIn = (language) => new Intl.DisplayNames([language, "en"], { type: "region" }).of(code);
  const languages = [new Intl.Locale(`und-${code}`).maximize().language, ...(MORE_LANGUAGES[code]?.split(" ") ?? [])];
  const parts = features.map(({ properties }) => properties).filter((part) => part.country === code && !part.iso1A2);
  const others = [code, country.iso1A3, country.nameEn, ...(country.aliases ?? []), ...parts.map((part) => part.nameEn)];
  const translations = [...new Set([...spoken, ...languages])].sort().map((language) => `${language}=${nameIn(language)}`);
  const cells = [[code.toLowerCase()], languages, [nameIn(languages[0])], others.filter(Boolean), translations];
  return cells.map((cell) => cell.join("|")).join("\t");
});
writeFileSync(process.argv[2], lines.join("\n"));

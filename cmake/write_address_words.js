// Writes the usual words of addresses, from libpostal's dictionaries. A line has a language, a role and the forms of one
// word, with tabs between.
// Usage: node cmake/write_address_words.js FILE
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

const folder = new URL("../node_modules/pelias-parser/resources/libpostal/dictionaries/", import.meta.url);
const TYPE_COMES_FIRST = "ar ast be bg br ca cy el es fa fr ga gl he hr id it ms mt oc pl pt ro ru sr th uk vi".split(" ");
const ROLES = {
  street_types: "type", concatenated_suffixes_separable: "suffix", concatenated_suffixes_inseparable: "suffix",
  personal_titles: "title", unit_types_numbered: "unit", level_types_numbered: "unit", staircases: "unit", entrances: "unit",
  number: "filler", house_numbers: "filler", unit_directions: "filler", level_types_standalone: "filler",
  directionals: "other", synonyms: "other", place_names: "other",
};
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");

const lines = ORDINALS.map((word, i) => `en\tother\t${word}\t${i + 1}`);
for (const language of readdirSync(folder).sort()) {
  for (const [name, role] of Object.entries(ROLES)) {
    const file = new URL(`${language}/${name}.txt`, folder);
    if (!existsSync(file)) continue;
    const own = role !== "type" ? role : TYPE_COMES_FIRST.includes(language) ? "leading_type" : "trailing_type";
    for (const line of readFileSync(file, "utf8").split("\n").filter(Boolean)) lines.push([language, own, ...line.split("|")].join("\t"));
  }
}
writeFileSync(process.argv[2], lines.join("\n"));

"""Prints data/speed_zones.toml, from the OpenStreetMap wiki's page of default speed limits.

Usage: python3 scripts/derive_speed_zones.py legal_default_speeds.json > data/speed_zones.toml

The input is that page as the parser of osm-legal-default-speeds writes it.
"""

import json
import math
import re
import statistics
import sys
from typing import Any

Tags = dict[str, str]
Roads = dict[str, Tags]  # By the wiki's name for a type of road. The default has an empty one.
Limits = dict[str, float]  # In km/h, by the kind of road.

KM_PER_MILE = 1.609344
TONNES_PER_POUND = 0.00045359237
WALKING_SPEED = 6

# For each of Chemin's kinds of road, the wiki's types that stand for it. The first that a country has counts.
KINDS = {
    "living_street": ["living street"],
    "bicycle_road": ["cycle street"],
    "urban": ["urban", "urban single carriageway", "United Kingdom: restricted road", "Argentina: Calle",
              "Alberta: Urban road", "Brasil: Via urbana arterial", "Guatemala: Vía local", "residential district", ""],
    "urban_dual": ["urban dual carriageway with 2 or more lanes in each direction", "urban dual carriageway",
                   "urban road with 2 or more lanes in each direction", "urban road with 2 lanes in each direction"],
    "rural": ["rural", ""],
    "rural_dual": ["rural dual carriageway with 2 or more lanes in each direction", "rural dual carriageway",
                   "dual carriageway with 2 or more lanes in each direction", "dual carriageway",
                   "rural road with 2 or more lanes in each direction", "rural road with 2 lanes in each direction",
                   "Brasil: Rodovia rural de pista dupla", "Italy: Strada extraurbana principale"],
    "motorroad": ["motorroad with dual carriageway", "rural motorroad", "motorroad", "rural expressway", "expressway",
                  "Italy: Strada extraurbana principale", "Croatia:brza cesta", "Ireland: National road"],
    "motorway": ["motorway with 2 lanes in each direction", "rural motorway", "motorway", "rural US interstate highway",
                 "US interstate highway", "US interstate highway with 2 or more lanes in each direction",
                 "Italy: Autostrada", "Niger: autoroute", "Quebec: Autoroute", "Mauritius: M road",
                 "Mexico: carretera o autopista de jurisdicción federal", "Thailand: motorway that is not a ทํางพิเศษ",
                 "Brasil: Rodovia rural de pista dupla"],
}

HEAD = """\
# The legal speed limits where no sign says otherwise. scripts/derive_speed_zones.py writes this file.
# The figures are from {source}, revision {revisionId},
# under the Creative Commons Attribution-ShareAlike 2.0 licence.
#
# A place has a list of rules. The first is for all vehicles, and the others for a "mode", or for vehicles "over" a
# weight in tonnes. The lowest that applies counts. A kind that ends in _dual has two carriageways, of two lanes or
# more. Speeds are in km/h; "mph" marks the places whose signs are not. A country whose regions have their own laws
# gets their median.
"""


def km_per_hour(text: str) -> float:
    if text == "walk":
        return WALKING_SPEED
    return float(text.split()[0]) * (KM_PER_MILE if text.endswith("mph") else 1)


def by_weight(conditional: str) -> list[tuple[float, float]]:
    """Tonnes and km/h, for the conditions that ask for nothing but a weight."""
    found = re.findall(r"([\d.]+(?: mph)?) @ \(weight(?:rating)?>([\d.]+)( lb)?\)", conditional)
    return [(round(float(weight) * (TONNES_PER_POUND if pounds else 1), 2), km_per_hour(speed))
            for speed, weight, pounds in found]


def vehicle_limit(tags: Tags, mode: str, tonnes: float) -> float:
    """For a vehicle of over so many tonnes. A lorry keeps to the limit for goods where it has none of its own."""
    if mode == "hgv" and not any(key.startswith("maxspeed:hgv") for key in tags):
        mode = "goods"
    conditional = tags.get("maxspeed:conditional", "") + tags.get(f"maxspeed:{mode}:conditional", "")
    limits = [speed for weight, speed in by_weight(conditional) if weight <= tonnes]
    if f"maxspeed:{mode}" in tags:
        limits.append(km_per_hour(tags[f"maxspeed:{mode}"]))
    return min(limits, default=math.inf)


def tags_by_kind(roads: Roads) -> dict[str, Tags]:
    # A default that says nothing is that of a country whose regions make the law.
    known = {name: tags for name, tags in roads.items() if name or "maxspeed" in tags}
    found = {kind: [known[name] for name in names if name in known] for kind, names in KINDS.items()}
    return {kind: candidates[0] for kind, candidates in found.items() if candidates}


def rules_of(places: list[Roads]) -> list[dict[str, Any]]:
    """Of one place, or the median of several."""
    kinds = [tags_by_kind(roads) for roads in places]

    def medians(limit_of: Any) -> Limits:
        values = {kind: [limit_of(own[kind]) for own in kinds if kind in own] for kind in KINDS}
        return {kind: round(statistics.median_high(own), 1) for kind, own in values.items()
                if 4 * len(own) > len(kinds)}

    all_tags = [tags for own in kinds for tags in own.values()]
    in_miles = any("mph" in tags.get("maxspeed", "") for tags in all_tags)
    general = medians(lambda tags: km_per_hour(tags["maxspeed"]) if "maxspeed" in tags else math.inf)
    rules: list[dict[str, Any]] = [({"mph": True} if in_miles else {}) | general]
    weights = sorted({0.0} | {weight for tags in all_tags for text in tags.values() for weight, _ in by_weight(text)})
    for mode in ("", "goods", "hgv"):
        for tonnes in weights:
            earlier = [rule for rule in rules[1:] if rule.get("mode", mode) == mode and rule.get("over", 0) <= tonnes]
            lower = {kind: limit for kind, limit in medians(lambda tags: vehicle_limit(tags, mode, tonnes)).items()
                     if limit < min((rule.get(kind, math.inf) for rule in earlier), default=math.inf)}
            if lower:
                rules.append({key: value for key, value in (("mode", mode), ("over", tonnes)) if value} | lower)
    return rules


def spell(rule: dict[str, Any]) -> str:
    pairs = (f"{key} = {f'{value:g}' if isinstance(value, float) else json.dumps(value)}"
             for key, value in rule.items())
    return "{ " + ", ".join(pairs) + " }"


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        source = json.load(file)
    places = {code.lower(): {road.get("name", ""): road["tags"] for road in roads}
              for code, roads in source["speedLimitsByCountryCode"].items()}
    print(HEAD.format(**source["meta"]))
    for code in sorted({*places, *(code[:2] for code in places)}):
        regions = [roads for other, roads in places.items() if other.startswith(code + "-")]
        rules = rules_of([places[code]] if tags_by_kind(places.get(code, {})) else regions)
        lines = "".join(f"\n  {spell(rule)}," for rule in rules)
        print(f"{code} = [{spell(rules[0])}]" if len(rules) == 1 else f"{code} = [{lines}\n]")


if __name__ == "__main__":
    main(sys.argv[1])

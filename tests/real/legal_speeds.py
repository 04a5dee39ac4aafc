"""Holds the speeds that a car drives, and the table's limits for lorries, against the wiki's page of limits.

Usage: python3 tests/real/legal_speeds.py CHEMIN legal_default_speeds.json
"""

import csv
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What the page has changed between its revision 2607051 and the one that data/speed_zones.toml is from.
CHANGED_SINCE = {"2607051": {"CY:urban", "FI:rural", "MX:motorway", "SK:motorway", "SK:motorroad", "US-MI:urban"}}
KINDS = ("urban", "rural", "motorway", "motorroad", "living street", "cycle street")
BY_WEIGHT = re.compile(r"(\d+(?: mph)?) @ \(weight(?:rating)?>([\d.]+)( lb)?\)")
TOP_SPEED = 200
LORRY_TONNES = 18


def km_per_hour(text):
    return 6 if text == "walk" else float(text.split()[0]) * (1.609344 if "mph" in text else 1)


def lorry_limit(tags):
    limits = [tags[key] for key in ("maxspeed", "maxspeed:hgv") if key in tags]
    for key in ("maxspeed:conditional", "maxspeed:hgv:conditional"):
        for speed, weight, pounds in BY_WEIGHT.findall(tags.get(key, "")):
            limits += [speed] * (float(weight) < LORRY_TONNES * (2204.6 if pounds else 1))
    return min(map(km_per_hour, limits), default=TOP_SPEED)


def car_speeds(chemin, words, folder):
    """Each word is the maxspeed of one road of its own."""
    text = ""
    for i, word in enumerate(words):
        text += "".join(f'<node id="{2 * i + end + 1}" lon="{-30 + end / 20}" lat="{30 + i / 100}"/>' for end in (0, 1))
        text += (f'<way id="{i + 1}"><nd ref="{2 * i + 1}"/><nd ref="{2 * i + 2}"/><tag k="highway" v="primary"/>'
                 f'<tag k="maxspeed" v="{word}"/></way>')
    (folder / "roads.osm").write_text(f'<osm version="0.6">{text}</osm>')
    subprocess.run([chemin, "import", folder / "roads.osm", "-o", folder / "map", "--set", "share_of_limit=1", "--set",
                    f"highways.primary.top_speed={TOP_SPEED}"], check=True, capture_output=True)
    pairs = "".join(f"-30,{30 + i / 100},-29.95,{30 + i / 100}\n" for i in range(len(words)))
    done = subprocess.run([chemin, "batch", folder / "map", "-"], input="from_lon,from_lat,to_lon,to_lat\n" + pairs,
                          check=True, capture_output=True, text=True)
    return [3.6 * float(row["distance"]) / float(row["duration"]) for row in csv.DictReader(io.StringIO(done.stdout))]


def lorry_in_table(table, word):
    place, kind = word.lower().split(":")
    return min(min(rule.get(kind, TOP_SPEED), TOP_SPEED) for rule in table[place]
               if rule.get("mode", "hgv") == "hgv" and rule.get("over", 0) < LORRY_TONNES)


def main(chemin, reference):
    source = json.loads(Path(reference).read_text())
    table = tomllib.loads((ROOT / "data/speed_zones.toml").read_text())
    laws = {}
    for place, roads in source["speedLimitsByCountryCode"].items():
        named = {road.get("name"): road["tags"] for road in roads}
        for kind in KINDS:
            # A more specific type, such as "rural motorway", goes before the plain one.
            is_refined = kind.startswith("motor") and any(kind in name for name in {*named} - {kind, None})
            if kind in named and not is_refined:
                laws[f"{place}:{kind.replace('cycle street', 'bicycle road').replace(' ', '_')}"] = named[kind]
    for word in CHANGED_SINCE.get(source["meta"]["revisionId"], ()):
        laws.pop(word, None)
    with tempfile.TemporaryDirectory() as folder:
        speeds = car_speeds(chemin, list(laws), Path(folder))
    faults = [f"{place} is missing" for place in source["speedLimitsByCountryCode"] if place.lower() not in table]
    for (word, tags), speed in zip(laws.items(), speeds, strict=True):
        limit = km_per_hour(tags["maxspeed"]) if "maxspeed" in tags else TOP_SPEED
        if abs(speed - limit) > 0.2:
            faults.append(f"{word}: a car drives {speed:.1f} km/h, and the limit is {limit:.1f}")
        # Where the page has nothing for lorries, the table gives them the limit for goods vehicles.
        is_of_goods = any("goods" in key for key in tags) and not any("hgv" in key for key in tags)
        excess = lorry_in_table(table, word) - lorry_limit(tags)
        if excess > 0.1 or (excess < -0.1 and not is_of_goods):
            faults.append(f"{word}: the limit of a lorry is {excess:+.1f} km/h from {lorry_limit(tags):.1f}")
    countries = {word[:2] for word in laws}
    print(*faults, f"{len(laws)} limits in {len(countries)} countries, {len(faults)} faults", sep="\n")
    return 1 if faults or not laws else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

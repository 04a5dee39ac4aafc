"""Searches in time, on Porto with rush hours."""

import random
import re
from pathlib import Path

from .harness import CHEMIN, Setup, compare, report, run

FREE_SPEEDS = {"motorway": 90, "trunk": 80, "primary": 55, "secondary": 45, "tertiary": 35}
# How much of a road's worst delay each hour has.
RUSH = {6: 0.2, 7: 0.6, 8: 1.0, 9: 0.7, 10: 0.3, 16: 0.4, 17: 0.8, 18: 1.0, 19: 0.5}


def write_rush_hours(extract: Path, path: Path) -> None:
    """Each main road slows to between 40% and 80% at the peak, differently in each direction."""
    dice = random.Random(1)
    with path.open("w") as out:
        out.write("from_osm_node,to_osm_node,hour,kmh\n")
        for way in run("osmium", "cat", "-t", "way", "-f", "opl", extract).output.splitlines():
            kind = re.search(r"[T,]highway=([a-z]+)", way)
            if not kind or kind[1] not in FREE_SPEEDS:
                continue
            nodes = re.findall(r"\d+", way.rsplit(" N", 1)[1])
            for along in (nodes, nodes[::-1]):
                drop = dice.randrange(20, 61, 5) / 100
                for hour, share in RUSH.items():
                    speed = FREE_SPEEDS[kind[1]] * (1 - drop * share)
                    out.writelines(f"{a},{b},{hour},{speed:.1f}\n" for a, b in zip(along, along[1:]))


def clock(setup: Setup) -> None:
    speeds, path = setup.scratch / "speeds.csv", setup.scratch / "clock.chemin"
    write_rush_hours(setup.map("porto.osm.pbf"), speeds)
    run(CHEMIN, "import", setup.map("porto.osm.pbf"), "-o", path, "--speeds", speeds, "--metric", "fastest")
    for option, time in (("depart_at", "08:00"), ("depart_at", "07:30"), ("depart_at", "07:50"), ("depart_at", "08:45"),
                         ("arrive_by", "09:00")):
        flag = "--" + option.replace("_", "-")
        plain, fast = compare(path, "dijkstra,auto", "--queries", 300, flag, f"2026-03-04T{time}")["algorithms"]
        assert fast["mismatches"] == 0, "the two searches differ"
        report(f"Porto in the rush hour, `{option}` {time}", "µs", fast["mean_us"], "`dijkstra`", plain["mean_us"], 25)

"""Journeys and tables by public transport."""

import csv
import time
from pathlib import Path

import chemin

from .harness import CHEMIN, Setup, report, run

FEEDS = {
    "milan": ("milan", "2014-10-22"),
    "porto-metro": ("porto", "2025-10-14"),
    "sao-paulo": ("sao-paulo", "2019-05-14"),
    "porto-alegre-rail": ("porto-alegre", "2019-05-13"),
}


def imported(setup: Setup, extract: str, *feeds: str) -> Path:
    path = setup.scratch / f"{feeds[0]}.chemin"
    run(CHEMIN, "import", setup.map(f"{extract}.osm.pbf"), "--profile", "foot", "--metric", "fastest", "-o", path,
        "--gtfs", *(setup.shared / "transit" / f"{feed}.zip" for feed in feeds))
    return path


def transit(setup: Setup) -> None:
    for feed, (extract, day) in FEEDS.items():
        path = imported(setup, extract, feed)
        verdict = run(setup.tool("check_journeys.py"), path, setup.shared / "transit" / f"{feed}.zip", day).output
        print(f"| `check_journeys.py`, {feed} | {verdict.strip()} | | | |", flush=True)

    race = run("build/chemin_journey_timer", setup.scratch / "milan.chemin", FEEDS["milan"][1], 300).json()
    assert race["mismatches"] == 0, "the two searches differ"
    report("door to door in Milan", "µs", race["journey_us"], "time-dependent Dijkstra", race["dijkstra_us"], 10)

    city = chemin.Map(imported(setup, "porto-alegre", "porto-alegre-bus", "porto-alegre-rail"))
    with (setup.shared / "transit/porto-alegre-places.csv").open() as rows:
        places = [(float(row["lon"]), float(row["lat"])) for row in csv.DictReader(rows)]

    def seconds(window: int) -> float:
        start = time.monotonic()
        city.table(places, transit=True, depart_at="2019-05-13T14:00", window=window)
        return time.monotonic() - start

    report("Porto Alegre, 1,227 × 1,227 places, the first table", "s", seconds(0))
    single = seconds(0)
    report("later ones", "s", single)
    report("with a window of an hour", "s", seconds(3600), "15 departures", 15 * single, 1)

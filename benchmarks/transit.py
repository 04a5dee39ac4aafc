"""Journeys, tables and updates by public transport."""

import csv
import itertools
import math
import random
import sys
import time
import zipfile
from pathlib import Path
from typing import Any, Callable

import chemin

from .harness import CHEMIN, Setup, report, run

FEEDS = {
    "milan": ("milan", "2014-10-22"),
    "newport": ("newport", "2023-06-14"),
    "porto-metro": ("porto", "2025-10-14"),
    "sao-paulo": ("sao-paulo", "2019-05-14"),
    "porto-alegre-rail": ("porto-alegre", "2019-05-13"),
}
MILAN_DAY = FEEDS["milan"][1]

# Prints the seconds of two tables and of two with a window, by the package in the folder that it is given.
TABLE_TIMER = """
import csv, sys, time
sys.path.insert(0, sys.argv[1])
import chemin
city = chemin.Map(sys.argv[2])
places = [(float(row["lon"]), float(row["lat"])) for row in csv.DictReader(open(sys.argv[3]))]
for window in (0, 0, 3600, 3600):
    start = time.monotonic()
    city.table(places, transit=True, depart_at="2019-05-13T14:00", window=window)
    print(time.monotonic() - start)
"""


def imported(setup: Setup, extract: str, *feeds: str, program: object = CHEMIN) -> Path:
    path = setup.scratch / f"{feeds[0]}.chemin"
    run(program, "import", setup.map(f"{extract}.osm.pbf"), "--profile", "foot,bike,car", "--metric", "fastest",
        "-o", path, "--gtfs", *(setup.shared / "transit" / f"{feed}.zip" for feed in feeds))
    return path


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as text:
        return list(csv.DictReader(text))


def milliseconds(work: Callable[[], object]) -> float:
    start = time.monotonic()
    work()
    return 1000 * (time.monotonic() - start)


def between_stops(setup: Setup, feed: Path) -> None:
    """A peer needs walks that are transitively closed. So the map has no streets, and pathways join near stops."""
    stops = {row["stop_id"]: (float(row["stop_lon"]), float(row["stop_lat"])) for row in rows_of(feed / "stops.txt")}
    with (feed / "pathways.txt").open("w") as pathways:
        print("from_stop_id,to_stop_id,traversal_time", file=pathways)
        for (a, (x, y)), (b, (other_x, other_y)) in itertools.combinations(stops.items(), 2):
            metres = 111_195 * math.hypot((x - other_x) * math.cos(math.radians(y)), y - other_y)
            if metres <= 301:  # A second less than the engine's own straight walks, so that only pathways count.
                print(a, b, max(1, int(metres / 1.25) - 1), sep=",", file=pathways)
    path, queries, walks = (setup.scratch / name for name in ("stops.chemin", "queries.csv", "walks.csv"))
    run(CHEMIN, "import", "data/demo-town.osm", "--profile", "foot", "--set", "time_zone=Europe/Rome", "-o", path,
        "--gtfs", feed)
    dice = random.Random(1)
    queries.write_text("".join(f"{','.join(dice.sample(list(stops), 2))},{dice.randrange(7 * 3600, 19 * 3600)}\n"
                               for _ in range(1000)))
    for changes, max_walk in (("changing only at the same stop", 0), ("with walks", 86400)):
        ours = run("build/chemin_journey_timer", path, MILAN_DAY, max_walk, queries, walks).json()
        theirs = run(setup.ultra, queries, walks).json() if setup.ultra else {}
        assert ours["arrivals"] == theirs.get("arrivals", ours["arrivals"]), "the two engines differ"
        work = f"stop to stop in Milan, {changes}"
        report(f"{work}: the search", "µs", ours["search_us"], "ULTRA's RAPTOR", theirs.get("raptor_us"), 2)
        if theirs:
            report("", "µs", ours["search_us"], "its trip-based search", theirs["trip_based_us"], 1)
        report("the whole reply, with latest departures, times and lines", "µs", ours["journey_us"])


def updates(city: chemin.Map, feed: Path) -> None:
    sys.path.append("tests/python")
    from gtfs_realtime import message  # type: ignore[import]

    day = MILAN_DAY.replace("-", "")
    services = {row["service_id"] for row in rows_of(feed / "calendar_dates.txt") if row["date"] == day}
    trips = [row["trip_id"] for row in rows_of(feed / "trips.txt") if row["service_id"] in services]
    calls = {trip: [row["stop_sequence"] for row in own]
             for trip, own in itertools.groupby(rows_of(feed / "stop_times.txt"), lambda row: row["trip_id"])}
    dice, times, ends = random.Random(1), [], [(9.17, 45.46), (9.21, 45.48)]
    for _ in range(6):
        update = message(int(time.time()), [
            {"trip": {"trip_id": trip, "start_date": day}, "stop_time_update": [
                {"stop_sequence": int(number), "arrival": {"delay": dice.randrange(600)}} for number in calls[trip]]}
            for trip in dice.sample(trips, 700)])
        times.append(milliseconds(lambda: city.set_realtime(update))
                     + milliseconds(lambda: city.journeys(ends, depart_at=f"{MILAN_DAY}T08:00")))
    report("an update of 700 trips in Milan, and the first journey after it", "ms", max(times[1:]), "at most", 50, 1)


def porto_alegre(setup: Setup) -> None:
    feeds, file = ("porto-alegre-bus", "porto-alegre-rail"), setup.shared / "transit/porto-alegre-places.csv"

    def tables(build: Path) -> list[float]:
        path = imported(setup, "porto-alegre", *feeds, program=build / "chemin")
        printed = run(sys.executable, "-c", TABLE_TIMER, build / "python", path, file).output
        first, later, *windows = map(float, printed.split())
        return [first, later, min(windows)]

    before: list[float | None] = [*tables(setup.release)] if setup.release else [None] * 3
    works = ("Porto Alegre, 1,227 × 1,227 places, the first table", "later ones", "with a window of an hour")
    for work, ours, theirs, aim in zip(works, tables(Path("build")), before, (0, 0, 3)):
        report(work, "s", ours, "a0d5670", theirs, aim)

    city, dice = chemin.Map(setup.scratch / f"{feeds[0]}.chemin"), random.Random(1)
    places = [(float(row["lon"]), float(row["lat"])) for row in rows_of(file)]
    pairs = [dice.sample(places, 2) for _ in range(100)]
    options: dict[str, dict[str, Any]] = {
        "on foot": {}, "by bicycle": {"profile": "bike"}, "by car": {"profile": "car"},
        "the cheapest": {"metric": "cheapest"}, "with a window of an hour": {"window": 3600}}
    for name, own in options.items():
        def ask() -> object:
            return [city.journeys(pair, depart_at="2019-05-13T14:00", **own) for pair in pairs]

        report(f"door to door there, from Python: {name}", "ms", min(milliseconds(ask) for _ in range(2)) / len(pairs))


def transit(setup: Setup) -> None:
    for feed, (extract, day) in FEEDS.items():
        path = imported(setup, extract, feed)
        verdict = run(setup.tool("check_journeys.py"), path, setup.shared / "transit" / f"{feed}.zip", day).output
        print(f"| `check_journeys.py`, {feed} | {verdict.strip()} | | | |", flush=True)
    with zipfile.ZipFile(setup.shared / "transit/milan.zip") as archive:
        archive.extractall(setup.scratch / "milan")
    between_stops(setup, setup.scratch / "milan")
    updates(chemin.Map(setup.scratch / "milan.chemin"), setup.scratch / "milan")
    porto_alegre(setup)

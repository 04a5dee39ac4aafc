"""Plans for fleets, against the best known ones and VROOM."""

import json
import math
import random
import re
import sys
from pathlib import Path
from typing import Any

import chemin

from .harness import CHEMIN, Setup, marked, places_on_side_streets, report, run

BEST_OF_LI_AND_LIM = {"lc101": 828.94, "lr101": 1650.80, "lrc101": 1708.80}
# Its authors' runs, of 98 to 153 s each.
GAPS_OF_FILO2 = {"Leuven1": 0.42, "Ghent1": 0.66, "Brussels2": 1.92, "Flanders2": 2.13}
PARTS_OF_UNIT = 1000
DEPOT = [-8.61, 41.18]


def report_gap(work: str, ours: float, peer: str, theirs: float | None, most: float | None) -> None:
    """In per cent above the best known. Without a limit of its own, a gap may be at most the peer's."""
    limit = theirs if most is None else most
    aim = "" if limit is None else marked(peer if most is None else f"{most}%", ours <= limit)
    print(f"| {work} | {ours:.2f}% | {'' if theirs is None else f'{peer} {theirs:.2f}%'} | | {aim} |", flush=True)


def gaps(setup: Setup, tool: str, instances: str, *flags: object) -> dict[str, float]:
    output = run(setup.tool(tool), *sorted(setup.shared.glob(f"fleets/{instances}.vrp")), *flags).output
    return {name: float(gap) for name, gap in re.findall(r"^(.+?):? (-?[\d.]+)%", output, re.MULTILINE)}


def li_and_lim(path: Path) -> dict[str, Any]:
    (count, capacity, _), *rows = (
        [int(word) for word in line.split()] for line in path.read_text().strip().splitlines()
    )

    def window(row: list[int]) -> list[int]:
        return [PARTS_OF_UNIT * time for time in row[4:6]]

    def step(row: list[int]) -> dict[str, Any]:
        return {
            "id": row[0],
            "location_index": row[0],
            "time_windows": [window(row)],
            "service": PARTS_OF_UNIT * row[6],
        }

    vehicle = {"start_index": 0, "end_index": 0, "capacity": [capacity], "time_window": window(rows[0])}
    durations = [[round(PARTS_OF_UNIT * math.dist(a[1:3], b[1:3])) for b in rows] for a in rows]
    return {
        "shipments": [
            {"pickup": step(row), "delivery": step(rows[row[8]]), "amount": [row[3]]} for row in rows if row[8]
        ],
        "vehicles": [{"id": i} | vehicle for i in range(count)],
        "matrices": {"car": {"durations": durations}},
    }


def day_in_porto(extract: Path, roads: chemin.Map, stops: int) -> dict[str, Any]:
    """Stops at seeded nodes of its side streets, a third with a window of two hours, for vans that are nearly full."""
    dice = random.Random(1)
    # The extract's edge cuts a few streets off.
    sample = dice.sample(places_on_side_streets(extract), stops * 11 // 10)
    round_trips = roads.table([DEPOT], sample).durations[0] + roads.table(sample, [DEPOT]).durations[:, 0]
    places = [place for place, seconds in zip(sample, round_trips) if not math.isnan(seconds)]
    jobs: list[dict[str, Any]] = [{"id": i, "location": place, "delivery": [dice.randint(1, 9)], "service": 240}
                                  for i, place in enumerate(places[:stops])]
    for job in jobs[::3]:
        hour = dice.randint(9, 14)
        job["time_windows"] = [[3600 * hour, 3600 * (hour + 2)]]
    lunch = {"id": 1, "service": 1800, "time_windows": [[12 * 3600, 14 * 3600]]}
    van = {"start": DEPOT, "end": DEPOT, "capacity": [175], "time_window": [8 * 3600, 17 * 3600], "breaks": [lunch]}
    return {"jobs": jobs, "vehicles": [{"id": i} | van for i in range(stops * 3 // 100)]}


def instances(setup: Setup) -> None:
    vroom = f"{setup.vroom} -i {{problem}} -l {{seconds}} -t 2"
    theirs = gaps(setup, "check_fleet.py", "*", "--solve", vroom) if setup.vroom else {}
    for name, gap in gaps(setup, "check_fleet.py", "*").items():
        report_gap(f"fleet in 10 s, {name}", gap, "VROOM", theirs.get(name), 0.8 if name == "mean gap" else None)
    report_gap("long tours in 10 s", gaps(setup, "check_fleet.py", "long/*")["mean gap"], "", None, 2.5)
    for name, gap in gaps(setup, "check_vrplib.py", "rich/*", "--seconds", 30).items():
        report_gap(f"more rules in 30 s, {name}", gap, "", None, 1.2 if name == "mean gap" else None)
    large = gaps(setup, "check_vrplib.py", "large/*", "--seconds", 60)
    for name, published in GAPS_OF_FILO2.items():
        report_gap(f"large in 60 s, {name}", large[name], "FILO2", published, None)

    problem = setup.scratch / "problem.json"
    for name, best in BEST_OF_LI_AND_LIM.items():
        problem.write_text(json.dumps(li_and_lim(setup.shared / "fleets" / f"{name}.txt")))
        summary = run(CHEMIN, "fleet", problem).json()["summary"]
        assert summary["unassigned"] == 0, "a shipment is left"
        report_gap(f"shipments, {name}", 100 * (summary["cost"] / PARTS_OF_UNIT / best - 1), "", None, 0.5)


def days(setup: Setup) -> None:
    extract, problem, porto = setup.map("porto.osm.pbf"), setup.scratch / "problem.json", setup.scratch / "porto.chemin"
    run(CHEMIN, "import", extract, "-o", porto)
    problem.write_text(json.dumps(day_in_porto(extract, chemin.Map(porto), 1000)))
    driven = run(sys.executable, "tests/real/fleet_day.py", porto, problem, 20).json()
    report("1,000 stops on Porto by the clock, in 20 s: the worst arrival against `route`", "%", 100 * driven["error"])
    problem.write_text(json.dumps(day_in_porto(extract, chemin.Map(porto), 20_000)))
    for how, flags in (("", ()), (" by the clock", ("--date", "2026-03-04"))):
        day = run(CHEMIN, "fleet", problem, "--map", porto, "--seconds", 55, *flags)
        report(f"20,000 stops on Porto{how}: {day.json()['summary']['unassigned']} left", "s", day.seconds)
        report("its peak memory", "MB", day.peak_megabytes)


def fleets(setup: Setup) -> None:
    instances(setup)
    days(setup)

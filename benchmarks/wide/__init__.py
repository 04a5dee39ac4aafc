"""Every service through every front, for each vehicle on many maps, to find what is slow where nobody has looked."""

import csv
import os
import random
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import chemin

from ..harness import CHEMIN, Setup, places_on_side_streets, run, spell
from ..server import serve
from .fronts import CommandLine, Front, in_cpp, in_python, over_http
from .jobs import Jobs

VEHICLES = ("car", "van", "truck", "bike", "foot")
FRONTS = ("C++", "HTTP", "Python", "command line")
# With its timetable, if it has one, and a day on which that runs.
MAPS = {
    "porto.osm.pbf": ("porto-metro", "2025-10-14"),
    "milan.osm.pbf": ("milan", "2014-10-22"),
    "malta.osm.pbf": ("", ""),
    "baltimore.osm.pbf": ("", ""),
    "andorra.osm.gz": ("", ""),
    "portland.osm.pbf": ("", ""),
    "sao-paulo.osm.pbf": ("sao-paulo", "2019-05-14"),
    "porto-alegre.osm.pbf": ("porto-alegre-bus", "2019-05-13"),
    "aachen.osm.pbf": ("", ""),
    "newport.osm.pbf": ("newport", "2023-06-14"),
}
ALL_ENTRIES = Path("build/wide.csv")


@dataclass(frozen=True)
class Entry:
    work: str
    size: str
    unit: str
    front: str
    map: str
    vehicle: str
    microseconds: float

    @property
    def kind(self) -> tuple[str, str, str]:
        return self.work, self.size, self.front

    def __str__(self) -> str:
        return f"{spell(self.microseconds)} µs: {self.map}, {self.vehicle}"


@contextmanager
def on_one_core() -> Iterator[None]:
    """Threads that wait for work spin, which would count as processor time."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def entries_of(setup: Setup, extract: str, dice: random.Random) -> Iterator[Entry]:
    (feed, day), map_file = MAPS[extract], setup.scratch / "wide.chemin"
    feeds = ["--gtfs", setup.shared / "transit" / f"{feed}.zip"] if feed else []
    run(CHEMIN, "import", setup.map(extract), "-o", map_file, "--profile", ",".join(VEHICLES), *feeds)
    streets = [(lon, lat) for lon, lat in places_on_side_streets(setup.map(extract))]
    with serve(map_file, "--threads", 1) as server, in_cpp(map_file) as cpp:
        roads = chemin.Map(map_file)
        fronts: list[Front] = [cpp, over_http(server), in_python(roads), CommandLine(map_file, setup.scratch)]
        for vehicle in VEHICLES:
            jobs = Jobs(roads, vehicle, streets, day, dice)
            for job in (*jobs.of_size(is_large=False), *jobs.of_size(is_large=True)):
                for name, front in zip(FRONTS, fronts):
                    # What a server or a program builds once, such as a period's hierarchy, falls into the first round.
                    rounds = [front(job) for _ in range(1 if isinstance(front, CommandLine) else 2)]
                    if (seconds := rounds[-1]) is not None:
                        yield Entry(job.work, "large" if job.is_large else "small", job.unit, name,
                                    extract.split(".")[0], vehicle, 1e6 * seconds)


def print_worst(entries: list[Entry]) -> None:
    """Each front has its own fixed costs, so it has its own best. A cause seldom shows on only one map, so each service
    is listed once."""
    print("\n| work | for each | front | the worst | the service's best | ratio |\n" + "| --- " * 5 + "| ---: |")
    best = {one.kind: one for one in sorted(entries, key=lambda one: -one.microseconds)}

    def ratio(one: Entry) -> float:
        return one.microseconds / best[one.kind].microseconds

    worst = {one.work: one for one in sorted(entries, key=ratio)}
    for one in sorted(worst.values(), key=ratio, reverse=True)[:10]:
        print(f"| {one.work}, {one.size} | {one.unit} | {one.front} | {one} | {best[one.kind]} | {ratio(one):.1f} |")
    print(f"\n{sum(ratio(one) > 3 for one in entries):,} of {len(entries):,} entries are over three times their best.")


def print_medians(entries: list[Entry]) -> None:
    print(f"\n| median µs | for each | {' | '.join(FRONTS)} |\n| --- | --- |" + " ---: |" * len(FRONTS))
    for work, size, unit in sorted({(one.work, one.size, one.unit) for one in entries}):
        costs = ([one.microseconds for one in entries if one.kind == (work, size, front)] for front in FRONTS)
        cells = (spell(statistics.median(some)) if some else "" for some in costs)
        print(f"| {work}, {size} | {unit} | {' | '.join(cells)} |")


def wide(setup: Setup) -> None:
    print(f"\nThe seed is {setup.seed}. {ALL_ENTRIES} gets all entries.", flush=True)
    with on_one_core():
        entries = [entry for extract in MAPS for entry in entries_of(setup, extract, random.Random(setup.seed))]
    with ALL_ENTRIES.open("w") as out:
        csv.writer(out).writerows([[column.name for column in fields(Entry)], *map(astuple, entries)])
    print_worst(entries)
    print_medians(entries)

"""Python beside the C++ API, a batch on the command line, and the search for names."""

import random
import time
from typing import Callable

import chemin
import numpy as np

from .harness import CHEMIN, Setup, report, run
from .wide.fronts import in_cpp
from .wide.jobs import Call, Job


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(setup: Setup) -> None:
    roads = chemin.build(setup.map("porto.osm.pbf"), setup.scratch / "porto.chemin")
    dice = np.random.default_rng(1)
    for service, count, work in (("table", 1000, "a 1,000 × 1,000 table"), ("batch", 100_000, "a batch of 100,000")):
        places = dice.uniform((-8.70, 41.08), (-8.50, 41.28), (2 * count, 2))
        calls = [Call([(lon, lat) for lon, lat in places.tolist()])] * 2
        with in_cpp(roads.path) as cpp:
            theirs = min(cpp.seconds(Job(work, service, "car", True, "", calls, []))[1] for _ in range(3))
        ours = min(seconds_of(lambda: getattr(roads, service)(places[:count], places[count:])) for _ in range(3))
        report(f"{work} in Python, Porto", "ms", 1000 * ours, "C++ API", 1000 * theirs, 0.83)
    pairs = setup.scratch / "pairs.csv"
    rows = "".join(f"{a:.6f},{b:.6f},{c:.6f},{d:.6f}\n" for a, b, c, d in places.reshape(-1, 4))
    with pairs.open("w") as out:
        out.writelines(["from_lon,from_lat,to_lon,to_lat\n", *[rows] * 10])
    done = run(CHEMIN, "batch", roads.path, pairs)
    report("`chemin batch` of a million rows", "s", done.seconds)
    report("its peak memory, with the mapped file", "MB", done.peak_megabytes)


def search(setup: Setup) -> None:
    """Each name is typed letter by letter, and once with a wrong letter."""
    path = setup.scratch / "malta.chemin"
    roads = chemin.build(setup.map("malta.osm.pbf"), path)
    dice = random.Random(1)
    names = [place.name for kind in ("street", "town", "village", "restaurant") for place in
             roads.search(kind=kind, limit=100_000)]
    texts = []
    for name in dice.sample(names, 300):
        wrong = dice.randrange(len(name))
        texts += [name[:end] for end in range(1, len(name) + 1)] + [name[:wrong] + "x" + name[wrong + 1:]]
    times = [1000 * min(seconds_of(lambda: roads.search(text, near=(14.5, 35.9))) for _ in range(3)) for text in texts]
    report("a search for a name on Malta, mean", "ms", sum(times) / len(times))
    report(f"the slowest of {len(times):,}", "ms", max(times), "at most", 5, 1)
    sections = run(CHEMIN, "info", path, "--json").json()["sections"]
    added = sum(section["bytes"] for section in sections if section["name"].startswith("/gazetteer"))
    report("what the names add to that map", "%", 100 * added / (path.stat().st_size - added), "at most", 10, 1)

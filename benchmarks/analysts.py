"""Python beside the C++ API, and a batch on the command line."""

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

"""What inputs past the stated limits cost to refuse, and what ten times the usual size costs."""

import itertools
import json
import random
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

from .harness import CHEMIN, Run, Setup, places_on_side_streets, report, run
from .travellers import open_square

CAPPED = ("timeout", 30, "prlimit", f"--data={4 << 30}", CHEMIN)
# What the refusal must say, and the command.
Refusal = tuple[str, list[object]]


def written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def grids_past_limits(setup: Setup) -> Iterator[Refusal]:
    yield "20000", ["agents", *open_square(setup, 300, 20_001)]
    yield "400000000", ["agents", *open_square(setup, 1200, 20_000)]
    yield "200000", ["crowd", *open_square(setup, 1000, 200_001)]


def assignments_past_limits(setup: Setup, town: Path) -> Iterator[Refusal]:
    network, trips = setup.scratch / "net.tntp", setup.scratch / "trips.tntp"
    head = "<NUMBER OF ZONES> 4500\n<NUMBER OF NODES> 4500\n<NUMBER OF LINKS> {}\n<END OF METADATA>\n"
    link, row = "1 2 9 1 1 0.15 4 0 0 1 ;\n", "".join(f"{zone}:1;" for zone in range(1, 4501))
    trips.write_text("<END OF METADATA>\n" + "".join(f"Origin {zone}\n{row}\n" for zone in range(1, 4501)))
    yield "5000000", ["assign", written(network, head.format(5_000_001) + link * 5_000_001), trips]
    ring = "".join(f"{zone} {zone % 4500 + 1} 9 1 1 0.15 4 0 0 1 ;\n" for zone in range(1, 4501))
    yield "20000000", ["assign", written(network, head.format(4500) + ring), trips]
    rows = (f"-20.0254,44.9997,{-20 + pair / 1e8:.8f},45\n" for pair in range(1_000_001))
    yield "1000000", ["assign", town, written(trips, "from_lon,from_lat,to_lon,to_lat\n" + "".join(rows))]


def fleets_past_limits(setup: Setup, town: Path) -> Iterator[Refusal]:
    def problem(jobs: int, vehicles: int, **keys: object) -> list[object]:
        day = {"jobs": [{"id": i, "location": [-20 + i / 1e6, 45]} for i in range(jobs)],
               "vehicles": [{"id": i, "start": [-20, 45]} | keys for i in range(vehicles)]}
        return ["fleet", written(setup.scratch / "problem.json", json.dumps(day)), "--map", town]

    yield "50000", problem(50_001, 1)
    yield "20000", problem(1, 20_001)
    yield "64", problem(1, 1, capacity=[1] * 65)
    yield "32", problem(1, 1, breaks=[{"id": i} for i in range(33)])


def imports_past_limits(setup: Setup) -> Iterator[Refusal]:
    def bomb(path: Path, name: str) -> Path:
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed, packed.open(name, "w") as file:
            file.writelines(itertools.repeat(b" " * 10**6, 600))
        return path

    town: list[object] = ["import", "data/demo-town.osm", "-o", setup.scratch / "refused.chemin"]
    feed = shutil.copytree(Path("data/demo-gtfs"), setup.scratch / "feed")
    packed = Path(shutil.make_archive(str(feed), "zip", feed))
    yield "unpack", [*town, "--gtfs", bomb(packed, "transfers.txt")]
    every_second = (f"1-out,0:00:{second:02},24:00:00,1\n" for second in list(range(60)) * 100)
    (feed / "frequencies.txt").write_text("trip_id,start_time,end_time,headway_secs\n" + "".join(every_second))
    yield "400000000", [*town, "--gtfs", feed]
    yield "500", [*town, "--elevation", bomb(setup.scratch / "N45W020.hgt.zip", "N45W020.hgt")]


def refusals(setup: Setup) -> None:
    town = setup.scratch / "town.chemin"
    run(CHEMIN, "import", "data/demo-town.osm", "-o", town)
    runs = []
    for limit, command in itertools.chain(
        grids_past_limits(setup), assignments_past_limits(setup, town), fleets_past_limits(setup, town),
        imports_past_limits(setup), [("30", ["search", town, " ".join(map(str, range(31)))])],
    ):
        runs.append(run(*CAPPED, *command, status=1))
        assert limit in runs[-1].errors + runs[-1].output, f"{command[0]} does not name its limit: {runs[-1].errors}"
    report(f"the slowest refusal of {len(runs)} inputs past their limits", "s", max(one.seconds for one in runs))
    report("the largest", "MB", max(one.peak_megabytes for one in runs))


def report_growth(work: str, usual: Run, tenfold: Run) -> None:
    report(work, "s", tenfold.seconds, "a tenth of it", usual.seconds)
    report("its peak memory", "MB", tenfold.peak_megabytes, "a tenth of it", usual.peak_megabytes)


def growth(setup: Setup) -> None:
    porto, rows, result = (setup.scratch / name for name in ("porto.chemin", "rows.csv", "result.csv"))
    run(CHEMIN, "import", setup.map("porto.osm.pbf"), "--metric", "fastest", "-o", porto)
    places = [f"{lon},{lat}" for lon, lat in places_on_side_streets(setup.map("porto.osm.pbf"))]
    dice = random.Random(1)

    def feeds(times: int) -> Run:
        copies = [shutil.copy(setup.shared / "transit/milan.zip", setup.scratch / f"{i}.zip") for i in range(times)]
        return run(CHEMIN, "import", "data/demo-town.osm", "-o", setup.scratch / "feeds.chemin", "--gtfs", *copies)

    def fleet(times: int) -> Run:
        rows.write_text("\n".join(["lon,lat", *dice.sample(places, 1000 * times)]))
        return run(CHEMIN, "fleet", "--map", porto, "--stops", rows, "--vehicles", 30 * times, "--capacity", 40,
                   "--depot", "-8.61,41.18", "--iterations", 1000 * times, "-o", result)

    def nearest(times: int) -> Run:
        rows.write_text("\n".join(["lon,lat", *dice.sample(places, 2000 * times)]))
        return run(CHEMIN, "table", porto, rows, "--nearest", 3)

    def agents(times: int) -> Run:
        square = open_square(setup, round(100 * times**0.5), 1000 * times)
        return run(CHEMIN, "agents", *square, "--iterations", 1, "-o", result)

    def assignment(times: int) -> Run:
        pairs = (f"{dice.choice(places)},{dice.choice(places)},{10 / times}" for _ in range(10_000 * times))
        rows.write_text("\n".join(["from_lon,from_lat,to_lon,to_lat,trips", *pairs]))
        return run(CHEMIN, "assign", porto, rows, "-o", result)

    for work, measure in (("import of ten copies of Milan's timetable", feeds),
                          ("10,000 stops on Porto: the table, and as many iterations", fleet),
                          ("the 3 nearest of each of 20,000 places on Porto", nearest),
                          ("a first plan for 10,000 agents, with ten cells to each", agents),
                          ("100,000 trips on Porto in as many pairs", assignment)):
        report_growth(work, measure(1), measure(10))


def limits(setup: Setup) -> None:
    refusals(setup)
    growth(setup)

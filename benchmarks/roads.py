"""Three cities and a synthetic region of 16 Portos, beside OSRM."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from .harness import CHEMIN, Setup, compare, report, run
from .server import avoided_polygons, cache, patches, tiles, update_seconds


@dataclass
class Prepared:
    path: Path
    seconds: float
    peak_megabytes: float
    disk_megabytes: float


def prepare_chemin(setup: Setup, extract: Path, metrics: str) -> Prepared:
    path = setup.scratch / "roads.chemin"
    done = run(CHEMIN, "import", extract, "-o", path, "--metric", metrics)
    return Prepared(path, done.seconds, done.peak_megabytes, path.stat().st_size / 1e6)


def prepare_osrm(setup: Setup, extract: Path) -> Prepared | None:
    if not setup.osrm:
        return None
    folder = setup.scratch / extract.name.split(".")[0]
    folder.mkdir()
    copy, path = shutil.copy(extract, folder / "roads.osm.pbf"), folder / "roads.osrm"
    stages = [run(setup.osrm / "osrm-extract", "-p", setup.osrm_profile, copy), run(setup.osrm / "osrm-contract", path)]
    disk = sum(file.stat().st_size for file in folder.glob("roads.osrm*")) / 1e6
    return Prepared(path, sum(stage.seconds for stage in stages), max(stage.peak_megabytes for stage in stages), disk)


def serving(setup: Setup) -> None:
    for name in ("Porto", "Milan", "Malta"):
        extract = setup.map(f"{name.lower()}.osm.pbf")
        ours, theirs = prepare_chemin(setup, extract, "fastest,shortest,cheapest"), prepare_osrm(setup, extract)
        load = [setup.tool("load.py"), extract, "--map"]
        figures = run(*load, ours.path).json()
        peer = run(*load, theirs.path, "--serve", setup.osrm_server()).json() if theirs else {}
        for key, work in (("bare", "bare route"), ("line", "route with its line"), ("steps", "route with steps"),
                          ("table", "1,000 × 1,000 table")):
            report(f"{name}, {work}", "µs", figures[key]["cpu_us"], "OSRM", peer.get(key, {}).get("cpu_us"), 10)


def searches(map_file: Path) -> None:
    for work, algorithm, aim, flags in (
        ("`ch`, Porto", "ch", 150, ""),
        ("`alt`, Porto", "alt", 20, ""),
        ("`auto` with `exclude=toll`", "auto", 20, "--exclude toll"),
        ("`auto`, cheapest with `hour_price=20`", "auto", 20, "--metric cheapest --hour-price 20"),
    ):
        plain, fast = compare(map_file, f"dijkstra,{algorithm}", "--queries", 300, *flags.split())["algorithms"]
        report(work, "µs", fast["mean_us"], "`dijkstra`", plain["mean_us"], aim)
    boost, own = compare(map_file, "boost-dijkstra,dijkstra", "--queries", 200)["algorithms"]
    report("`dijkstra`, Porto", "µs", own["mean_us"], "Boost.Graph", boost["mean_us"], 1)


def porto(setup: Setup) -> None:
    extract = setup.map("porto.osm.pbf")
    theirs = prepare_osrm(setup, extract)
    seconds = theirs.seconds if theirs else None
    report("import of Porto, `fastest`", "s", prepare_chemin(setup, extract, "fastest").seconds, "OSRM", seconds, 4)
    ours = prepare_chemin(setup, extract, "fastest,shortest,cheapest")
    report("import of Porto, all three metrics", "s", ours.seconds, "OSRM, one metric,", seconds, 1)
    first, *later = update_seconds(setup, extract, ours.path)
    report("traffic on 10% of Porto, three metrics: first update", "s", first, "OSRM's import", seconds, 50)
    report("later updates", "s", max(later), "OSRM's import", seconds, 50)
    searches(ours.path)
    avoided_polygons(ours.path)
    cache(ours.path)


def region(setup: Setup) -> None:
    extract = setup.scratch / "region.osm.pbf"
    run(setup.tool("make_region.py"), setup.map("porto.osm.pbf"), 4, extract)
    one = prepare_chemin(setup, setup.map("porto.osm.pbf"), "fastest")
    ours, theirs = prepare_chemin(setup, extract, "fastest"), prepare_osrm(setup, extract)
    report("import of 16 Portos, `fastest`", "s", ours.seconds, "OSRM", theirs.seconds if theirs else None, 4)
    report("its peak memory", "MB", ours.peak_megabytes, "OSRM", theirs.peak_megabytes if theirs else None, 2)
    report("the same", "MB", ours.peak_megabytes, "at most", 600, 1)
    report("its size on disk", "MB", ours.disk_megabytes, "OSRM", theirs.disk_megabytes if theirs else None, 2.5)
    report("its time over that of one Porto", "×", ours.seconds / one.seconds, "at most", 22, 1)
    report("its peak memory over that of one Porto", "×", ours.peak_megabytes / one.peak_megabytes, "at most", 16, 1)
    report("`ch`, 16 Portos", "µs", compare(ours.path, "ch", "--queries", 50_000)["algorithms"][0]["mean_us"])
    first, *later = update_seconds(setup, extract, ours.path)
    report("traffic on 10% of 16 Portos, one metric: first update", "s", first)
    report("later updates", "s", max(later))
    patches(setup, extract, ours.path)
    tiles(ours.path)

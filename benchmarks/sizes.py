"""What maps take on disk, and what their import and their server take of memory."""

import subprocess
import time
from pathlib import Path

from .harness import CHEMIN, Setup, compare, report, run
from .roads import Prepared, prepare_chemin, prepare_osrm


def import_profiles(setup: Setup, profiles: str) -> Prepared:
    path = setup.scratch / "profiles.chemin"
    done = run(CHEMIN, "import", setup.map("porto.osm.pbf"), "-o", path, "--profile", profiles)
    return Prepared(path, done.seconds, done.peak_megabytes, path.stat().st_size / 1e6)


def own_megabytes_under_load(setup: Setup, map_file: Path, *flags: str) -> float:
    """The most that the server holds beside its mapped files, sampled fifty times a second while load.py runs."""
    command = [str(setup.tool("load.py")), str(setup.map("porto.osm.pbf")), "--map", str(map_file), *flags]
    most = 0
    with subprocess.Popen(["python3", "-B", *command], stdout=subprocess.DEVNULL) as load:
        while load.poll() is None:
            time.sleep(0.02)
            try:
                for child in Path(f"/proc/{load.pid}/task/{load.pid}/children").read_text().split():
                    status = Path(f"/proc/{child}/status").read_text()
                    if status.split()[1] in ("chemin", "osrm-routed"):
                        most = max(most, int(status.split("RssAnon:")[1].split()[0]))
            except (OSError, IndexError):
                continue  # The process has just ended.
    assert load.returncode == 0 and most > 0, "load.py has failed"
    return most * 1024 / 1e6


def sizes(setup: Setup) -> None:
    extract = setup.map("porto.osm.pbf")
    one, theirs = prepare_chemin(setup, extract, "fastest"), prepare_osrm(setup, extract)
    report("Porto on disk, `car`, one metric", "MB", one.disk_megabytes, "at most", 30, 1)
    if theirs:
        report("the same", "MB", one.disk_megabytes, "OSRM", theirs.disk_megabytes)
    four, car = import_profiles(setup, "car,truck,bike,foot"), import_profiles(setup, "car")
    report("three metrics", "MB", car.disk_megabytes, "at most", 65, 1)
    report("`car,truck,bike,foot`", "MB", four.disk_megabytes, "at most", 250, 1)
    report("the time to import those four, over that of `car`", "×", four.seconds / car.seconds, "at most", 6, 1)
    own = own_megabytes_under_load(setup, car.path)
    report("a Porto server's own memory under load, at its highest", "MB", own, "at most", 60, 1)
    if theirs:
        peer = own_megabytes_under_load(setup, theirs.path, "--serve", setup.osrm_server())
        report("the same", "MB", own, "OSRM", peer)


def country(setup: Setup) -> None:
    extract = setup.scratch / "country.osm.pbf"
    run(setup.tool("make_region.py"), setup.map("porto.osm.pbf"), 12, extract)
    ours = prepare_chemin(setup, extract, "fastest")
    report("import of 144 Portos, `fastest`", "s", ours.seconds)
    report("its peak memory", "MB", ours.peak_megabytes, "at most", 3000, 1)
    report("its size on disk", "MB", ours.disk_megabytes)
    report("`ch`, 144 Portos", "µs", compare(ours.path, "ch", "--queries", 50_000)["algorithms"][0]["mean_us"])

"""How far durations are from those of Porto's taxis, by default and after learning."""

from pathlib import Path

from .harness import CHEMIN, Setup, run
from .roads import prepare_osrm


def true_times(setup: Setup) -> None:
    extract, trips = setup.map("porto.osm.pbf"), setup.shared / "trips"

    def report(name: str, map_file: Path, *flags: str, learning: str = " |") -> None:
        found = run(setup.tool("check_times.py"), map_file, trips / "porto-check.csv.gz", *flags).json()
        ratios = " | ".join(f"{ratio:.2f}" for ratio in (found["ratio"], *found["ratio_by_length"].values()))
        print(f"| {name} | {found['error']:.1%} | {ratios} | {learning} |", flush=True)

    print("\n| map | error | ratio | under 3 km | 3 to 8 km | over 8 km | learning | file |")
    print("| --- |" + " ---: |" * 7)
    if setup.osrm:
        peer = prepare_osrm(setup, extract)
        assert peer
        report("OSRM", peer.path, "--serve", setup.osrm_server())
    default, learnt, speeds = (setup.scratch / name for name in ("default", "learnt", "speeds"))
    run(CHEMIN, "import", extract, "-o", default)
    report("default", default)
    report("default, with the time", default, "--timed")
    for logs in (["traces"], ["trips"], ["traces", "trips"]):
        done = run(CHEMIN, "learn", default, *(trips / f"porto-{log}.csv.gz" for log in logs), "-o", speeds)
        run(CHEMIN, "import", extract, "--speeds", speeds, "-o", learnt)
        cost = f"{done.seconds:.0f} s, {done.peak_megabytes:.0f} MB | {speeds.stat().st_size / 1e6:.1f} MB"
        report(f"learnt from {' and '.join(logs)}, with the time", learnt, "--timed", learning=cost)

"""Agents against lacam3, crowds, and traffic assignment against tap-b."""

import csv
import random
import re
from pathlib import Path

import chemin

from .harness import CHEMIN, Setup, places_on_side_streets, report, run

AGENTS = {"random-32-32-20": 400, "room-64-64-8": 500, "den520d": 1000, "warehouse-20-40-10-2-2": 1000}
# The factor of distance is that of each network's published flows.
NETWORKS = {"Chicago-Sketch/ChicagoSketch": 0.04, "Barcelona/Barcelona": 0, "Winnipeg/Winnipeg": 0}


def scenario(setup: Setup, name: str) -> tuple[Path, Path]:
    return setup.shared / f"agents/{name}.map", setup.shared / f"agents/{name}.scen"


def report_factor(work: str, ours: float, peer: str = "", theirs: float | None = None) -> None:
    verdict = "" if theirs is None else f"{peer} {theirs:.3f} | | {'no more' if ours <= theirs else '**missed**'}"
    print(f"| {work} | {ours:.3f} | {verdict or '| |'} |", flush=True)


def agents(setup: Setup) -> None:
    result = setup.scratch / "result"
    for name, count in AGENTS.items():
        grid, tasks = scenario(setup, name)
        run(CHEMIN, "agents", grid, tasks, "--count", count, "-o", result)
        ours = float(run(setup.tool("check_agents.py"), grid, tasks, count, result).output.split()[-1])
        theirs = None
        if setup.lacam:
            run(setup.lacam, "-m", grid, "-i", tasks, "-N", count, "-t", 10, "-o", result)
            values = dict(re.findall(r"^(soc|soc_lb)=(\d+)", result.read_text(), re.MULTILINE))
            theirs = int(values["soc"]) / int(values["soc_lb"])
        report_factor(f"{count:,} agents on `{name}`, cost over the bound", ours, "lacam3", theirs)


def open_square(setup: Setup, side: int, count: int, goal: int | None = None) -> tuple[Path, Path]:
    """A grid without walls, and tasks between seeded cells, or from those to one goal."""
    grid, tasks = setup.scratch / "square.map", setup.scratch / "square.scen"
    grid.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + ("." * side + "\n") * side)
    dice = random.Random(1)
    starts = dice.sample(range(side * side), count)
    goals = dice.sample(range(side * side), count) if goal is None else [goal] * count
    tasks.write_text("".join(f"0 square {side} {side} {start % side} {start // side} {end % side} {end // side} 0\n"
                             for start, end in zip(starts, goals)))
    return grid, tasks


def one_goal(setup: Setup, count: int) -> tuple[float, float, int]:
    """Of a crowd on an open square, four cells to each: the real seconds, the simulated ones, and the rows."""
    side, tracks = round((4 * count) ** 0.5), setup.scratch / "tracks.csv"
    grid, tasks = open_square(setup, side, count, side // 2 * (side + 1))
    seconds = run(CHEMIN, "crowd", grid, tasks, "-o", tracks).seconds
    simulated = float(run("tail", "-n", 1, tracks).output.split(",")[1])
    return seconds, simulated, int(run("wc", "-l", tracks).output.split()[0])


def crowds(setup: Setup) -> None:
    tracks = setup.scratch / "tracks.csv"
    for name, count, most in (("den520d", 1000, 1.25), ("room-64-64-8", 300, None)):
        grid, tasks = scenario(setup, name)
        run(CHEMIN, "crowd", grid, tasks, "--count", count, "-o", tracks)
        ours = float(run(setup.tool("check_crowd.py"), grid, tasks, count, tracks).output.split()[-1])
        report_factor(f"a crowd of {count:,} on `{name}`, time over that of each alone", ours, "at most", most)
    spread, straight = (
        max(map(len, chemin.crowd("data/demo-hall.map", "data/demo-hall.scen", shortest_paths=flag).tracks))
        for flag in (False, True)
    )
    report(
        "100 leave a hall by two doors, simulated time", "s", (spread - 1) / 4, "shortest paths", (straight - 1) / 4, 1
    )
    few, many = one_goal(setup, 1000), one_goal(setup, 10_000)
    report("10,000 walk to one goal", "s", many[0], "real time", many[1], 1)
    report("a step of one of them", "µs", 1e6 * many[0] / many[2], "of one of 1,000", 1e6 * few[0] / few[2])


def tap_b_seconds(setup: Setup, network: Path, trips: Path, distance_factor: float) -> float:
    """It takes the factor from the head of the network's file."""
    (setup.scratch / "net").write_text(f"<DISTANCE FACTOR> {distance_factor}\n" + network.read_text())
    (setup.scratch / "trips").write_text(trips.read_text())
    settings = setup.scratch / "settings"
    settings.write_text(
        f"<NETWORK FILE> net\n<TRIPS FILE> trips\n<FILE PATH> {setup.scratch}/\n<CONVERGENCE GAP> 1e-8\n"
        f"<FLOWS FILE> {setup.scratch}/their_flows\n<NUMBER OF THREADS> 2\n"
    )
    return min(run("env", "-C", setup.scratch, setup.tap_b, settings).seconds for _ in range(3))


def assignment(setup: Setup) -> None:
    flows = setup.scratch / "flows.csv"
    for name, factor in NETWORKS.items() if setup.tntp else ():
        network, trips, published = (Path(f"{setup.tntp}/{name}_{kind}.tntp") for kind in ("net", "trips", "flow"))
        ours = min(
            run(CHEMIN, "assign", network, trips, "--gap", 1e-8, "--distance-factor", factor, "-o", flows).seconds
            for _ in range(3)
        )
        gap = run(setup.tool("check_flows.py"), network, trips, flows, "--distance-factor", factor).output.split()[-1]
        # Where a link's cost does not depend on its flow, many flows are in equilibrium.
        is_unique = [float(line.split()[4]) * float(line.split()[5]) > 0
                     for line in network.read_text().splitlines() if re.match(r"\s*\d", line)]
        best = [float(line.split()[2]) for line in published.read_text().splitlines() if re.match(r"\s*\d", line)]
        found = [float(row["flow"]) for row in csv.DictReader(flows.read_text().splitlines())]
        error = sum(abs(a - b) for a, b, counts in zip(found, best, is_unique, strict=True) if counts) / sum(best)
        theirs = tap_b_seconds(setup, network, trips, factor) if setup.tap_b else None
        report(f"{name.split('/')[0]} to a gap of {gap}; flows within {error:.0e} of the published", "s", ours, "tap-b",
               theirs, 1.5)

    porto, trips = setup.scratch / "porto.chemin", setup.scratch / "trips.csv"
    run(CHEMIN, "import", setup.map("porto.osm.pbf"), "--metric", "fastest", "-o", porto)
    places = [f"{lon},{lat}" for lon, lat in places_on_side_streets(setup.map("porto.osm.pbf"))]
    for count in (5, 20):
        dice = random.Random(1)
        rows = (f"{dice.choice(places)},{dice.choice(places)},{count}\n" for _ in range(10_000))
        trips.write_text("from_lon,from_lat,to_lon,to_lat,trips\n" + "".join(rows))
        report(f"10,000 pairs of {count} trips on Porto, to 1e-4", "s", run(CHEMIN, "assign", porto, trips).seconds,
               "at most", 60, 1)

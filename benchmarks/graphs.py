"""New York and Florida, beside RoutingKit."""

import array
import csv
import gzip
import random
import re
from pathlib import Path

from .harness import CHEMIN, Setup, compare, report, run

ROUNDS = 3


def contraction_hierarchies(setup: Setup) -> None:
    for letter, weight in (("t", "time"), ("d", "length")):
        graph = setup.map(f"USA-road-{letter}.NY.gr.gz")
        if setup.routingkit:
            race = run(setup.tool("race_routingkit.py"), graph, setup.routingkit).json()
            query, build = race["query_us"], race["preprocess_s"]
        else:
            map_file = setup.scratch / "graph.chemin"
            run(CHEMIN, "import", graph, "-o", map_file, "--no-preprocess")
            build = {"chemin": run(CHEMIN, "preprocess", map_file, "--algorithm", "ch").seconds}
            query = {"chemin": compare(map_file, "ch", "--queries", 100_000)["algorithms"][0]["mean_us"]}
        report(f"`ch` query, New York by {weight}", "µs", query["chemin"], "RoutingKit", query.get("routingkit"), 2.5)
        report("building that hierarchy", "s", build["chemin"], "RoutingKit", build.get("routingkit"), 3)


def without_coordinates(setup: Setup) -> None:
    """The race gives the graph its weights, so this needs the peer."""
    if not setup.routingkit:
        return
    race = run(setup.tool("race_routingkit.py"), setup.map("florida-topology.gr.xz"), setup.routingkit).json()
    for work, unit, figures, aim in (("`ch` query, Florida without coordinates", "µs", race["query_us"], 2.5),
                                     ("building that hierarchy", "s", race["preprocess_s"], 2)):
        report(work, unit, figures["chemin"], "RoutingKit", figures["routingkit"], aim)


def hub_labels(setup: Setup) -> None:
    graph, map_file = setup.map("USA-road-t.NY.gr.gz"), setup.scratch / "graph.chemin"
    run(CHEMIN, "import", graph, "-o", map_file, "--no-preprocess")
    run(CHEMIN, "preprocess", map_file, "--algorithm", "hub")
    if setup.routingkit:
        query = run(setup.tool("race_routingkit.py"), graph, setup.routingkit, "--algorithm", "hub").json()["query_us"]
    else:
        query = {"chemin": compare(map_file, "hub", "--queries", 100_000)["algorithms"][0]["mean_us"]}
    report("`hub` query, New York by time", "µs", query["chemin"], "RoutingKit's CH", query.get("routingkit"), 25)
    megabytes = float(re.findall(r"([\d.]+) MB of hub labels", run(CHEMIN, "info", map_file).output)[0])
    report("its labels", "MB", megabytes, "at most", 400, 1)


class RoutingKitCch:
    """The peer's own test programs, which also check its distances against Chemin's."""

    def __init__(self, programs: Path, folder: Path, inputs: list[Path], answers: list[dict[str, str]]) -> None:
        self._programs = programs
        self._graph = [folder / name for name in ("first_out", "head", "weight", "order")]
        self._queries = [folder / name for name in ("source", "target", "distance")]
        for path, column, first in zip(self._queries, ("source", "target", "weight"), (1, 1, 0)):
            path.write_bytes(array.array("I", [int(row[column]) - first for row in answers]).tobytes())
        text, places = folder / "unpacked", [folder / "latitude", folder / "longitude"]
        for packed, kind, outputs in zip(inputs, ("graph", "coordinates"), (self._graph[:3], places)):
            text.write_bytes(gzip.decompress(packed.read_bytes()))
            run(programs / f"convert_road_dimacs_{kind}", text, *outputs)
        run(programs / "compute_nested_dissection_order", *self._graph[:2], *places, self._graph[3])

    def measure(self) -> tuple[float, float]:
        """Milliseconds to customize, and microseconds per query."""
        program = self._programs / "test_customizable_contraction_hierarchy_path_query"
        said = run(program, *self._graph, *self._queries).output
        customizing = re.findall(r"Customizing CCH ... done \[(\d+)", said)[0]
        return int(customizing) / 1000, int(re.findall(r"avg dist running time : (\d+)", said)[0]) + 0.5


def customizable_hierarchies(setup: Setup) -> None:
    inputs = [setup.map("USA-road-t.NY.gr.gz"), setup.map("USA-road-d.NY.co.gz")]
    map_file, pairs = setup.scratch / "graph.chemin", setup.scratch / "pairs.csv"
    run(CHEMIN, "import", *inputs, "-o", map_file)
    vertices, dice = run(CHEMIN, "info", map_file, "--json").json()["profiles"][0]["vertices"], random.Random(1)
    rows = (f"{dice.randint(1, vertices)},{dice.randint(1, vertices)}\n" for _ in range(20_000))
    pairs.write_text("source,target\n" + "".join(rows))
    answers = list(csv.DictReader(run(CHEMIN, "batch", map_file, pairs, "--algorithm", "cch").output.splitlines()))
    peer = RoutingKitCch(setup.routingkit, setup.scratch, inputs, answers) if setup.routingkit else None
    ours, theirs = [], []
    for _ in range(ROUNDS):
        figures = compare(map_file, "cch", "--pairs", pairs, "--threads", 1)
        ours.append((figures["customization_ms"], figures["algorithms"][0]["mean_us"]))
        theirs += [peer.measure()] if peer else []
    rows_and_aims = (("`cch` customization, New York by time", "ms", 2), ("`cch` query", "µs", 1.5))
    for i, (work, unit, aim) in enumerate(rows_and_aims):
        best_of_peer = min((row[i] for row in theirs), default=None)
        report(work, unit, min(row[i] for row in ours), "RoutingKit", best_of_peer, aim)

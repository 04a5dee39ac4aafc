"""Requests with their own prices, sizes, exclusions and factors, on three maps."""

import statistics

from .harness import Setup, marked, run

RUNS = 3
LEAST_ONCE = {"fuel": 30, "consumption": 30, "all prices": 30, "size": 50, "exclude": 10, "avoid": 50, "factors": 4}
MOST = {"repeated": 1.5, "table": 4, "own_mb": 400}


def cell(value: float, is_met: bool) -> str:
    return marked(f"{value:g}", is_met)


def own_weights(setup: Setup) -> None:
    """Each figure is the median of a few runs, since one run times each kind for only a tenth of a second."""
    print("\n| map | kind | `once` | at least | `repeated` | `table` | `wrong` |\n| --- | --- |" + " ---: |" * 5)
    for name in ("Porto", "Malta", "Milan"):
        extract = setup.map(f"{name.lower()}.osm.pbf")
        runs = [run(setup.tool("own_weights.py"), extract).json() for _ in range(RUNS)]
        for kind, least in LEAST_ONCE.items():
            once, repeated, table = (statistics.median(one[kind][key] for one in runs)
                                     for key in ("once", "repeated", "table"))
            wrong = sum(one[kind]["wrong"] for one in runs)
            cells = (name, kind, cell(once, once >= least), str(least), cell(repeated, repeated <= MOST["repeated"]),
                     cell(table, table <= MOST["table"]), cell(wrong, wrong == 0))
            print(f"| {' | '.join(cells)} |", flush=True)
        megabytes = statistics.median(one["own_mb"] for one in runs)
        print(f"| {name} | the server's own memory, MB | {cell(megabytes, megabytes <= MOST['own_mb'])} | | | | |")

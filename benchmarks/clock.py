"""What each service costs with a time or its own prices, as a multiple of its plain cost."""

import math

from .harness import Setup, marked, run

COLUMNS = ("clock", "now", "own, clock")
# The most for a request with a time, and for one that also has prices of its own.
MOST = {"route": (5, 25), "alternatives": (3, 12), "table 200 x 1": (20, 50), "table 1 x 200": (6, 30),
        "table 200 x 200": (15, 40), "table 1,000 x 1,000": (10, 15), "trip of 12": (20, 100)}
MOST_WITH_OWN_PRICES = {"table 200 x 1": 6, "table 1 x 200": 6, "trip of 12": 15}
MOST_MEGABYTES = 400


def cell(value: float | str, most: float) -> str:
    return marked(f"{value}", (math.inf if isinstance(value, str) else value) <= most)


def clock(setup: Setup) -> None:
    print("\n| map | work | plain, ms | `own` | at most | `clock` | `now` | at most | `own, clock` | at most |")
    print("| --- | --- |" + " ---: |" * 8)
    for name in ("Porto", "Malta", "Milan"):
        found = run(setup.tool("breadth.py"), setup.map(f"{name.lower()}.osm.pbf"), "--json").json()
        assert found["wrong"] == 0, "an answer differs from Dijkstra's"
        for work, (timed, own) in MOST.items():
            cells = found["cells"][work]
            spread, now, priced = (cell(cells[column], most) for column, most in zip(COLUMNS, (timed, timed, own)))
            untimed = cell(cells["own"], MOST_WITH_OWN_PRICES.get(work, math.inf)), MOST_WITH_OWN_PRICES.get(work, "")
            row = (name, work, f"{cells['plain']:.3g}", *untimed, spread, now, timed, priced, own)
            print(f"| {' | '.join(map(str, row))} |")
        memory = cell(found["own_mb"], MOST_MEGABYTES)
        print(f"| {name} | the server's own memory, MB | | | | {memory} | | {MOST_MEGABYTES} | | |", flush=True)

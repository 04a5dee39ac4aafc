"""Plans a day with windows in Porto, and drives it by the route service: fleet_day.py MAP PROBLEM SECONDS."""

import json
import sys
from pathlib import Path

import chemin

sys.path.append(str(Path(__file__).parents[1] / "python"))
from fleet_driver import drive  # noqa: E402

roads, problem = chemin.Map(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())
plan = roads.fleet(problem, seconds=float(sys.argv[3]), date="2026-03-04")
error = drive(roads, problem, plan)
print(json.dumps(plan["summary"] | {"error": error}))
assert error <= 0.01 and not plan["unassigned"]

"""Prints the tables of docs/performance.md. With all peers it takes an hour, and 4 GB."""

import argparse
import random
import tempfile
from pathlib import Path

from . import (accuracy, analysts, clock, fleets, graphs, limits, own_weights, places, roads, sizes, stress, transit,
               travellers, true_times, wide)
from .harness import Setup, print_header

PARTS = {
    "ch": graphs.contraction_hierarchies,
    "cch": graphs.customizable_hierarchies,
    "hub": graphs.hub_labels,
    "florida": graphs.without_coordinates,
    "porto": roads.porto,
    "http": roads.serving,
    "clock": clock.clock,
    "python": analysts.python,
    "search": places.search,
    "fleets": fleets.fleets,
    "transit": transit.transit,
    "agents": travellers.agents,
    "crowds": travellers.crowds,
    "assignment": travellers.assignment,
    "stress": stress.stress,
    "limits": limits.limits,
    "sizes": sizes.sizes,
    "region": roads.region,
    "country": sizes.country,
    # Last, since each starts a table of its own.
    "weights": own_weights.own_weights,
    "accuracy": accuracy.accuracy,
    "times": true_times.true_times,
    "wide": wide.wide,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--routingkit", type=Path, help="the folder of RoutingKit's programs")
    parser.add_argument("--osrm", type=Path, help="the folder of osrm-extract, osrm-contract and osrm-routed")
    parser.add_argument("--osrm-profile", type=Path, help="default: ../profiles/car.lua from that folder")
    parser.add_argument("--vroom", type=Path, help="VROOM's program")
    parser.add_argument("--lacam", type=Path, help="the program of lacam3")
    parser.add_argument("--tap-b", type=Path, help="the program of tap-b")
    parser.add_argument("--tntp", type=Path, help="the folder of Transportation Networks for Research")
    parser.add_argument("--ultra", type=Path, help="a program that times ULTRA on Milan: it takes QUERIES and WALKS as "
                        "chemin_journey_timer has them, and prints JSON of raptor_us, trip_based_us and arrivals")
    parser.add_argument("--release", type=Path, help="the build folder of a0d5670, with its Python package")
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="maps and tools; default: %(default)s")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of `wide`; by default a new one")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    args = parser.parse_args()
    profile = args.osrm_profile or (args.osrm and args.osrm / "../profiles/car.lua")
    print_header()
    for part in sorted(args.only, key=list(PARTS).index):
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Setup(args.shared, Path(scratch), args.routingkit, args.osrm, profile, args.vroom,
                              args.lacam, args.tap_b, args.tntp, args.ultra, args.release, args.seed))


main()

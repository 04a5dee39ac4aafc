"""Holds the default and the learnt durations against Porto's taxis: true_times.py SHARED SCRATCH."""

import json
import subprocess
import sys
from pathlib import Path

shared, scratch = map(Path, sys.argv[1:])


def chemin(*words):
    subprocess.run(["build/chemin", *words], check=True, stdout=subprocess.DEVNULL)


def imported(name, *flags):
    chemin("import", shared / "maps/porto.osm.pbf", "--metric", "fastest", "-o", scratch / name, *flags)
    return scratch / name


def learnt(default, *logs):
    chemin("learn", default, *(shared / f"trips/porto-{log}.csv.gz" for log in logs), "-o", scratch / "speeds")
    return imported("learnt", "--speeds", scratch / "speeds")


def check(map_file, flags, most_error, most_bias, most_bias_by_length):
    command = [shared / "tools/check_times.py", map_file, shared / "trips/porto-check.csv.gz", *flags]
    found = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    print(map_file.name, *flags, found)
    assert found["routed"] == found["trips"] and found["error"] <= most_error
    assert round(abs(found["ratio"] - 1), 2) <= most_bias
    assert all(round(abs(ratio - 1), 2) <= most_bias_by_length for ratio in found["ratio_by_length"].values())


default = imported("default")
check(default, [], 0.255, 0.1, 0.15)
check(default, ["--timed"], 0.235, 0.08, 0.15)
check(learnt(default, "traces", "trips"), ["--timed"], 0.185, 0.04, 0.08)

"""Runs a job through each front. Each gives the processor seconds for a unit of work, or None without the service."""

import ctypes
import json
import resource
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import chemin
import numpy as np

from ..harness import CHEMIN
from ..server import Server
from .jobs import Call, Job, Point

Front = Callable[[Job], float | None]


def seconds_per_unit(job: Job, ask: Callable[[Call], object], clock: Callable[[], float]) -> float:
    ask(job.calls[0])
    start = clock()
    for call in job.calls[1:]:
        ask(call)
    return (clock() - start) / sum(job.units)


def sides(call: Call) -> tuple[list[Point], list[Point]]:
    rows = call.rows or len(call.places) // 2
    return call.places[:rows], call.places[rows:]


def over_http(server: Server) -> Front:
    """The server's time. It has no batches and no assignment."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(server.pid, ctypes.byref(clock))

    def ask(job: Job, call: Call) -> bytes:
        options = call.options
        if job.service == "tile":
            return server.ask(f"/tiles/{options['zoom']}/{options['x']}/{options['y']}.mvt?profile={job.profile}")
        if job.service == "fleet":
            return server.ask(f"/fleet/v1?iterations={options['iterations']}", "POST", options["problem"].encode())
        if job.service == "search":
            return server.ask("/search/v1", "POST", json.dumps(options).encode())
        body = options | {"coordinates": call.places}
        if job.service == "table":
            indexes = list(range(len(call.places)))
            body |= {"sources": indexes[:call.rows], "destinations": indexes[call.rows:],
                     "annotations": "duration,distance,price"}
        elif job.service in ("route", "trip", "match"):
            body["overview"] = "full"
        return server.ask(f"/{job.service}/v1/{job.profile}", "POST", json.dumps(body).encode())

    return lambda job: None if job.service in ("batch", "assign") else seconds_per_unit(
        job, lambda call: ask(job, call), lambda: time.clock_gettime(clock.value))


def in_python(roads: chemin.Map) -> Front:
    def ask(job: Job, call: Call) -> object:
        options = call.options
        if job.service == "search":
            return roads.search(options["q"])
        if job.service == "fleet":
            return roads.fleet(options["problem"], iterations=options["iterations"])
        places: list[object] = [call.places] if call.places else []
        if job.service in ("table", "batch", "assign"):
            places = [np.array(side) for side in sides(call)]
        method = getattr(roads, "journeys" if job.service == "journey" else job.service)
        return method(*places, profile=job.profile, **options)

    return lambda job: seconds_per_unit(job, lambda call: ask(job, call), time.process_time)


class ApiTimer:
    """The C++ API, in the program of api_timer.cpp."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def seconds(self, job: Job) -> tuple[float, float]:
        """Of the processor and of the wall clock, for all calls but the first."""
        assert self._process.stdin and self._process.stdout
        print(json.dumps(asdict(job)), file=self._process.stdin, flush=True)
        processor, wall = self._process.stdout.readline().split()
        return float(processor), float(wall)

    def __call__(self, job: Job) -> float:
        return self.seconds(job)[0] / sum(job.units)


@contextmanager
def in_cpp(map_file: Path) -> Iterator[ApiTimer]:
    with subprocess.Popen(["build/library/chemin_api_timer", map_file], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        yield ApiTimer(process)


class CommandLine:
    """A whole process for one call, with all that it derives from the map first, but without the map's checksums."""

    def __init__(self, map_file: Path, folder: Path) -> None:
        self._map, self._folder = map_file, folder

    def __call__(self, job: Job) -> float | None:
        if job.service == "tile":
            return None
        return self._seconds(job.service, *self._arguments(job, job.calls[1]), "--no-verify") / job.units[0]

    def _arguments(self, job: Job, call: Call) -> list[object]:
        options = call.options
        if job.service == "search":
            return [self._map, options["q"]]
        if job.service == "fleet":
            (problem := self._folder / "problem.json").write_text(options["problem"])
            return [problem, "--map", self._map, "--iterations", options["iterations"]]
        inputs: list[object]
        if job.service in ("route", "journey"):
            inputs = [f"{lon},{lat}" for lon, lat in call.places]
        elif job.service == "table":
            inputs = [self._file("lon,lat", side, f"{i}.csv") for i, side in enumerate(sides(call))]
        elif job.service in ("batch", "assign"):
            inputs = [self._file("from_lon,from_lat,to_lon,to_lat", [a + b for a, b in zip(*sides(call))])]
        else:
            inputs = [self._file("lon,lat", call.places)]
        flags = [f"--{key.replace('_', '-')}={spelled(value)}" for key, value in options.items()]
        return [self._map, *inputs, "--profile", job.profile, *flags]

    def _file(self, header: str, rows: Sequence[tuple[float, ...]], name: str = "rows.csv") -> Path:
        (path := self._folder / name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
        return path

    @staticmethod
    def _seconds(*arguments: object) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([CHEMIN, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert done.returncode == 0 or arguments[0] in ("journey", "route"), done.stderr
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def spelled(value: object) -> str:
    """As a flag takes it."""
    if isinstance(value, dict):
        return ",".join(f"{key}:{factor}" for key, factor in value.items())
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).replace("True", "true")

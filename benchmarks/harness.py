"""Runs programs, and prints figures side by side."""

import json
import math
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CHEMIN = "build/chemin"


@dataclass
class Setup:
    shared: Path
    scratch: Path
    routingkit: Path | None
    osrm: Path | None
    osrm_profile: Path | None
    vroom: Path | None
    lacam: Path | None
    tap_b: Path | None
    tntp: Path | None
    ultra: Path | None
    release: Path | None
    seed: int

    def map(self, name: str) -> Path:
        return self.shared / "maps" / name

    def tool(self, name: str) -> Path:
        return self.shared / "tools" / name

    def osrm_server(self) -> str:
        """The command, as the shared tools take it."""
        return f"{self.osrm}/osrm-routed {{map}} --ip 127.0.0.1 --port {{port}} --max-table-size 1000"


@dataclass
class Run:
    output: str
    errors: str
    seconds: float
    peak_megabytes: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(*command: object, status: int = 0) -> Run:
    """A child's peak memory starts from its parent's, so the small program `time` comes between the two."""
    with tempfile.TemporaryFile("w+") as out, tempfile.NamedTemporaryFile("w+") as kibibytes:
        start = time.monotonic()
        done = subprocess.run(["time", "--quiet", "--format=%M", "--output", kibibytes.name, *map(str, command)],
                              stdout=out, stderr=subprocess.PIPE, text=True,
                              env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
        seconds = time.monotonic() - start
        if done.returncode != status:
            raise SystemExit(f"{command[0]} ended with {done.returncode}: {done.stderr[-500:]}")
        out.seek(0)
        return Run(out.read(), done.stderr, seconds, int(kibibytes.read()) * 1024 / 1e6)


def places_on_side_streets(extract: Path) -> list[list[float]]:
    streets = run("osmium", "tags-filter", extract, "w/highway=residential", "-f", "opl").output
    return [[float(x), float(y)] for x, y in re.findall(r" x(\S+) y(\S+)", streets)]


def tile_at(zoom: int, lon: float, lat: float) -> tuple[int, int]:
    x, y = (lon + 180) / 360, (1 - math.asinh(math.tan(math.radians(lat))) / math.pi) / 2
    return int(x * 2**zoom), int(y * 2**zoom)


def compare(map_file: Path, algorithms: str, *flags: object) -> Any:
    return run(CHEMIN, "compare", map_file, "--algorithm", algorithms, "--json", *flags).json()


def print_header() -> None:
    print("| work | Chemin | against | ratio | aim |\n| --- | ---: | ---: | ---: | --- |")


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"{text}, **missed**"


def spell(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(work: str, unit: str, ours: float, peer: str = "", theirs: float | None = None, aim: float = 0) -> None:
    """Less is better, so the ratio is theirs over ours."""
    if theirs is None:
        print(f"| {work} | {spell(ours)} {unit} | | | |", flush=True)
        return
    verdict = marked(f"{aim:g}", theirs / ours >= aim) if aim else ""
    cells = (work, f"{spell(ours)} {unit}", f"{peer} {spell(theirs)} {unit}", spell(theirs / ours), verdict)
    print(f"| {' | '.join(cells)} |", flush=True)

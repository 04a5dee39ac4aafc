"""Runs programs, and prints figures side by side."""

import json
import os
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
    seconds: float
    peak_megabytes: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(*command: object) -> Run:
    start = time.monotonic()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        process = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        out.seek(0)
        err.seek(0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed: {err.read()[-500:]}")
        return Run(out.read(), seconds, usage.ru_maxrss * 1024 / 1e6)


def compare(map_file: Path, algorithms: str, *flags: object) -> Any:
    return run(CHEMIN, "compare", map_file, "--algorithm", algorithms, "--json", *flags).json()


def print_header() -> None:
    print("| work | Chemin | against | ratio | aim |\n| --- | ---: | ---: | ---: | --- |")


def report(work: str, unit: str, ours: float, peer: str = "", theirs: float | None = None, aim: float = 0) -> None:
    """Less is better, so the ratio is theirs over ours."""

    def spell(value: float) -> str:
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    if theirs is None:
        print(f"| {work} | {spell(ours)} {unit} | | | |", flush=True)
        return
    verdict = f"{aim:g}{'' if theirs / ours >= aim else ', **missed**'}" if aim else ""
    cells = (work, f"{spell(ours)} {unit}", f"{peer} {spell(theirs)} {unit}", spell(theirs / ours), verdict)
    print(f"| {' | '.join(cells)} |", flush=True)

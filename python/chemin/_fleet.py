"""Which vehicle serves which stops."""

import json
import os
from pathlib import Path
from typing import Any, Mapping

from . import _engine
from ._input import as_json
from ._progress import Progress, reporting

Problem = Mapping[str, Any] | str | os.PathLike[str]


def _text_of(problem: Problem) -> bytes:
    if isinstance(problem, Mapping):
        files = {key: Path(value).read_text("utf-8-sig") for key, value in problem.items()
                 if key in ("stops", "vehicles") and isinstance(value, os.PathLike)}
        return as_json(dict(problem) | files).encode()
    is_text = isinstance(problem, str) and ("{" in problem or "\n" in problem)
    return str(problem).encode() if is_text else Path(problem).read_bytes()


def plan(engine: _engine.Engine | None, problem: Problem, options: dict[str, Any], progress: Progress) -> Any:
    with reporting(progress) as report:
        answer = _engine.fleet(engine, _text_of(problem), as_json(options), report)
    return json.loads(answer) if (options["format"] or "json").lower() == "json" else answer.decode()


def fleet(problem: Problem, *, seconds: float | None = None, iterations: int | None = None, seed: int | None = None,
          threads: int | None = None, balance: float | None = None, finish: float | None = None,
          change: float | None = None, check: bool | None = None, format: str | None = None,
          progress: Progress = None) -> Any:
    """VROOM's solution of a problem that has its own matrices. `Map.fleet` finds them on a map.

    The problem is a dict, its JSON or VRPLIB, or the path of a file. A `format` other than JSON comes as text.
    """
    options = {"seconds": seconds, "iterations": iterations, "seed": seed, "threads": threads, "balance": balance,
               "finish": finish, "change": change, "check": check, "format": format}
    return plan(None, problem, options, progress)

"""Which vehicle serves which stops."""

import json
import os
from pathlib import Path
from typing import Any, Mapping

from . import _engine
from ._input import as_json
from ._progress import Progress, reporting
from ._results import Json

Problem = Mapping[str, Any] | str | os.PathLike[str]


def plan(engine: _engine.Engine | None, problem: Problem, options: dict[str, Any], progress: Progress) -> Json:
    if isinstance(problem, Mapping):
        text = as_json(dict(problem)).encode()
    else:
        text = problem.encode() if isinstance(problem, str) and "{" in problem else Path(problem).read_bytes()
    with reporting(progress) as report:
        solution: Json = json.loads(_engine.fleet(engine, text, as_json(options), report))
    return solution


def fleet(problem: Problem, *, seconds: float | None = None, iterations: int | None = None, seed: int | None = None,
          threads: int | None = None, progress: Progress = None) -> Json:
    """VROOM's solution of a problem that has its own matrices. `Map.fleet` finds them on a map.

    The problem is VROOM's: a dict, its JSON, or the path of a file.
    """
    options = {"seconds": seconds, "iterations": iterations, "seed": seed, "threads": threads}
    return plan(None, problem, options, progress)

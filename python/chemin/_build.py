"""Makes map files."""

import os
import warnings
from pathlib import Path
from typing import Any, Iterable, Mapping

from . import _engine
from ._input import as_json
from ._map import Map, PathLike
from ._progress import Progress, reporting


def _paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, (str, os.PathLike)) else [Path(path) for path in paths]


def _names(paths: PathLike | Iterable[PathLike]) -> list[str]:
    return [os.fspath(path) for path in _paths(paths)]


def _words(words: PathLike | Iterable[PathLike]) -> list[str]:
    """A text may list several, with commas."""
    if isinstance(words, str):
        return [word.strip() for word in words.split(",")]
    return _names(words)


def build(inputs: PathLike | Iterable[PathLike], output: PathLike, *, profile: PathLike | Iterable[PathLike] = "car",
          metric: str | Iterable[str] = "fastest,shortest,cheapest", set: Mapping[str, Any] | None = None,
          speeds: PathLike = "", elevation: PathLike | Iterable[PathLike] = (), report: PathLike = "",
          data_version: str = "", preprocess: bool = True, squares: bool = True, hub_labels: bool = False,
          background: bool = True, gtfs: PathLike | Iterable[PathLike] = (), progress: Progress = None) -> Map:
    """Builds a map file from OpenStreetMap extracts, on all cores, and opens it.

    Each keyword means what the flag of `chemin import` does; `set` maps keys such as `turns.u_turn` to their values.
    An old file stays whole if this fails or is stopped.
    """
    overrides = [f"{key}={str(value).lower() if isinstance(value, bool) else value}"
                 for key, value in (set or {}).items()]
    settings = {"profile": _words(profile), "metric": _words(metric), "set": overrides, "speeds": os.fspath(speeds),
                "elevation": _names(elevation), "report": os.fspath(report), "data_version": data_version,
                "preprocess": preprocess, "squares": squares, "hub_labels": hub_labels, "background": background,
                "gtfs": _names(gtfs)}
    with reporting(progress) as tell:
        for warning in _engine.build(_paths(inputs), Path(output), as_json(settings), tell):
            warnings.warn(warning, stacklevel=2)
    return Map(output)


def upgrade(path: PathLike, output: PathLike | None = None, *, progress: Progress = None) -> None:
    """Rewrites a map file of an earlier format in today's, which is smaller: in place, unless there is an `output`."""
    with reporting(progress) as tell:
        _engine.upgrade(Path(path), Path(output or path), tell)

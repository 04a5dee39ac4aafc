"""Many travellers who get in each other's way: agents, crowds and traffic. `svg` names a file for the picture."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._errors import RequestError
from ._input import Floats, as_json
from ._progress import Progress, reporting

PathLike = str | os.PathLike[str]
# A Moving AI .scen file, or rows of the start's x and y and the goal's x and y.
Tasks = PathLike | ArrayLike

_LINK = np.dtype([("from", np.int64), ("to", np.int64), ("flow", float), ("cost", float), ("free_cost", float),
                  ("capacity", float)])


@dataclass(frozen=True)
class AgentPlan:
    paths: list[NDArray[np.int32]]  # For each agent, a row of x and y for each step up to its arrival.
    cost: int  # The sum of the arrivals.
    lower_bound: int  # That sum if each were alone.
    is_optimal: bool  # Proved to be.


@dataclass(frozen=True)
class Crowd:
    tracks: list[Floats]  # For each agent, a row of x and y for each step up to its arrival.
    stuck: list[int]  # The agents who did not arrive.


@dataclass(frozen=True)
class Assignment:
    links: NDArray[Any]  # With the fields from, to, flow, cost, free_cost and capacity, which pandas.DataFrame takes.
    gap: float
    total_cost: float
    unserved: list[int]  # The pairs without a route, whose trips are left out.
    speeds: list[tuple[int, int, float]]  # On roads, for `Map.set_traffic`.


def _tasks_of(tasks: Tasks, count: int | None) -> Path | list[list[int]]:
    if isinstance(tasks, (str, os.PathLike)):
        return Path(tasks)
    given = np.asarray(tasks, float)
    if given.shape[1:] not in ((4,), (2, 2)) or not np.all((np.abs(given) < 2**31) & (given == np.round(given))):
        raise RequestError("Tasks must be rows of four whole numbers: x and y of the start and of the goal")
    if count is not None and not 0 < count <= len(given):
        raise RequestError(f"There are {len(given)} tasks, not {count}")
    rows: list[list[int]] = given.reshape(-1, 4)[:count].astype(int).tolist()
    return rows


def check_picture(svg: PathLike | None, *inputs: Any) -> None:
    """Raises if the picture would overwrite a map, or one of those `inputs` that are files."""
    if svg is not None:
        _engine.check_picture(Path(svg), [Path(one) for one in inputs if isinstance(one, (str, os.PathLike))])


def _save(picture: str, svg: PathLike | None) -> None:
    if svg is not None:
        _engine.write_text(Path(svg), picture)


def agents(grid: PathLike, tasks: Tasks, *, count: int | None = None, seconds: float | None = None,
           iterations: int | None = None, seed: int = 1, threads: int | None = None, svg: PathLike | None = None,
           progress: Progress = None) -> AgentPlan:
    """Paths on a Moving AI grid on which no two agents collide. It takes 10 s, unless it proves a plan to be best."""
    check_picture(svg, grid, tasks)
    options = as_json({"seconds": seconds, "iterations": iterations, "seed": seed, "threads": threads})
    with reporting(progress) as report:
        paths, cost, lower_bound, is_optimal, picture = _engine.agents(
            Path(grid), _tasks_of(tasks, count), count, options, svg is not None, report)
    _save(picture, svg)
    return AgentPlan([np.frombuffer(path, np.int32).reshape(-1, 2) for path in paths], cost, lower_bound, is_optimal)


def crowd(grid: PathLike, tasks: Tasks, *, count: int | None = None, radius: float = 0.3, speed: float = 1.3,
          step: float = 0.25, shortest_paths: bool = False, svg: PathLike | None = None,
          progress: Progress = None) -> Crowd:
    """The tracks of discs that walk to their goals on a Moving AI grid, in cells and seconds."""
    check_picture(svg, grid, tasks)
    options = as_json({"radius": radius, "speed": speed, "step": step, "shortest_paths": shortest_paths})
    with reporting(progress) as report:
        tracks, stuck, picture = _engine.crowd(
            Path(grid), _tasks_of(tasks, count), count, options, svg is not None, report)
    _save(picture, svg)
    return Crowd([np.frombuffer(track).reshape(-1, 2) for track in tracks], stuck)


def assignment_of(found: "_engine._Assigned", svg: PathLike | None) -> Assignment:
    links, gap, total_cost, unserved, speeds, picture = found
    _save(picture, svg)
    return Assignment(np.frombuffer(links, _LINK), gap, total_cost, unserved, speeds)


def assign(network: PathLike, trips: PathLike, *, gap: float = 1e-6, distance_factor: float = 0,
           toll_factor: float = 0, svg: PathLike | None = None, nodes: PathLike | None = None,
           progress: Progress = None) -> Assignment:
    """The flows on a TNTP network at which no driver gains by another route. `Map.assign` finds them on roads."""
    check_picture(svg, network, trips, nodes)
    options = as_json({"gap": gap, "distance_factor": distance_factor, "toll_factor": toll_factor,
                       "nodes": nodes and os.fspath(nodes)})
    with reporting(progress) as report:
        return assignment_of(_engine.assign_zones(Path(network), Path(trips), options, svg is not None, report), svg)

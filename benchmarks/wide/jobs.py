"""What the wide benchmark asks of a map: each service, small and large, and how much work each job is."""

import json
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import chemin
import numpy as np

from ..harness import tile_at

Point = tuple[float, float]
Options = dict[str, Any]
METRES_PER_DEGREE = 111_195


@dataclass
class Call:
    """A batch or an assignment has its origins first. A table may have `rows` sources first, and else is square."""

    places: list[Point]
    options: Options = field(default_factory=dict)
    rows: int = 0


@dataclass
class Job:
    """The first of the calls only warms up. `units` has the work of each of the others."""

    work: str
    service: str
    profile: str
    is_large: bool
    unit: str
    calls: list[Call]
    units: list[float]


class Jobs:
    """Of one vehicle on one map."""

    def __init__(self, roads: chemin.Map, profile: str, streets: list[Point], day: str, dice: random.Random) -> None:
        self._roads, self._profile, self._day, self._dice = roads, profile, day, dice
        self._places = self._joined(dice.sample(streets, min(len(streets), 4000)))
        self._vertices = next(one["vertices"] for one in roads.info()["profiles"] if one["name"] == profile)

    def of_size(self, is_large: bool) -> Iterator[Job]:
        def job(work: str, service: str, unit: str, count: int, make: Callable[[], tuple[Call, float]]) -> Job:
            calls, units = zip(*(make() for _ in range(count + 1)))
            return Job(work, service, self._profile, is_large, unit, list(calls), list(units[1:]))

        def sized(small: int, large: int) -> int:
            return large if is_large else small

        def route(**options: object) -> tuple[Call, float]:
            ends = self._pair(is_large)
            return Call(ends, options), len(self._line(ends)) if is_large else 1

        def table(rows: int, columns: int, **options: object) -> tuple[Call, float]:
            return Call(self._some(rows + columns), options, rows), rows + columns

        per_route, side, few = "point of its line" if is_large else "request", sized(10, 300), sized(8, 1)
        at_a_time = {"depart_at": f"{self._day or '2026-03-04'}T08:10"}
        yield job("route", "route", per_route, 40, route)
        yield job("route with steps", "route", per_route, 30, lambda: route(steps=True))
        yield job("alternatives", "route", "request", 6, lambda: (route(alternatives=2)[0], 1))
        yield job("route at a time", "route", per_route, 15, lambda: route(**at_a_time))
        yield job("route with own factors", "route", per_route, 8,
                  lambda: route(factors={"primary": round(self._dice.uniform(1.1, 1.5), 4)}))
        yield job("table", "table", "place", few, lambda: table(side, side))
        yield job("table to one", "table", "place", few, lambda: table(side, 1))
        yield job("table from one", "table", "place", few, lambda: table(1, side))
        yield job("table of the nearest", "table", "place", few, lambda: table(side, side, nearest=3))
        yield job("table at a time", "table", "place", sized(3, 1),
                  lambda: table(sized(10, 64), sized(10, 64), **at_a_time))
        yield job("batch", "batch", "pair", few, lambda: (Call(self._some(2 * side)), side))
        yield job("trip", "trip", "stop", few, lambda: (Call(self._some(sized(6, 50))), sized(6, 50)))
        yield job("nearest", "nearest", "road", 50, lambda: (Call(self._some(1), {"number": side // 10}), side // 10))
        yield job("match", "match", "fix", sized(8, 3), lambda: self._trace(sized(15, 500)))
        yield job("isochrone", "isochrone", "vertex", sized(4, 1), lambda: self._isochrone(sized(2, 50) / 100))
        yield job("tile", "tile", "byte", sized(8, 2), lambda: self._tile(sized(15, 12)))
        yield job("fleet", "fleet", "stop", 1, lambda: self._fleet(sized(15, 150)))
        if self._profile == "car":
            yield job("assignment", "assign", "vertex", 1, lambda: (Call(self._some(2 * side)), self._vertices))
            yield job("search", "search", "request", 30, lambda: (Call([], {"q": self._name(sized(4, 100))}), 1))
        if self._day and self._profile in ("foot", "bike", "car"):
            yield job("journey", "journey", "request", 8, lambda: (Call(self._pair(is_large), at_a_time), 1))

    def _joined(self, places: list[Point]) -> list[Point]:
        """Those that lie in the largest part of the network, each moved by up to ten metres."""
        moved = [self._moved(place, 10) for place in places]
        there, back = (self._roads.table(*ends, profile=self._profile, errors="ignore").durations
                       for ends in ((moved[:9], moved), (moved, moved[:9])))
        is_joined = max(np.isfinite(there + back.T), key=np.sum)
        return [place for place, is_kept in zip(moved, is_joined) if is_kept]

    def _moved(self, place: Point, metres: float) -> Point:
        lon, lat = (round(value + self._dice.uniform(-metres, metres) / METRES_PER_DEGREE, 6) for value in place)
        return lon, lat

    def _some(self, count: int) -> list[Point]:
        return self._dice.choices(self._places, k=count)

    def _pair(self, is_far: bool) -> list[Point]:
        start, *others = self._some(1 + (1 if is_far else 200))
        return [start, min(others, key=lambda other: math.dist(start, other) or math.inf)]

    def _line(self, places: list[Point]) -> list[Point]:
        route = self._roads.route(places, profile=self._profile)
        return [(lon, lat) for lon, lat in route.reply["geometry"]["coordinates"]] if route else places

    def _trace(self, fixes: int) -> tuple[Call, float]:
        """A fix every 50 metres or so, with noise."""
        line = np.array(self._line(self._some(3)))
        along = np.append(0, np.cumsum(np.hypot(*np.diff(line, axis=0).T))) * METRES_PER_DEGREE
        marks = np.arange(0, along[-1] + 100, 50)[:fixes]
        trace = [self._moved(at, 6) for at in zip(*(np.interp(marks, along, axis).tolist() for axis in line.T))]
        return Call(trace), len(trace)

    def _isochrone(self, share: float) -> tuple[Call, float]:
        """Within which this share of the places lie, and so about as large a share of the graph."""
        centre = self._some(1)
        durations = self._roads.table(centre, self._places, profile=self._profile).durations
        return Call(centre, {"limits": [math.ceil(np.nanquantile(durations, share)) + 1]}), share * self._vertices

    def _tile(self, zoom: int) -> tuple[Call, float]:
        x, y = tile_at(zoom, *self._some(1)[0])
        tile = self._roads.tile(zoom, x, y, profile=self._profile)
        return Call([], {"zoom": zoom, "x": x, "y": y}), max(1, len(tile))

    def _fleet(self, stops: int) -> tuple[Call, float]:
        depot, *places = self._some(stops + 1)
        vehicle = {"profile": self._profile, "start": depot, "end": depot, "capacity": [10]}
        problem = {"vehicles": [vehicle | {"id": i} for i in range(stops // 7)],
                   "jobs": [{"id": i, "location": place, "delivery": [1]} for i, place in enumerate(places)]}
        return Call([], {"problem": json.dumps(problem), "iterations": stops}), stops

    def _name(self, letters: int) -> str:
        """The beginning of a street's name."""
        names = (road.name for _ in range(100) for road in self._roads.nearest(self._some(1), number=5))
        return next(filter(None, names), "main")[:letters]

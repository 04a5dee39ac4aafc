"""An open map, and its services."""

import datetime
import json
import operator
import os
import pickle
import warnings
from pathlib import Path
from typing import Any, Callable, Iterable, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._errors import PlaceWarning, RequestError
from ._fleet import Problem, plan
from ._geocoding import geocode
from ._input import Floats, PlaceLike, PlacesLike, as_json, as_places, spell_time
from ._progress import Progress, reporting
from ._results import (Batch, Isochrone, Journey, Json, Learning, Match, Place, Route, Table, Trip, Waypoint,
                       journey_of, learning_of, match_of, place_of, route_fields, waypoint_of)
from ._travellers import Assignment, assignment_of, check_picture

PathLike = str | os.PathLike[str]
Errors = Literal["warn", "raise", "ignore"]
_Method = TypeVar("_Method", bound=Callable[..., Any])

_STATUSES = np.array([*_engine.CODES, "Ok"], dtype=object)
_OWN_OPTIONS = ("sources", "destinations", "fail_fast")  # Arguments of `table` stand in for these.
_WHOLE_LINE = {"overview": "full", "geometries": "geojson"}


def _with_options_of(service: str) -> Callable[[_Method], _Method]:
    """Lists the options in the docstring, from the engine's own table."""

    def describe(method: _Method) -> _Method:
        options = _engine.OPTIONS[service].items()
        lines = (f"\n            {name}: {text}" for name, text in options if name not in _OWN_OPTIONS)
        method.__doc__ = f"{(method.__doc__ or '').rstrip()}\n\n        Options:{''.join(lines)}"
        return method

    return describe


def _reopen(path: Path, verify: bool, weights_megabytes: int | None) -> "Map":
    return Map(path, verify=verify, weights_megabytes=weights_megabytes)


class Map:
    """An open map file. Any number of threads may use it at once.

    Every service takes the options of HTTP as keywords, and `profile`, which by default is the map's first. Places are
    in degrees, longitude first, unless they know their own system, as a GeoDataFrame does, or `crs` names it.
    A refused request raises `RequestError`.
    """

    def __init__(self, path: PathLike, *, verify: bool = True, weights_megabytes: int | None = None) -> None:
        """`verify` checks the file's checksums. `weights_megabytes` bounds the cache for requests' own weights."""
        self.path = Path(path).absolute()
        self._settings = (verify, weights_megabytes)
        self._engine = _engine.Engine(self.path, verify, None if weights_megabytes is None else weights_megabytes << 20)
        self._is_updated = False

    def __repr__(self) -> str:
        return f"chemin.Map({str(self.path)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_updated:
            raise pickle.PicklingError("a Map pickles as its path, which would lose its traffic, prices and delays")
        return _reopen, (self.path, *self._settings)

    @property
    def profiles(self) -> list[str]:
        return [profile["name"] for profile in self.info()["profiles"]]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Of the roads and ferries: west, south, east and north."""
        west, south, east, north = zip(*(profile["bounds"] for profile in self.info()["profiles"]))
        return min(west), min(south), max(east), max(north)

    def info(self) -> Json:
        """The reply of HTTP's /info."""
        reply: Json = json.loads(self._engine.info())
        return reply

    def places(self, places: PlacesLike, *, crs: Any = None, errors: Errors = "raise") -> Floats:
        """Rows of longitude and latitude, as every service reads its places.

        A name or an address stands for its best match, but not for a guess. `errors` is as for `table`.
        """
        return as_places(places, crs, lambda texts: self._find(texts, errors))

    def search(self, text: str = "", *, near: PlaceLike = None, limit: int = 5, kind: str | None = None,
               bbox: ArrayLike | None = None, language: str | None = None, crs: Any = None) -> list[Place]:
        """Streets, addresses, towns and other places by name, the best first. Without a text, all of one `kind`."""
        options = self._search_options(near, crs, q=text, limit=limit, kind=kind, bbox=bbox, language=language)
        return [place_of(feature) for feature in self._engine.search(options, None)["features"]]

    def reverse(self, place: PlaceLike, *, limit: int = 1, kind: str | None = None, bbox: ArrayLike | None = None,
                language: str | None = None, crs: Any = None) -> list[Place]:
        """The nearest addresses or, failing those, the nearest streets and other places."""
        lon, lat = self.places([place], crs=crs)[0]
        options = self._search_options(None, crs, limit=limit, kind=kind, bbox=bbox, language=language)
        return [place_of(feature) for feature in self._engine.search(options, (lon, lat))["features"]]

    def geocode(self, table: Any, *, near: PlaceLike = None, kind: str | None = None, bbox: ArrayLike | None = None,
                language: str | None = None, crs: Any = None, progress: Progress = None) -> Any:
        """Adds a place to each row with an address, and an address to each row with a place, on all cores.

        A DataFrame gives a copy with more columns. The path of a CSV file, or a list of addresses or of places, gives
        a dict for each row.
        """
        options = self._search_options(near, crs, kind=kind, bbox=bbox, language=language)
        return geocode(self._engine, table, lambda places: self.places(places, crs=crs), options, progress)

    @_with_options_of("route")
    def route(self, places: PlacesLike, *, profile: str = "", crs: Any = None, **options: Any) -> Route | None:
        """The best route through two or more places, or None if there is none."""
        reply = self._answer("route", profile, places, crs, _WHOLE_LINE | options, absent="NoRoute")
        if not reply:
            return None
        best, *others = (Route(**route_fields(route, reply.get("waypoints", []))) for route in reply["routes"])
        best.alternatives.extend(others)
        return best

    @_with_options_of("nearest")
    def nearest(self, place: PlaceLike, *, profile: str = "", crs: Any = None, **options: Any) -> list[Waypoint]:
        """The nearest places on roads, the nearest first."""
        return [waypoint_of(one) for one in self._answer("nearest", profile, place, crs, options).get("waypoints", [])]

    @_with_options_of("trip")
    def trip(self, places: PlacesLike, *, profile: str = "", crs: Any = None, progress: Progress = None,
             **options: Any) -> Trip | None:
        """The best order in which to visit the places, or None if no trip visits all."""
        options = _WHOLE_LINE | options | {"skip_waypoints": False}
        reply = self._answer("trip", profile, places, crs, options, progress, absent="NoTrips")
        if not reply:
            return None
        order = np.argsort([waypoint["waypoint_index"] for waypoint in reply["waypoints"]]).tolist()
        return Trip(**route_fields(reply["trips"][0], reply["waypoints"]), order=order)

    @_with_options_of("match")
    def match(self, trace: PlacesLike, *, profile: str = "", crs: Any = None, progress: Progress = None,
              **options: Any) -> Match | None:
        """The roads that a GPS trace has followed, or None if no part of it fits one."""
        reply = self._answer("match", profile, trace, crs, _WHOLE_LINE | options, progress, absent="NoMatch")
        return match_of(reply) if reply else None

    def learn(self, logs: PathLike | Iterable[PathLike], output: PathLike, *, plot: PathLike | None = None,
              profile: str = "", progress: Progress = None) -> Learning:
        """Learns speeds from files of traces and trips, and writes them to `output`, for `speeds` of `chemin.build`."""
        files = [Path(log) for log in ([logs] if isinstance(logs, (str, os.PathLike)) else logs)]
        with reporting(progress) as report:
            reply = self._engine.learn(profile, files, Path(output), None if plot is None else Path(plot), report)
        return learning_of(json.loads(reply))

    @_with_options_of("isochrone")
    def isochrone(self, places: PlacesLike, limits: Any = None, *, profile: str = "", crs: Any = None,
                  progress: Progress = None, **options: Any) -> list[Isochrone]:
        """For each of the limits, the area that is reached from a place, or from any of several."""
        reply = self._answer("isochrone", profile, places, crs, options | {"limits": limits}, progress)
        return [Isochrone(area["properties"]["limit"], area["geometry"]) for area in reply["features"]]

    @_with_options_of("journey")
    def journeys(self, places: PlacesLike = None, *, profile: str = "", crs: Any = None,
                 **options: Any) -> list[Journey]:
        """By public transport between two places, or two `stops`: the best for each number of changes, if any."""
        ends = np.empty((0, 2)) if places is None else places
        reply = self._answer("journey", profile, ends, crs, {"geometries": "geojson"} | options, absent="NoRoute")
        return [journey_of(journey) for journey in reply.get("journeys", [])]

    def fleet(self, problem: Problem, *, seconds: float | None = None, iterations: int | None = None,
              seed: int | None = None, geometry: bool | None = None, threads: int | None = None,
              date: str | datetime.date | None = None, radius: float | None = None, balance: float | None = None,
              finish: float | None = None, change: float | None = None, check: bool | None = None,
              format: str | None = None, progress: Progress = None) -> Any:
        """VROOM's solution of a dict, its JSON, or the path of a file. A `format` other than JSON comes as text."""
        options = {"seconds": seconds, "iterations": iterations, "seed": seed, "geometry": geometry, "threads": threads,
                   "date": date and str(date), "radius": radius, "balance": balance, "finish": finish, "change": change,
                   "check": check, "format": format}
        return plan(self._engine, problem, options, progress)

    @_with_options_of("compare")
    def compare(self, places: PlacesLike, *, profile: str = "", crs: Any = None, **options: Any) -> list[Json]:
        """One route between two places by each algorithm, with its time and its work. Empty if there is no route."""
        return list(self._answer("compare", profile, places, crs, options, absent="NoRoute").get("algorithms", []))

    @_with_options_of("table")
    def table(self, sources: PlacesLike, destinations: PlacesLike = None, *, nearest: int | None = None,
              errors: Errors = "warn", profile: str = "", crs: Any = None, progress: Progress = None,
              **options: Any) -> Table:
        """The routes from each source to each destination, or to each source, on all cores.

        `nearest` keeps only so many destinations for each source. `errors` says what a place without a road does: by
        default it gets NaN and a warning, and raises only if a whole side has none. Without `annotations`, all three
        values are found or, with `transit=True`, the durations.
        """
        starts = self.places(sources, crs=crs, errors=errors)
        ends = None if destinations is None else self.places(destinations, crs=crs, errors=errors)
        rows, columns = len(starts), len(starts if ends is None else ends)
        if nearest is not None and operator.index(nearest) < 1:
            raise RequestError("nearest must be at least 1")
        shape = (rows, columns if nearest is None else min(nearest, columns))
        indexes = None if nearest is None else np.empty(shape, np.int64)
        offsets = np.empty((rows + (0 if ends is None else columns), 1))
        values: list[Floats] = []
        details: dict[str, Floats] = {}

        def allocate(names: list[str], *wanted: bool) -> tuple[NDArray[Any] | None, ...]:
            values.extend(np.empty(shape if is_wanted else (rows, 0)) for is_wanted in wanted)
            details.update({name: np.empty(shape) for name in names})
            return (*(array if array.size else None for array in values), indexes, offsets,
                    *(details[name] for name in names))

        with reporting(progress) as report:
            body = as_json(options | {"nearest": nearest})
            faults = self._engine.fill_table(profile, starts, ends, body, allocate, report)
        sides = offsets[:rows, 0], offsets[len(offsets) - columns:, 0]
        _complain_of_sides(errors, sides, faults)
        return Table(values[0], values[1], values[2], *sides, indexes, details)

    @_with_options_of("accessibility")
    def accessibility(self, sources: PlacesLike, destinations: PlacesLike = None, *, limits: Any,
                      opportunities: ArrayLike | None = None, errors: Errors = "warn", profile: str = "",
                      crs: Any = None, progress: Progress = None, **options: Any) -> Floats:
        """The sum of the destinations' opportunities that each source reaches, without ever holding the table.

        There is a column for each limit and, within that, for each of `percentiles`. `errors` is as for `table`.
        """
        starts = self.places(sources, crs=crs, errors=errors)
        ends = None if destinations is None else self.places(destinations, crs=crs, errors=errors)
        offsets = np.empty((len(starts) + (0 if ends is None else len(ends)), 1))
        counts = None if opportunities is None else np.nan_to_num(np.asarray(opportunities, float)).ravel()
        with reporting(progress) as report:
            body = as_json(options | {"limits": limits, "opportunities": counts})
            rows, faults = self._engine.sum_opportunities(profile, starts, ends, body, offsets, report)
        _complain_of_sides(errors, (offsets[:len(starts), 0], offsets[0 if ends is None else len(starts):, 0]), faults)
        width = max(map(len, rows), default=0) or np.size(limits)
        return np.array([row or [np.nan] * width for row in rows]).reshape(len(rows), width)

    @_with_options_of("batch")
    def batch(self, origins: PlacesLike, destinations: PlacesLike, *, errors: Errors = "warn", profile: str = "",
              crs: Any = None, progress: Progress = None, **options: Any) -> Batch:
        """The route from each origin to the destination in the same row, on all cores.

        Either side may be a single place. `depart_at` may have a time for each row. `errors` is as for `table`.
        """
        starts, ends = self._pairs(origins, destinations, crs, errors)
        count = len(starts)
        has_times = np.ndim(options.get("depart_at", "")) > 0
        times = [spell_time(time) for time in options.pop("depart_at")] if has_times else []
        if times and len(times) != count:
            raise RequestError(f"There are {count} pairs, but depart_at has {len(times)} times")
        values, codes = np.full((6, count), np.nan), np.full((count, 1), _STATUSES.size - 1, np.int8)
        with reporting(progress) as report:
            self._engine.fill_batch(profile, starts, ends, times, as_json(options), values, codes, report)
        bad = np.flatnonzero((codes != _STATUSES.size - 1) & (codes != _engine.CODES.index("NoRoute")))
        if bad.size > 0:
            try:  # A status has no words, so the first bad pair is asked for again.
                own_time = {"depart_at": times[bad[0]]} if times and times[bad[0]] else {}
                self.route([starts[bad[0]], ends[bad[0]]], profile=profile, **options, **own_time)
            except RequestError as error:
                _complain(errors, bad.size == count, [f"pair {index}" for index in bad], error)
        distances, durations, prices, weights, from_offsets, to_offsets = values
        return Batch(distances, durations, prices, weights, from_offsets, to_offsets, _STATUSES[codes[:, 0]])

    @_with_options_of("vehicle")
    def assign(self, origins: PlacesLike, destinations: PlacesLike, trips: ArrayLike = 1, *, gap: float = 1e-4,
               svg: PathLike | None = None, profile: str = "", crs: Any = None, progress: Progress = None,
               **options: Any) -> Assignment:
        """The traffic at which no driver gains by another route, if so many vehicles an hour go between each pair."""
        check_picture(svg)
        starts, ends = self._pairs(origins, destinations, crs)
        counts = np.asarray(trips, float).ravel()
        places = np.hstack([starts, ends]).reshape(-1, 2)
        with reporting(progress) as report:
            return assignment_of(_engine.assign_roads(
                self._engine, profile, places, counts.repeat(len(starts) if counts.size == 1 else 1).tolist(),
                as_json(options), as_json({"gap": gap}), svg is not None, report), svg)

    def _pairs(self, origins: PlacesLike, destinations: PlacesLike, crs: Any,
               errors: Errors = "raise") -> tuple[Floats, Floats]:
        starts, ends = (self.places(side, crs=crs, errors=errors) for side in (origins, destinations))
        if len(starts) != len(ends) and 1 not in (len(starts), len(ends)):
            raise RequestError(f"There are {len(starts)} origins, but {len(ends)} destinations", "InvalidOptions")
        count = len(ends) if len(starts) == 1 else len(starts)
        return np.broadcast_to(starts, (count, 2)), np.broadcast_to(ends, (count, 2))

    def tile(self, zoom: int, x: int, y: int, *, profile: str = "") -> bytes:
        """A Mapbox Vector Tile of the roads."""
        return self._engine.tile(profile, zoom, x, y)

    def set_traffic(self, speeds: Any, *, profile: str = "") -> int:
        """Replaces a profile's traffic by a CSV file, or by rows of two OpenStreetMap nodes and km/h.

        Two more columns may say from when and until when a row holds.

        Returns how many of the speeds name a segment that its vehicle may drive.
        """
        return self._set_speeds(profile, speeds, is_patch=False)

    def patch_traffic(self, speeds: Any, *, profile: str = "") -> int:
        """Likewise adds to the traffic, far sooner. A speed of None or NaN gives a segment its stored one back."""
        return self._set_speeds(profile, speeds, is_patch=True)

    @_with_options_of("prices")
    def set_prices(self, *, profile: str = "", **prices: float) -> None:
        """Replaces a profile's standing prices. Those that are not given are the map file's."""
        self._engine.set_prices(profile, as_json(prices))
        self._is_updated = True

    def set_realtime(self, message: bytes | PathLike | None, *, feed: str = "", max_age: float = 600) -> dict[str, int]:
        """Gives a feed, by default the one that it fits best, a message of GTFS-Realtime. None takes all back.

        It lapses `max_age` seconds after its timestamp; `math.inf` replays an old one. Returns what it held.
        """
        file = Path(message) if isinstance(message, (str, os.PathLike)) else None
        content = None if message is None or isinstance(message, (str, os.PathLike)) else bytes(message)
        counts = self._engine.set_realtime(feed, file, content, max_age)
        self._is_updated = True
        return dict(zip(("trips", "alerts", "unknown"), counts))

    def reload(self, path: PathLike | None = None) -> None:
        """Swaps in another map file, or the same anew. Traffic, prices and delays carry over."""
        other = self.path if path is None else Path(path).absolute()
        self._engine.reload(other, self._settings[0])
        self.path = other

    def _search_options(self, near: PlaceLike, crs: Any, **options: Any) -> str:
        return as_json(options | {"near": None if near is None else self.places([near], crs=crs)[0]})

    def _find(self, texts: list[str], errors: Errors) -> Floats:
        points = np.full((len(texts), 2), np.nan)
        if faults := self._engine.find_places(texts, points):
            _complain(errors, len(faults) == len(texts), [repr(texts[index]) for index, _, _ in faults],
                      RequestError(faults[0][2], faults[0][1]), "match")
        return points

    def _answer(self, service: str, profile: str, places: PlacesLike, crs: Any, options: Json,
                progress: Progress = False, absent: str = "") -> Json:
        """Empty if the request is refused with the code `absent`."""
        points = self.places(places, crs=crs)
        try:
            with reporting(progress) as report:
                return self._engine.answer(service, profile, points, as_json(options), report)
        except RequestError as error:
            if error.code != absent:
                raise
            return {}

    def _set_speeds(self, profile: str, speeds: Any, is_patch: bool) -> int:
        if isinstance(speeds, (str, os.PathLike)):
            applied = self._engine.set_speeds(profile, Path(speeds), None, [], is_patch)
        else:
            rows = np.asarray(speeds)
            if rows.size > 0 and rows.shape[1:] not in ((3,), (5,)):
                raise RequestError("Speeds must be rows of from_osm_node, to_osm_node and km/h, perhaps with two dates")
            rows = rows.reshape(-1, rows.shape[-1] if rows.size > 0 else 3)
            dates = [[spell_time(cell) for cell in row] for row in rows[:, 3:]] if rows.shape[1] > 3 else []
            applied = self._engine.set_speeds(profile, None, rows[:, :3].astype(np.float64), dates, is_patch)
        self._is_updated = True
        return applied


def _complain_of_sides(errors: Errors, sides: tuple[Floats, Floats], faults: list[tuple[int, str, str]]) -> None:
    """`sides` has the offsets of a table's sources and destinations."""
    if faults:
        rows = len(sides[0])
        names = [f"source {index}" if index < rows else f"destination {index - rows}" for index, _, _ in faults]
        is_hopeless = any(side.size > 0 and np.isnan(side).all() for side in sides)
        _complain(errors, is_hopeless, names, RequestError(faults[0][2], faults[0][1]))


def _complain(errors: Errors, is_hopeless: bool, names: list[str], first: RequestError, lack: str = "road") -> None:
    if errors == "raise" or (errors != "ignore" and is_hopeless):
        raise first
    if errors != "ignore":
        listed = ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
        warnings.warn(f"No {lack} for {listed}. Of the first: {first}", PlaceWarning, stacklevel=3)

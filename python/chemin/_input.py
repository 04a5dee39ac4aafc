"""Turns what callers have, places and options, into what the engine takes."""

import datetime
import json
import math
from typing import Any, Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._errors import RequestError

Floats = NDArray[np.float64]
Point = tuple[float, float]
# (lon, lat), a name, or anything with `__geo_interface__`.
PlaceLike = Any
# A sequence of those, an array with two columns, a line, a GeoDataFrame or GeoSeries, or a DataFrame with lon and lat
# or with addresses.
PlacesLike = Any

_NOWHERE = (math.nan, math.nan)
_COLUMNS = (("lon", "lat"), ("lng", "lat"), ("long", "lat"), ("longitude", "latitude"), ("x", "y"))


def as_places(places: PlacesLike, crs: Any, find: Callable[[list[str]], Floats]) -> Floats:
    """Rows of longitude and latitude. An array that has them already is not copied. `find` looks names up."""
    if hasattr(places, "to_crs"):
        return _in_degrees(_points_of_frame(_as_frame(places)), places.crs or crs)
    if hasattr(places, "columns"):
        return _points_of_columns(places, crs, find)
    geometry = _geometry_of(places)
    if geometry and geometry["type"] in ("LineString", "MultiPoint"):
        places = geometry["coordinates"]
    elif geometry and geometry["type"] == "FeatureCollection":
        places = geometry["features"]
    elif geometry or isinstance(places, str):
        places = [places]
    if not isinstance(places, np.ndarray):
        places = list(places)
    if len(places) in (2, 3) and all(isinstance(item, (int, float, np.number)) for item in places):
        places = [places]
    if isinstance(places, np.ndarray) and places.dtype.kind in "fiu":
        return _in_degrees(_two_columns(places), crs)
    points = _in_degrees(_two_columns(np.array([_point_of(place) for place in places])), crs)
    if named := [row for row, place in enumerate(places) if isinstance(place, str)]:
        points[named] = find([places[row] for row in named])
    return points


def _as_frame(shapes: Any) -> Any:
    """GeoPandas' bare array of geometries, as `points_from_xy` gives it, lacks some of what a GeoSeries has."""
    if hasattr(shapes, "geometry"):
        return shapes
    import geopandas

    return geopandas.GeoSeries(shapes)


def _two_columns(array: NDArray[Any]) -> Floats:
    """A third column is a height."""
    if array.size == 0:
        return np.empty((0, 2))
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise RequestError(f"Places must be rows of longitude and latitude, not of the shape {array.shape}")
    return np.require(array[:, :2], np.float64, "A")


def _geometry_of(thing: Any) -> Mapping[str, Any] | None:
    geometry = getattr(thing, "__geo_interface__", thing)
    if not isinstance(geometry, Mapping) or "type" not in geometry:
        return None
    return (geometry["geometry"] or {"type": "Point"}) if geometry["type"] == "Feature" else geometry


def _positions(coordinates: Any) -> Iterator[Point]:
    if len(coordinates) > 0 and not hasattr(coordinates[0], "__len__"):
        yield coordinates[0], coordinates[1]
        return
    for part in coordinates:
        yield from _positions(part)


def _area_of(polygon: Any) -> float:
    xs, ys = np.array(list(_positions(polygon[:1])) or [(0, 0)], float).T
    return abs(float(np.dot(xs - xs[0], np.roll(ys - ys[0], -1)) - np.dot(np.roll(xs - xs[0], -1), ys - ys[0])))


def _point_of(place: PlaceLike) -> Point:
    """A line or an area stands for the middle of its box, or of its largest part's, as on the command line."""
    if place is None or isinstance(place, str):
        return _NOWHERE
    geometry = None if type(place) in (tuple, list) else _geometry_of(place)
    if geometry is not None:
        coordinates = geometry.get("coordinates", ())
        if geometry["type"] == "MultiPolygon":
            coordinates = max(coordinates, key=_area_of, default=())
        xs, ys = zip(*(list(_positions(coordinates)) or [_NOWHERE]))
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    try:
        x, y = place if len(place) == 2 else _without_height(*place)
        return math.nan if x is None else float(x), math.nan if y is None else float(y)
    except (TypeError, ValueError):
        raise RequestError(f"A place must be (longitude, latitude), a geometry or a name, not {place!r:.60}") from None


def _without_height(x: float, y: float, _height: float) -> Point:
    return x, y


def _points_of_frame(frame: Any) -> Floats:
    shapes = frame.geometry
    if len(shapes) == 1 and shapes.geom_type.iloc[0] == "LineString":
        return _two_columns(np.array(shapes.iloc[0].coords))
    bounds = shapes.bounds.to_numpy()
    points = (bounds[:, :2] + bounds[:, 2:]) / 2
    for row in np.flatnonzero(shapes.geom_type == "MultiPolygon"):
        points[row] = _point_of(shapes.iloc[row])
    return _two_columns(points)


def _spell_cell(cell: Any) -> str:
    """A column of house numbers or postcodes with a gap is one of floats."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if str(cell) in ("None", "nan", "NaT", "<NA>") else str(cell)


def cells_of(frame: Any) -> tuple[list[str], list[list[str]]]:
    """A DataFrame's header and rows, as a CSV file would have them."""
    return list(map(str, frame.columns)), [list(map(_spell_cell, row)) for row in frame.to_numpy(dtype=object)]


def _points_of_columns(frame: Any, crs: Any, find: Callable[[list[str]], Floats]) -> Floats:
    names = {str(name).strip().lower(): name for name in frame.columns}
    for x, y in _COLUMNS:
        if x in names and y in names:
            return _in_degrees(_two_columns(frame[[names[x], names[y]]].to_numpy(dtype=float, na_value=math.nan)), crs)
    if (addresses := _engine.addresses(*cells_of(frame))) is not None:
        return find(addresses)
    raise RequestError(
        f"A DataFrame of places needs the columns lon and lat, or addresses, but has {list(frame.columns)}")


def _in_degrees(points: Floats, crs: Any) -> Floats:
    if crs is None:
        return points
    import pyproj

    return np.column_stack(pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*points.T))


def _is_span(value: Any) -> bool:
    """Whether it is NumPy's timedelta64, or an array of them. As plain numbers, those count in their own unit."""
    return getattr(getattr(value, "dtype", None), "kind", "") == "m"


def _plain(value: Any) -> Any:
    """A value that JSON lacks, as one that it has."""
    if hasattr(value, "to_crs"):
        return _as_frame(value.to_crs(4326) if value.crs else value).__geo_interface__
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    if isinstance(value, np.datetime64):
        return str(value.astype("datetime64[s]"))
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if _is_span(value):
        return _finite(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset, range)):
        return sorted(value)
    raise RequestError(f"An option cannot be of the type {type(value).__name__}")


def spell_time(time: Any) -> str:
    """In ISO 8601, from a text or a time of Python, NumPy or pandas. Empty for one that is missing."""
    if isinstance(time, np.datetime64):
        time = time.astype("datetime64[s]")
    text = time.isoformat() if isinstance(time, datetime.date) else str(time)
    return "" if text in ("None", "nan", "NaT", "<NA>") else text


def _seconds(times: Any) -> Any:
    """Since 1970, for datetimes of Python, NumPy or pandas."""
    array = np.asarray(times)
    if array.dtype.kind == "M":
        return array.astype("datetime64[ms]").astype(np.int64) / 1000
    if array.dtype.kind == "O":
        return [time.timestamp() if isinstance(time, datetime.datetime) else time for time in array]
    return times


def _finite(value: Any) -> Any:
    """JSON has no infinity, which only `radiuses` allows, and no NaN. As text they get their option's own answer."""
    value = np.asarray(value) / np.timedelta64(1, "s") if _is_span(value) else value
    value = value.tolist() if isinstance(value, (np.ndarray, np.floating)) else value
    if isinstance(value, float) and not math.isfinite(value):
        return "unlimited" if value > 0 else str(value)
    return [_finite(item) for item in value] if isinstance(value, (list, tuple)) else value


def as_json(options: Mapping[str, Any]) -> str:
    """The options as the body of an HTTP request has them."""
    spelled = {name: _finite(_seconds(value) if name == "timestamps" and value is not None else value)
               for name, value in options.items()}
    return json.dumps(spelled, default=_plain)

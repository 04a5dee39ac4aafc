"""Tables and batches that are too large for one machine.

Each worker opens the map by its path, so it must be the same on all. A task depends only on the map and its own
places, so Dask can run it again when a worker is lost. A place without a road gets NaN.
"""

from typing import Any, Literal

import dask
import dask.array
import dask.dataframe
import numpy as np
import pandas

from ._errors import RequestError
from ._input import Floats, PlacesLike
from ._map import Map

_PAIR_COLUMNS = ["from_lon", "from_lat", "to_lon", "to_lat"]


def table(roads: Map, sources: PlacesLike, destinations: PlacesLike = None, *,
          value: Literal["duration", "distance", "price"] = "duration", chunks: int | tuple[int, int] = 2048,
          crs: Any = None, **options: Any) -> Any:
    """One value of `Map.table`, as a Dask array. `chunks` are the rows and columns of one task."""
    if value not in ("duration", "distance", "price"):
        raise RequestError(f"value must be duration, distance or price, not {value!r}")
    starts = roads.places(sources, crs=crs)
    ends = starts if destinations is None else roads.places(destinations, crs=crs)
    _table_block(starts[:1], ends[:1], roads, value, options)  # A bad option fails here, and not on each worker.
    rows, columns = (chunks, chunks) if isinstance(chunks, int) else chunks
    return dask.array.blockwise(
        _table_block, "ij", dask.array.from_array(starts, (rows, 2)), "ix",
        dask.array.from_array(ends, (columns, 2)), "jy", _shared(roads), None, value, None, _shared(options), None,
        concatenate=True, meta=np.empty((0, 0)))


def batch(roads: Map, origins: PlacesLike, destinations: PlacesLike = None, *, chunks: int = 50_000, crs: Any = None,
          **options: Any) -> Any:
    """`Map.batch` as a Dask DataFrame, with the columns of `chemin batch --offsets`.

    Without `destinations`, `origins` is a DataFrame of Dask or pandas with from_lon, from_lat, to_lon and to_lat, and
    perhaps depart_at. The result has its index. `chunks` are the pairs of one task, unless Dask has partitioned them.
    """
    times = list(options.pop("depart_at")) if np.ndim(options.get("depart_at", "")) > 0 else None
    if destinations is not None:
        starts, ends = roads.places(origins, crs=crs), roads.places(destinations, crs=crs)
        if len(starts) != len(ends) and 1 not in (len(starts), len(ends)):
            raise RequestError(f"There are {len(starts)} origins, but {len(ends)} destinations", "InvalidOptions")
        origins, crs = pandas.DataFrame(np.hstack(np.broadcast_arrays(starts, ends)), columns=_PAIR_COLUMNS), None
    if not set(_PAIR_COLUMNS) <= set(getattr(origins, "columns", ())):
        raise RequestError(f"A batch needs destinations, or a DataFrame with {', '.join(_PAIR_COLUMNS)}")
    if times is not None:
        origins = origins.assign(depart_at=times)
    pairs = origins[_PAIR_COLUMNS + [name for name in origins.columns if name == "depart_at"]]
    if not dask.is_dask_collection(pairs):
        pairs = dask.dataframe.from_pandas(pairs, chunksize=chunks, sort=False)
    options["crs"] = crs
    meta = _batch_block(pandas.DataFrame(np.empty((0, 4)), pairs._meta.index, _PAIR_COLUMNS), roads, options)
    return pairs.map_partitions(_batch_block, _shared(roads), _shared(options), meta=meta)


def _shared(value: object) -> Any:
    """As one key of the graph, which each worker unpickles once for all its tasks."""
    return dask.delayed(value, traverse=False)


def _table_block(starts: Floats, ends: Floats, roads: Map, value: str, options: dict[str, Any]) -> Any:
    found = roads.table(starts, ends, annotations=value, errors="ignore", progress=False, **options)
    return getattr(found, value + "s")


def _batch_block(pairs: Any, roads: Map, options: dict[str, Any]) -> Any:
    places = pairs[_PAIR_COLUMNS].to_numpy(dtype=float, na_value=np.nan)
    if "depart_at" in pairs:
        options = options | {"depart_at": list(pairs["depart_at"])}
    found = roads.batch(places[:, :2], places[:, 2:], errors="ignore", progress=False, **options)
    columns = {"status": found.statuses, "weight": found.weights, "distance": found.distances,
               "duration": found.durations, "price": found.prices, "from_offset": found.from_offsets,
               "to_offset": found.to_offsets}
    return pandas.DataFrame(columns, index=pairs.index)

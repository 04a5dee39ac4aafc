"""Works through a table of addresses or of places."""

import csv
import io
import os
from pathlib import Path
from typing import Any, Callable

from . import _engine
from ._input import Floats, cells_of
from ._progress import Progress, reporting

_ADDED = 9  # The columns from `status` on.


def geocode(engine: _engine.Engine, table: Any, places: Callable[[Any], Floats], options: str,
            progress: Progress) -> Any:
    """A DataFrame for a DataFrame, and otherwise a dict for each row."""
    is_file, is_frame = isinstance(table, (str, os.PathLike)), hasattr(table, "columns")
    own, given = ([], []) if is_file else _cells(table, places)
    text = io.StringIO()
    # The numbers keep empty rows from being skipped.
    csv.writer(text).writerows([["#", *own], *([number, *row] for number, row in enumerate(given))])
    with reporting(progress) as report:
        header, *rows = engine.geocode(Path(table) if is_file else None, text.getvalue(), options, report)
    first_added = len(header) - _ADDED
    is_number = [name.lower() in ("lon", "lng", "long", "longitude", "x", "lat", "latitude", "y") for name in header]
    is_number[first_added + 1] = True
    columns = {name: [_value(row[i], is_number[i], i >= first_added) for row in rows]
               for i, name in enumerate(header) if is_file or i > 0}
    if not is_frame:
        return [dict(zip(columns, row)) for row in zip(*columns.values())]
    kept = {name for i, name in enumerate(header[:len(own) + 1]) if not is_number[i]}
    return table.assign(**{name: values for name, values in columns.items() if name not in kept})


def _cells(table: Any, places: Callable[[Any], Floats]) -> tuple[list[str], list[list[str]]]:
    if hasattr(table, "columns") and not hasattr(table, "to_crs"):
        return cells_of(table)
    if not hasattr(table, "to_crs"):
        table = list(table)
        if any(isinstance(item, str) for item in table):
            return ["address"], [[item if isinstance(item, str) else ""] for item in table]
    return ["lon", "lat"], [[str(lon), str(lat)] for lon, lat in places(table).tolist()]


def _value(cell: str, is_number: bool, is_added: bool) -> Any:
    if not cell and (is_number or is_added):
        return None
    try:
        return float(cell) if is_number else cell
    except ValueError:
        return cell  # The row's status says that it is no number.

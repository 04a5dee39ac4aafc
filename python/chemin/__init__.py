"""Shortest, fastest and cheapest routes on OpenStreetMap roads.

    roads = chemin.build("porto.osm.pbf", "porto.chemin")  # Later: chemin.Map("porto.chemin")
    roads.route([(-8.61, 41.15), (-8.68, 41.18)]).duration
"""

import importlib
from types import ModuleType

from ._build import build, upgrade
from ._engine import VERSION as __version__
from ._errors import Error, PlaceWarning, RequestError
from ._fleet import fleet
from ._map import Map
from ._results import (Accuracy, Batch, Isochrone, Journey, Learning, Match, Matching, Place, Route, Stop, Table,
                       Tracepoint, Trip, Waypoint)
from ._travellers import AgentPlan, Assignment, Crowd, agents, assign, crowd

__all__ = ["Accuracy", "AgentPlan", "Assignment", "Batch", "Crowd", "Error", "Isochrone", "Journey", "Learning", "Map",
           "Match", "Matching", "Place", "PlaceWarning", "RequestError", "Route", "Stop", "Table", "Tracepoint", "Trip",
           "Waypoint", "__version__", "agents", "assign", "build", "crowd", "fleet", "upgrade"]


def __getattr__(name: str) -> ModuleType:
    """Dask is an extra, so `chemin.dask` is imported when it is first used."""
    if name != "dask":
        raise AttributeError(f"module 'chemin' has no attribute {name!r}")
    return importlib.import_module("chemin.dask")

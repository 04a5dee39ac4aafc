"""What the services return. Distances are metres and durations seconds."""

import datetime
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._input import Floats, Point

Json = dict[str, Any]


@dataclass(frozen=True)
class _Located:
    location: Point

    @property
    def __geo_interface__(self) -> Json:
        return {"type": "Point", "coordinates": self.location}


@dataclass(frozen=True)
class Place(_Located):
    """What `Map.search` finds. It can be given wherever a place is wanted."""

    name: str
    kind: str
    town: str | None = None
    label: str = ""  # The whole address in one line.
    street: str | None = None
    housenumber: str | None = None
    postcode: str | None = None
    country: str | None = None
    confidence: float = 1  # Below 0.5 it is a guess.
    distance: float | None = None  # From `Map.reverse`.


@dataclass(frozen=True)
class Waypoint(_Located):
    """Where a place lies on the roads: on the road `name`, at `distance` from where it was given."""

    name: str
    distance: float
    nodes: tuple[int, ...] = ()  # From `Map.nearest`: the OpenStreetMap nodes of its segment.


@dataclass(frozen=True)
class Route:
    """`legs` are as in HTTP's reply, with their steps and annotations. So is `reply`, the whole route."""

    distance: float
    duration: float
    price: float
    weight: float
    departure: datetime.datetime | None
    arrival: datetime.datetime | None
    ascent: float | None
    descent: float | None
    legs: list[Json] = field(repr=False)
    waypoints: list[Waypoint] = field(repr=False)
    reply: Json = field(repr=False)
    alternatives: list["Route"] = field(repr=False)

    @property
    def __geo_interface__(self) -> Json:
        line = self.reply.get("geometry")
        if not isinstance(line, dict):
            raise AttributeError("this route was asked for without a line in GeoJSON")
        return line

    @property
    def steps(self) -> list[Json]:
        """Those of all legs, if `steps=True` was given."""
        return [step for leg in self.legs for step in leg["steps"]]


@dataclass(frozen=True)
class Journey:
    """By public transport. `legs` and `price` are as in HTTP's reply."""

    departure: datetime.datetime
    arrival: datetime.datetime
    duration: float
    transfers: int
    legs: list[Json] = field(repr=False)
    price: Json | None = None

    @property
    def __geo_interface__(self) -> Json:
        if not all(isinstance(leg["geometry"], dict) for leg in self.legs):
            raise AttributeError("this journey was asked for without lines in GeoJSON")
        return {"type": "MultiLineString", "coordinates": [leg["geometry"]["coordinates"] for leg in self.legs]}


def journey_of(reply: Json) -> Journey:
    departure, arrival = (datetime.datetime.fromisoformat(reply[key]) for key in ("departure", "arrival"))
    return Journey(departure, arrival, reply["duration"], reply["transfers"], reply["legs"], reply["price"])


@dataclass(frozen=True)
class Trip(Route):
    """`order` has the indexes of the places as they are visited. `waypoints` are in the order given."""

    order: list[int]


@dataclass(frozen=True)
class Matching(Route):
    """One unbroken part of a trace. `confidence` is from 0 to 1. `off_road_distance` follows no legal road."""

    confidence: float
    observed_duration: float | None = None
    off_road_distance: float = 0


@dataclass(frozen=True)
class Tracepoint(Waypoint):
    """Where a point of a trace is taken to have been made."""

    timestamp: float | None = None
    off_road: bool = False


@dataclass(frozen=True)
class Stop(_Located):
    """Where a trace stands still, from the point with one index to that with another."""

    first_point: int
    last_point: int
    timestamp: float
    duration: float


@dataclass(frozen=True)
class Accuracy:
    """The mean of each trip's error over its true duration, and the median of predicted over true."""

    error: float
    ratio: float


@dataclass(frozen=True)
class Learning:
    """`before` and `after` are of the trips that were kept back, if any. `skipped` counts bad rows by their reason."""

    traces: int
    trips: int
    undated: int
    kept_back: int
    periods: int
    roads: int
    turns: int
    before: Accuracy | None
    after: Accuracy | None
    skipped: dict[str, int]


@dataclass(frozen=True)
class Match:
    """`tracepoints` has one for each point of the trace, or None for one that fits no road."""

    matchings: list[Matching]
    tracepoints: list[Tracepoint | None] = field(repr=False)
    stops: list[Stop] = field(default_factory=list)

    @property
    def __geo_interface__(self) -> Json:
        lines = [matching.__geo_interface__["coordinates"] for matching in self.matchings]
        return {"type": "MultiLineString", "coordinates": lines}

    @property
    def distance(self) -> float:
        return sum(matching.distance for matching in self.matchings)

    @property
    def duration(self) -> float:
        return sum(matching.duration for matching in self.matchings)


@dataclass(frozen=True)
class Isochrone:
    """The area that is reached within `limit`."""

    limit: float
    geometry: Json = field(repr=False)

    @property
    def __geo_interface__(self) -> Json:
        return self.geometry


@dataclass(frozen=True, eq=False)
class Table:
    """A row for each source, with NaN where there is no route. An array that `annotations` left out has no columns.

    With `nearest`, the columns are each source's nearest destinations, the nearest first, and `indexes` says which they
    are, with -1 where fewer are reached. An offset is how far a place lies from its road, or NaN if it has none.
    By public transport, `details` has the arrays of `percentiles` and of the annotation `parts`.
    """

    durations: Floats
    distances: Floats
    prices: Floats
    source_offsets: Floats
    destination_offsets: Floats
    indexes: NDArray[np.int64] | None = None
    details: dict[str, Floats] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Batch:
    """One value for each pair, with NaN where there is no route. A status is `Ok`, or HTTP's code for the cause."""

    distances: Floats
    durations: Floats
    prices: Floats
    weights: Floats
    from_offsets: Floats
    to_offsets: Floats
    statuses: NDArray[np.object_]


def place_of(feature: Json) -> Place:
    lon, lat = feature["geometry"]["coordinates"]
    return Place((lon, lat), **feature["properties"])


def waypoint_of(reply: Json) -> Waypoint:
    lon, lat = reply["location"]
    return Waypoint((lon, lat), reply["name"], reply["distance"], tuple(reply.get("nodes", ())))


def match_of(reply: Json) -> Match:
    points = reply.get("tracepoints", [])
    leg_ends: list[list[Json]] = [[] for _ in reply["matchings"]]
    for point in points:
        if point and point["waypoint_index"] is not None:
            leg_ends[point["matchings_index"]].append(point)
    matchings = [Matching(**route_fields(route, ends), confidence=route["confidence"],
                          observed_duration=route.get("observed_duration"),
                          off_road_distance=route.get("off_road_distance", 0))
                 for route, ends in zip(reply["matchings"], leg_ends)]
    tracepoints = [point and Tracepoint(**vars(waypoint_of(point)), timestamp=point.get("timestamp"),
                                        off_road=point.get("off_road", False)) for point in points]
    return Match(matchings, tracepoints,
                 [Stop(**stop | {"location": tuple(stop["location"])}) for stop in reply.get("stops", [])])


def learning_of(reply: Json) -> Learning:
    counts = {key: reply[key] for key in ("traces", "trips", "undated", "kept_back", "periods", "roads", "turns")}
    before, after = (Accuracy(**reply[key]) if reply["kept_back"] else None for key in ("before", "after"))
    return Learning(**counts, before=before, after=after,
                    skipped={skipped["reason"]: skipped["count"] for skipped in reply["skipped"]})


def route_fields(reply: Json, waypoints: list[Json]) -> Json:
    """Those of a `Route`, without alternatives."""
    times = {key: datetime.datetime.fromisoformat(reply[key]) if key in reply else None
             for key in ("departure", "arrival")}
    return {**{key: reply.get(key) for key in ("distance", "duration", "weight", "ascent", "descent", "legs")},
            **times, "price": reply["price"]["total"], "waypoints": [waypoint_of(one) for one in waypoints],
            "reply": reply, "alternatives": []}

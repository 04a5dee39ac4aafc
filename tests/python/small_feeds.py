"""Examples of a few stops and trips. They lie far from the demo town's streets, and keep UTC."""

import datetime

import chemin
from conftest import ROOT
from plain_feed import DAYS
from plain_transit import stamp
from timetables import moved, write_feed

ORIGIN, DATE = (-21, 46), "2026-03-04"


def at(time, date=DATE):
    return f"{date}T{time}+00:00"


def told(text):
    """The time of day, with seconds only if there are any."""
    return f"{datetime.datetime.fromtimestamp(stamp(text), datetime.timezone.utc):%H:%M:%S}".removesuffix(":00")


def place(east, north=0):
    return moved(ORIGIN, east, north)


def stop(name, east, north=0, **more):
    return dict(zip(("stop_lon", "stop_lat"), place(east, north)), stop_id=name, stop_name=name.title()) | more


def far_apart(names, **columns):
    """Stops with no walk between them. Each of the `columns` has a value for each."""
    return [stop(name, 5000 * (i + 1), **{column: values[i] for column, values in columns.items()})
            for i, name in enumerate(names)]


def trip(name, calls, **more):
    """`calls` is like "a 08:00, b 08:10/08:12". A key that is a stop's id adds columns to its call."""
    rows = []
    for number, call in enumerate(calls.split(", "), 1):
        stop_id, _, times = call.partition(" ")
        times = [time + ":00" * (time.count(":") == 1) for time in times.split("/")]
        rows.append({"trip_id": name, "stop_sequence": number, "stop_id": stop_id, "arrival_time": times[0],
                     "departure_time": times[-1]} | more.pop(stop_id, {}))
    return {"trip_id": name, "route_id": name, "service_id": "daily"} | more, rows


def rule(a, b, kind, time="", **more):
    return {"from_stop_id": a, "to_stop_id": b, "transfer_type": kind, "min_transfer_time": time} | more


def service(name, days="1111111"):
    return {"service_id": name, "start_date": 20260101, "end_date": 20261231} | dict(zip(DAYS, days))


def feed(stops, trips, routes=None, **tables):
    """Lines are buses, unless their columns in `routes` say otherwise."""
    lines = dict.fromkeys(row["route_id"] for row, _ in trips)
    return {
        "agency": [{"agency_id": "A", "agency_name": "Agency", "agency_timezone": "Etc/UTC"}],
        "calendar": [service("daily")],
        "stops": stops,
        "routes": [{"route_id": line, "route_short_name": line, "route_type": 3} | (routes or {}).get(line, {})
                   for line in lines],
        "trips": [row for row, _ in trips],
        "stop_times": [call for _, calls in trips for call in calls],
    } | tables


def build(folder, *feeds, streets=ROOT / "data/demo-town.osm", profile="foot,wheelchair"):
    """The feeds are named feed0, feed1 and so on."""
    paths = [write_feed(folder / f"feed{number}", tables) for number, tables in enumerate(feeds)]
    return chemin.build(streets, folder / "map", profile=profile, set={"time_zone": "Etc/UTC"}, gtfs=paths)


def journeys(roads, start, goal, time="07:55", date=DATE, **options):
    return roads.journeys(stops=[start, goal], depart_at=at(time, date), **{"max_duration": 6 * 3600} | options)


def arrivals(*arguments, **options):
    """The changes and the arrival of each journey."""
    return [(journey.transfers, told(journey.arrival.isoformat())) for journey in journeys(*arguments, **options)]


def rides(journey):
    return [leg for leg in journey.legs if "trip_id" in leg]

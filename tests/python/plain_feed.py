"""Reads a GTFS folder or zip, and lays out its vehicles as docs/gtfs.md and docs/realtime.md say."""

import collections
import csv
import dataclasses
import datetime
import functools
import io
import itertools
import math
import zipfile
import zoneinfo
from pathlib import Path

DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MODES = {0: "tram", 1: "metro", 2: "rail", 3: "bus", 4: "ferry", 5: "cable_tram", 6: "aerial_lift", 7: "funicular",
         11: "trolleybus", 12: "monorail"}
EARTH_RADIUS = 6_371_008.8

Call = collections.namedtuple("Call", "stop arrival departure boards alights sequence is_skipped", defaults=[False])


@dataclasses.dataclass(eq=False)
class Run:
    """A trip on one day, with timestamps. `onward` are the runs on which one may stay seated."""

    trip: dict
    calls: list
    is_repeated: bool = False
    onward: list = dataclasses.field(default_factory=list)

    @property
    def start(self):
        return self.calls[0].departure

    def moved_to(self, start):
        shift = start - self.start
        return [Call(call.stop, call.arrival + shift, call.departure + shift, *call[3:]) for call in self.calls]


def metres(a, b):
    (lon_a, lat_a), (lon_b, lat_b) = map(math.radians, a), map(math.radians, b)
    half = math.sin((lat_b - lat_a) / 2) ** 2 + math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
    return 2 * EARTH_RADIUS * math.asin(math.sqrt(half))


def whole(text):
    return int(float(text or 0))


@functools.cache
def seconds(text):
    hours, minutes, rest = map(int, text.split(":"))
    return 3600 * hours + 60 * minutes + rest


def rows_of(path, name):
    """A column that the file lacks reads as empty."""
    path = Path(path)
    file = (path if path.is_dir() else zipfile.Path(path)) / f"{name}.txt"
    lines = csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig") if file.exists() else ""))
    header = [column.strip() for column in next(lines, [])]
    return (collections.defaultdict(str, zip(header, map(str.strip, line))) for line in lines if line)


def grouped(rows, column):
    groups = collections.defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


class Feed:
    """It takes a feed to be valid, with one time zone and a time at each call."""

    def __init__(self, path):
        self.rows = functools.partial(rows_of, path)
        self.zone = zoneinfo.ZoneInfo(next(self.rows("agency"))["agency_timezone"])
        self.stops = {row["stop_id"]: row for row in self.rows("stops")}
        self.routes = {row["route_id"]: row for row in self.rows("routes")}
        self.trips = {row["trip_id"]: row for row in self.rows("trips")}
        self.children = grouped(self.stops.values(), "parent_station")
        self.frequencies = grouped(self.rows("frequencies"), "trip_id")
        self.pathways = list(self.rows("pathways"))
        self.rules = [row for row in self.rows("transfers") if whole(row["transfer_type"]) < 4]
        self.links = grouped((row for row in self.rows("transfers") if whole(row["transfer_type"]) > 3), "from_trip_id")
        self.calls = collections.defaultdict(list)
        for row in self.rows("stop_times"):
            self.calls[row["trip_id"]].append(Call(
                row["stop_id"], seconds(row["arrival_time"]), seconds(row["departure_time"]),
                whole(row["pickup_type"]) != 1, whole(row["drop_off_type"]) != 1, whole(row["stop_sequence"])))
        self.modes_at = collections.defaultdict(set)
        for trip, calls in self.calls.items():
            calls.sort(key=lambda call: call.sequence)
            mode = self.mode(self.trips[trip])
            for call in calls:
                self.modes_at[call.stop].add(mode)
        self.platforms = [name for name in self.stops if self.kind(name) == 0]
        self._days = {}

    def kind(self, stop):
        return whole(self.stops[stop]["location_type"])

    def place(self, stop):
        return float(self.stops[stop]["stop_lon"]), float(self.stops[stop]["stop_lat"])

    def station(self, stop):
        return self.stops[stop]["parent_station"]

    def inside(self, parent, kind):
        return [row["stop_id"] for row in self.children[parent] if parent and self.kind(row["stop_id"]) == kind]

    def platforms_of(self, stop):
        return self.inside(stop, 0) if self.kind(stop) == 1 else [stop]

    def metres(self, a, b):
        return metres(self.place(a), self.place(b))

    def mode(self, trip):
        return MODES[whole(self.routes[trip["route_id"]]["route_type"])]

    def takes_wheelchair(self, stop):
        value = whole(self.stops[stop]["wheelchair_boarding"])
        if value == 0 and self.kind(stop) in (0, 2) and self.station(stop):
            return self.takes_wheelchair(self.station(stop))
        return value != 2

    def midnight(self, day):
        return int(datetime.datetime.combine(day, datetime.time(12), self.zone).timestamp()) - 12 * 3600

    def services(self, day):
        date = f"{day:%Y%m%d}"
        running = {row["service_id"] for row in self.rows("calendar")
                   if row["start_date"] <= date <= row["end_date"] and whole(row[DAYS[day.weekday()]])}
        for row in self.rows("calendar_dates"):
            if row["date"] == date:
                (running.add if whole(row["exception_type"]) == 1 else running.discard)(row["service_id"])
        return running

    def runs(self, days, headways=None, updates=()):
        """`updates` are trip updates as gtfs_realtime.py takes them, each with its `start_date`."""
        key = repr((days, headways, updates))
        if key not in self._days:
            planned = {day: self._at_headways(self._planned(day), headways or {}) for day in days}
            for day, runs in planned.items():
                self._link(runs, planned.get(day + datetime.timedelta(1), []))
            for update in updates:
                day = datetime.datetime.strptime(update["trip"]["start_date"], "%Y%m%d").date()
                if day in planned:
                    self._update(planned[day], update, self.midnight(day))
            runs = [run for runs in planned.values() for run in runs if run.calls]
            for run in runs:
                run.onward = [other for other in run.onward if other.calls and other.start >= run.calls[-1].arrival]
            self._days[key] = runs
        return self._days[key]

    def _planned(self, day):
        services, midnight, runs = self.services(day), self.midnight(day), []
        for name, trip in self.trips.items():
            if trip["service_id"] in services and len(self.calls[name]) > 1:
                pattern, rows = Run(trip, self.calls[name]), self.frequencies[name]
                starts = [start for row in rows for start in
                          range(seconds(row["start_time"]), seconds(row["end_time"]), whole(row["headway_secs"]))]
                runs += [Run(trip, pattern.moved_to(midnight + start), bool(rows))
                         for start in (starts if rows else [pattern.start])]
        return sorted(runs, key=lambda run: run.start)

    def is_on_line(self, trip, line):
        return line in (trip["route_id"], self.routes[trip["route_id"]]["route_short_name"])

    def _at_headways(self, runs, headways):
        for (line, headway), direction in itertools.product(headways.items(), ("", "0", "1")):
            own = [run for run in runs if self.is_on_line(run.trip, line) and run.trip["direction_id"] == direction]
            runs = [run for run in runs if run not in own]
            for start in range(own[0].start, own[-1].start + 1, headway) if own else ():
                model = [run for run in own if run.start <= start][-1]
                runs.append(Run(model.trip, model.moved_to(start), True))
        return runs

    def _link(self, runs, tomorrow):
        today, tomorrow = ({run.trip["trip_id"]: run for run in own if not run.is_repeated} for own in (runs, tomorrow))
        next_in_block = {}
        for name, run in reversed(today.items()):
            named = {kind: [row["to_trip_id"] for row in self.links[name] if whole(row["transfer_type"]) == kind]
                     for kind in (4, 5)}
            for other in named[4]:
                is_next_day = self.calls[other][0].departure < self.calls[name][-1].arrival
                run.onward += filter(None, [(tomorrow if is_next_day else today).get(other)])
            following = next_in_block.get(run.trip["block_id"])
            if (following and not named[4] and following.trip["trip_id"] not in named[5]
                    and 0 <= following.start - run.calls[-1].arrival <= 900
                    and self.metres(run.calls[-1].stop, following.calls[0].stop) <= 200
                    and self.metres(run.calls[-2].stop, following.calls[1].stop) > 200):
                run.onward.append(following)
            if run.trip["block_id"]:
                next_in_block[run.trip["block_id"]] = run

    def _update(self, runs, update, midnight):
        trip, changes = update["trip"], update.get("stop_time_update", [])
        relation = trip.get("schedule_relationship")
        if relation in ("NEW", "ADDED"):
            runs.append(Run(collections.defaultdict(str, trip), [
                Call(change["stop_id"], change["arrival"]["time"], change["departure"]["time"], True, True, number)
                for number, change in enumerate(changes)]))
            return
        own = [run for run in runs if run.trip["trip_id"] == trip["trip_id"] and run.calls]
        run = min(own, key=lambda run: abs(run.start - midnight - seconds(trip.get("start_time", "0:00:00"))))
        run.calls = [] if relation in ("CANCELED", "DELETED") else list(delayed(run.calls, update))


def delayed(calls, update):
    changes = {change["stop_sequence"]: change for change in update.get("stop_time_update", [])}
    delay, events = update.get("delay", 0), []  # Each has a time, and whether the update tells it.
    for call in calls:
        change = changes.get(call.sequence, {})
        relation = change.get("schedule_relationship")
        told = {name: change[name]["time"] - planned if "time" in change[name] else change[name]["delay"]
                for name, planned in (("arrival", call.arrival), ("departure", call.departure))
                if name in change and relation not in ("NO_DATA", "SKIPPED")}
        delay = 0 if relation == "NO_DATA" else told.get("arrival", told.get("departure", delay))
        events.append((call.arrival + delay, "arrival" in told))
        delay = told.get("departure", delay)
        events.append((call.departure + delay, "departure" in told))
    capped = [min(time, next((later for later, is_told in events[i:] if is_told), time))
              for i, (time, _) in enumerate(events)]
    times = list(itertools.accumulate(capped, max))
    for call, arrival, departure in zip(calls, times[::2], times[1::2]):
        if changes.get(call.sequence, {}).get("schedule_relationship") == "SKIPPED":
            call = call._replace(boards=False, alights=False, is_skipped=True)
        yield call._replace(arrival=arrival, departure=departure)

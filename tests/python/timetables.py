"""Writes GTFS feeds, and makes seeded ones in which all rules meet."""

import collections
import datetime
import itertools
import math
import random
import zoneinfo

from plain_feed import DAYS, EARTH_RADIUS

ZONE = zoneinfo.ZoneInfo("Europe/Lisbon")
# A trip at a stop, with the stop before, when it left that, and the stop after.
Passage = collections.namedtuple("Passage", "trip stop time before left after")


def clock(seconds):
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def moved(place, east, north):
    """By so many metres."""
    degrees = 180 / math.pi / EARTH_RADIUS
    return round(place[0] + east * degrees / math.cos(math.radians(place[1])), 6), round(place[1] + north * degrees, 6)


def write_feed(folder, tables):
    """Each table is a list of dicts. An empty one gets no file."""
    folder.mkdir()
    for name in filter(tables.get, tables):
        rows = tables[name]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
        (folder / f"{name}.txt").write_text("".join(",".join(line) + "\n" for line in lines))
    return folder


class RandomFeed:
    """Trips in and off the demo town round the night after `eve`, which overtake, repeat and go on as each other.

    No two rules of transfer are equally specific. Line 0 has no links, updates or rules for its trips, so it is plain
    what other headways make of it.
    """

    LINES, SEA = 20, (-20.1, 45)

    def __init__(self, seed, eve):
        self.dice, self.eve = random.Random(seed), eve
        self.tables = {name: [] for name in ("stops", "pathways", "routes", "trips", "stop_times", "frequencies",
                                             "transfers")}
        self.tables["agency"] = [{"agency_name": "A", "agency_timezone": ZONE.key}]
        self.groups = {}  # The platforms of each station, and each stop without one by itself.
        self._add_stops()
        self.platforms = [platform for own in self.groups.values() for platform in own]
        self.group_of = {platform: name for name, own in self.groups.items() for platform in own}
        self.calls_at = collections.defaultdict(list)
        self.changes = []  # The start, time of day, goal and lines of journeys whose change may have a rule.
        self._add_calendars()
        self._add_lines()
        self._add_rules()

    def place_in_town(self):
        return (round(self.dice.uniform(-20.025, -20.006) + self.dice.choice([0, 0.031]), 6),
                round(self.dice.uniform(44.993, 45.007), 6))

    def _add_stop(self, name, centre, spread, **more):
        lon, lat = moved(centre, self.dice.uniform(-spread, spread), self.dice.uniform(-spread, spread))
        self.tables["stops"].append({"stop_id": name, "stop_name": name.title(), "stop_lon": lon, "stop_lat": lat,
                                     "wheelchair_boarding": self.dice.choice(["", "", "", "", 0, 1, 1, 2])} | more)
        return name

    def _add_stops(self):
        for number in range(10):
            self.groups[f"stop{number}"] = [self._add_stop(f"stop{number}", self.place_in_town(), 0)]
        for number in range(4):
            self.groups[f"sea{number}"] = [self._add_stop(f"sea{number}", self.SEA, 250)]
        self._add_station("plaza", self.place_in_town(), entrances=0)
        self._add_station("hall", self.place_in_town(), entrances=2)
        self._add_station("deep", self.place_in_town(), entrances=2, has_pathways=True)
        self._add_station("seadeep", self.SEA, entrances=2, has_pathways=True)

    def _add_station(self, name, centre, entrances, has_pathways=False):
        dice = self.dice
        self._add_stop(name, centre, 0, location_type=1)
        doors = [self._add_stop(f"{name}-door{i}", centre, 90, location_type=2, parent_station=name)
                 for i in range(entrances)]
        self.groups[name] = [
            self._add_stop(f"{name}{i}", centre, 60, parent_station=name,
                           stop_access=dice.choice(["", "", 0, 1]) if doors and not has_pathways else "")
            for i in range(2 if has_pathways else 3)]
        if has_pathways:
            middle = self._add_stop(f"{name}-middle", centre, 30, location_type=3, parent_station=name,
                                    wheelchair_boarding=1)
            for end in doors + self.groups[name]:
                for mode in (dice.choice([1, 2, 4]), dice.choice([1, 5, 5])):
                    a, b = dice.sample([end, middle], 2)
                    self.tables["pathways"].append({
                        "pathway_id": len(self.tables["pathways"]), "from_stop_id": a, "to_stop_id": b,
                        "pathway_mode": mode, "is_bidirectional": int(mode != 4),
                        "traversal_time": dice.choice(["", "", 25, 70]), "length": dice.choice(["", 33, 81.5]),
                        "stair_count": dice.choice([20, -30]) if mode == 2 else "",
                        "max_slope": dice.choice(["", "", 0.05, -0.12]) if mode == 1 else "",
                        "min_width": dice.choice(["", "", "", "", 1.5, 0.7])})

    def _add_calendars(self):
        dice, week = self.dice, datetime.timedelta(7)
        self.tables["calendar"] = [
            {"service_id": service, "start_date": f"{self.eve - week:%Y%m%d}", "end_date": f"{self.eve + week:%Y%m%d}"}
            | {day: int(service == 0 or dice.random() < 0.8) for day in DAYS} for service in range(4)]
        self.tables["calendar_dates"] = [
            {"service_id": service, "date": f"{self.eve + datetime.timedelta(dice.randrange(2)):%Y%m%d}",
             "exception_type": dice.choice([1, 2])} for service in range(1, 4)]

    def _add_trip(self, line, calls, start, **more):
        """Returns its row, and when it ends."""
        dice, now = self.dice, start
        trip = {"trip_id": f"t{len(self.tables['trips'])}", "route_id": f"r{line}", "service_id": dice.randrange(4),
                "direction_id": dice.randrange(2), "wheelchair_accessible": dice.choice(["", 0, 1, 1, 1, 2]),
                "bikes_allowed": dice.choice(["", 1, 1, 1, 1, 2])} | more
        self.tables["trips"].append(trip)
        stops = [None, *(call[0] for call in calls), None]
        for number, (stop, pickup, drop_off) in enumerate(calls):
            left = now
            now += dice.choice([0, 60, 60, 120, 200, 200, 900] if number > 1 else [60, 200]) if number else 0
            arrival, now = now, now + (dice.choice([0, 0, 60]) if 0 < number < len(calls) - 1 else 0)
            self.tables["stop_times"].append({
                "trip_id": trip["trip_id"], "stop_sequence": 5 * number, "stop_id": stop, "pickup_type": pickup,
                "drop_off_type": drop_off, "arrival_time": clock(arrival), "departure_time": clock(now)})
            self.calls_at[self.group_of[stop]].append(Passage(trip, stop, now, stops[number], left, stops[number + 2]))
        return trip, now

    def _add_lines(self):
        dice, calls, ends = self.dice, [], []
        for line in range(self.LINES):
            self.tables["routes"].append(
                {"route_id": f"r{line}", "route_short_name": line, "route_type": dice.choice([3, 3, 0, 2])})
            goes_on = line > 1 and line % 4 != 1
            stops = dice.choices(self.platforms, k=dice.randint(2, 5))
            if goes_on:
                # Mostly from the same stop, but also from another platform, from afar, or back the way it came.
                last = calls[-1][0]
                stops[0] = dice.choice([last, last, last, dice.choice(self.groups[self.group_of[last]]), stops[0]])
                stops[1] = calls[-2][0] if dice.random() < 0.2 else stops[1]
            calls = [(stop, *dice.choices([0, 1, 2], [8, 1, 1], k=2)) for stop in stops]
            before, ends = ends if goes_on else [], []
            starts = dice.sample([*range(0, 3 * 3600, 30), *range(23 * 3600, 27 * 3600, 30)], 14)
            for start, previous in itertools.zip_longest(starts, before):
                if previous and dice.random() < 0.7:
                    ends.append(self._add_sequel(line, calls, *previous))
                elif line and dice.random() < 0.15:
                    self.tables["frequencies"].append({
                        "trip_id": self._add_trip(line, calls, start)[0]["trip_id"], "start_time": clock(start),
                        "end_time": clock(start + 5000), "headway_secs": 1250, "exact_times": dice.choice(["", 1])})
                else:
                    ends.append(self._add_trip(line, calls, start))

    def _add_sequel(self, line, calls, previous, end):
        kind = self.dice.choice(["block", "block", 4, 5])
        more = {} if kind == 4 else {"block_id": previous.setdefault("block_id", previous["trip_id"])}
        if kind != "block" or self.dice.random() < 0.7:
            more["service_id"] = previous["service_id"]
        trip, end = self._add_trip(line, calls, end + self.dice.choice([0, 0, 120, 900, 930]), **more)
        if kind != "block":
            self.tables["transfers"].append(
                {"from_trip_id": previous["trip_id"], "to_trip_id": trip["trip_id"], "transfer_type": kind})
        return trip, end

    def _connections(self, a, b):
        """The pairs of calls at two stations or stops between which one might change."""
        return [(off, on) for off in self.calls_at[a] for on in self.calls_at[b]
                if off.before and on.after and off.trip["route_id"] != on.trip["route_id"]
                and "r0" not in (off.trip["route_id"], on.trip["route_id"]) and (on.time - off.time) % 86400 <= 1400]

    def _add_rules(self):
        dice, names, rules = self.dice, list(self.groups), {}
        pairs = [(name, name) for name in names if dice.random() < 0.8] + [dice.sample(names, 2) for _ in range(14)]
        pairs += [dice.sample([name for name in names if name.startswith("sea")], 2) for _ in range(6)]
        for pair in dict.fromkeys(map(tuple, pairs)):
            connections = self._connections(*pair)
            connections = dice.sample(connections, min(len(connections), 25 if pair[0] == pair[1] else 4))
            self.changes += [(off.before, off.left, on.after, {off.trip["route_id"], on.trip["route_id"]})
                             for off, on in connections]
            for shape in [("", ""), ("route", ""), ("route", "route"), ("trip", ""), ("trip", "route"), ("trip",) * 2]:
                shape = dice.sample(shape, 2)
                for calls in (calls for calls in connections if dice.random() < (0.3 if "trip" in shape else 0.2)):
                    ends = pair if dice.random() < 0.5 else [call.stop for call in calls]
                    rule = dict(zip(("from_stop_id", "to_stop_id"), ends))
                    rule |= {f"{side}_{named}_id": call.trip[f"{named}_id"]
                             for side, named, call in zip(("from", "to"), shape, calls) if named}
                    kind, time = dice.choice([(0, ""), (0, 0), (0, 90), (1, ""), (1, 45), (2, 30), (2, 400), (2, 700),
                                              (2, 1500), (3, ""), (3, "")])
                    rules[tuple(rule.items())] = rule | {"transfer_type": kind, "min_transfer_time": time}
        self.tables["transfers"] += rules.values()

    def updates(self, feed):
        """Trip updates for the night, given the feed as plain_feed.py has read it."""
        dice, updates = self.dice, []
        for day in (self.eve, self.eve + datetime.timedelta(1)):
            for run in feed.runs([day]):
                if run.trip["route_id"] == "r0" or dice.random() < 0.6:
                    continue
                trip = {"trip_id": run.trip["trip_id"], "start_date": f"{day:%Y%m%d}"}
                if run.is_repeated:
                    trip["start_time"] = clock(run.start - feed.midnight(day)).zfill(8)
                if dice.random() < 0.15:
                    updates.append({"trip": trip | {"schedule_relationship": dice.choice(["CANCELED", "DELETED"])}})
                else:
                    calls = sorted(dice.sample(run.calls, dice.randint(1, 2)), key=lambda call: call.sequence)
                    updates.append({"trip": trip, "stop_time_update": [self._call_update(call) for call in calls]}
                                   | ({"delay": 150} if dice.random() < 0.2 else {}))
        for number in range(5):
            start = feed.midnight(self.eve) + 23 * 3600 + dice.randrange(0, 3 * 3600, 30)
            updates.append({
                "trip": {"trip_id": f"extra{number}", "route_id": f"r{dice.randrange(1, self.LINES)}",
                         "start_date": f"{self.eve:%Y%m%d}", "schedule_relationship": dice.choice(["NEW", "ADDED"])},
                "stop_time_update": [
                    {"stop_id": stop, "arrival": {"time": start + 300 * i}, "departure": {"time": start + 300 * i}}
                    for i, stop in enumerate(dice.sample(self.platforms, 3))]})
        return updates

    def _call_update(self, call):
        delay = self.dice.choice([-45, 0, 100, 400, 1300])
        return {"stop_sequence": call.sequence} | self.dice.choice([
            {"arrival": {"delay": delay}},
            {"arrival": {"time": call.arrival + delay}, "stop_id": call.stop},
            {"arrival": {"delay": delay}, "departure": {"time": call.departure + delay + 40}},
            {"schedule_relationship": "SKIPPED"},
            {"schedule_relationship": "NO_DATA"}])

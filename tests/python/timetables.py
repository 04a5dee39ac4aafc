"""Seeded GTFS feeds, and a plain search of them that shares nothing with the engine."""

import datetime
import math
import random
import zoneinfo

ZONE = zoneinfo.ZoneInfo("Europe/Lisbon")
DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def clock(seconds):
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def write_feed(folder, tables):
    """Each table is a list of dicts."""
    folder.mkdir()
    for name, rows in tables.items():
        columns = list(dict.fromkeys(column for row in rows for column in row))
        lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
        (folder / f"{name}.txt").write_text("".join(",".join(line) + "\n" for line in lines))
    return folder


class RandomFeed:
    """Trips round the night after `eve`, which overtake each other, repeat, and cannot be used at every stop."""

    def __init__(self, seed, places, eve):
        dice, stops = random.Random(seed), range(len(places))
        self.places, self.eve = places, eve
        self.weekdays = [[dice.random() < 0.7 for _ in DAYS] for _ in range(3)]
        self.exceptions = {
            (service, eve + datetime.timedelta(dice.randrange(2))): dice.random() < 0.5 for service in range(3)
        }
        self.rules = {(dice.choice(stops), dice.choice(stops)): dice.choice([None, 30, 400]) for _ in range(40)}
        self.rules |= {(stop, stop): dice.choice([None, 240]) for stop in dice.sample(stops, 4)}
        self.trips = []
        for line in range(9):
            calls = [
                (stop, dice.random() < 0.9, dice.random() < 0.9) for stop in dice.choices(stops, k=dice.randint(2, 6))
            ]
            for _ in range(9):
                now, times = dice.choice([0, 23 * 3600]) + dice.randrange(0, 4 * 3600, 30), []
                for _ in calls:
                    times.append((now, now + dice.choice([0, 0, 60])))
                    now = times[-1][1] + dice.choice([0, 60, 120, 200, 1500])
                repeats = range(times[0][1] + 60, times[0][1] + 5000, 1250) if dice.random() < 0.2 else None
                self.trips.append(
                    {"line": line, "service": dice.randrange(3), "calls": calls, "times": times, "repeats": repeats}
                )
        self.runs = list(self._runs())

    def tables(self):
        def stamp(day):
            return day.strftime("%Y%m%d")

        week, trips = datetime.timedelta(7), list(enumerate(self.trips))
        return {
            "agency": [{"agency_name": "A", "agency_timezone": ZONE.key}],
            "stops": [
                {"stop_id": i, "stop_name": f"Stop {i}", "stop_lon": lon, "stop_lat": lat}
                for i, (lon, lat) in enumerate(self.places)
            ],
            "routes": [{"route_id": line, "route_short_name": line, "route_type": 3} for line in range(9)],
            "calendar": [
                {"service_id": i, "start_date": stamp(self.eve - week), "end_date": stamp(self.eve + week)}
                | dict(zip(DAYS, map(int, days)))
                for i, days in enumerate(self.weekdays)
            ],
            "calendar_dates": [
                {"service_id": service, "date": stamp(day), "exception_type": 2 - runs}
                for (service, day), runs in self.exceptions.items()
            ],
            "trips": [{"trip_id": i, "route_id": trip["line"], "service_id": trip["service"]} for i, trip in trips],
            "stop_times": [
                {
                    "trip_id": i,
                    "stop_sequence": 5 * j,
                    "stop_id": stop,
                    "arrival_time": clock(arrival),
                    "departure_time": clock(departure),
                    "pickup_type": int(not boards),
                    "drop_off_type": int(not alights),
                }
                for i, trip in trips
                for j, ((stop, boards, alights), (arrival, departure)) in enumerate(zip(trip["calls"], trip["times"]))
            ],
            "frequencies": [
                {
                    "trip_id": i,
                    "start_time": clock(trip["repeats"].start),
                    "end_time": clock(trip["repeats"].stop),
                    "headway_secs": trip["repeats"].step,
                }
                for i, trip in trips
                if trip["repeats"]
            ],
            "transfers": [
                {"from_stop_id": a, "to_stop_id": b, "transfer_type": 2 if time else 3, "min_transfer_time": time or ""}
                for (a, b), time in self.rules.items()
            ],
        }

    def _runs(self):
        """Each is its trip's id, and for each call the stop, both rules and both timestamps."""
        for day in (self.eve + datetime.timedelta(offset) for offset in range(-3, 5)):
            midnight = int(datetime.datetime.combine(day, datetime.time(12), ZONE).timestamp()) - 12 * 3600
            for number, trip in enumerate(self.trips):
                if self.exceptions.get((trip["service"], day), self.weekdays[trip["service"]][day.weekday()]):
                    first = trip["times"][0][1]
                    for shift in (midnight + start - first for start in trip["repeats"] or [first]):
                        yield str(number), [
                            (*call, shift + a, shift + b) for call, (a, b) in zip(trip["calls"], trip["times"])
                        ]

    def change_times(self, walks, max_walk, transfer_seconds):
        """For each pair of stops, the least time between two vehicles."""
        def least(a, b):
            rule = self.rules.get((a, b), 0 if a == b else walks[a][b])
            if rule is None or (a != b and (rule > max_walk or max_walk == 0)):
                return math.inf
            return rule if transfer_seconds is None else transfer_seconds if a == b else max(rule, transfer_seconds)

        return [[least(a, b) for b in range(len(self.places))] for a in range(len(self.places))]

    def alightings(self, start, first_walks, changes, rides):
        """For one ride, two and so on, the earliest time to get off at each stop."""
        ready, alighted = [start + walk for walk in first_walks], [math.inf] * len(first_walks)
        runs = [calls for _, calls in self.runs if calls[-1][3] >= start and calls[0][4] <= start + 86400]
        for _ in range(rides):
            for calls in runs:
                is_on = False
                for stop, boards, alights, arrival, departure in calls:
                    if is_on and alights:
                        alighted[stop] = min(alighted[stop], arrival)
                    is_on = is_on or (boards and ready[stop] <= departure)
            yield list(alighted)
            ready = [
                min(ready[b], *(time + changes[a][b] for a, time in enumerate(alighted))) for b in range(len(ready))
            ]

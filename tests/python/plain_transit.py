"""A plain search of a GTFS feed and a checker of journeys. They follow the docs, and share nothing with the engine."""

import collections
import datetime
import functools
import itertools
import math

from plain_feed import whole

DAY = 86400
# GTFS's order, by what a rule names on its two sides: a trip (2), a route (1) or neither.
RANKS = [[0, 0], [0, 1], [1, 1], [0, 2], [1, 2], [2, 2]]


def stamp(text):
    return int(datetime.datetime.fromisoformat(text).timestamp())


class Search:
    """Journeys within a day of `time`, under the engine's options. An end is the id of a stop, or a place."""

    def __init__(self, walks, time, *, updates=(), max_walk=1200, max_duration=DAY, max_transfers=15,
                 transfer_seconds=None, walk_speed=5, wheelchair=False, carry_bike=False, modes=None, exclude_lines=(),
                 exclude_stops=(), headways=None):
        assert wheelchair == walks.wheelchair
        self.walks, self.feed = walks, walks.feed
        self.max_walk, self.max_duration, self.max_transfers = max_walk, max_duration, max_transfers
        self.transfer_seconds, self.walk_speed = transfer_seconds, walk_speed
        feed, today = walks.feed, datetime.datetime.fromtimestamp(time, walks.feed.zone).date()

        def may_ride(trip):
            return not (wheelchair and whole(trip["wheelchair_accessible"]) == 2
                        or carry_bike and whole(trip["bikes_allowed"]) != 1
                        or modes and feed.mode(trip) not in modes
                        or any(feed.is_on_line(trip, line) for line in exclude_lines))

        days = [today + datetime.timedelta(offset) for offset in range(-2, 3)]
        self.runs = dict.fromkeys(run for run in feed.runs(days, headways, updates) if may_ride(run.trip))
        self.stops = {stop for stop in feed.platforms if walks.may_use(stop)}
        self.stops -= {platform for stop in exclude_stops for platform in feed.platforms_of(stop)}
        self.rules = collections.defaultdict(list)
        for rule in feed.rules:
            for pair in itertools.product(*(feed.platforms_of(rule[end]) for end in ("from_stop_id", "to_stop_id"))):
                self.rules[pair].append(rule)
        self.named_trips = {rule[end] for rule in feed.rules for end in ("from_trip_id", "to_trip_id")}
        self.walk, self.change, self._near = map(functools.cache, (self.walk, self.change, self._near))

    def _scaled(self, seconds):
        return math.ceil(seconds * 5 / self.walk_speed) if seconds < math.inf else seconds

    def walk(self, a, b):
        """Between two ends, or infinity if that is too far."""
        if isinstance(a, str) and isinstance(b, str):
            pairs = list(itertools.product(self.feed.platforms_of(a), self.feed.platforms_of(b)))
            if any(one == other for one, other in pairs):
                return 0
            seconds = min(itertools.starmap(self.walks.between, pairs)) if self.max_walk else math.inf
        elif isinstance(b, str):
            seconds = self.walks.from_place(a, b)
        elif isinstance(a, str):
            seconds = self.walks.to_place(a, b)
        else:
            seconds = 0 if a == b else self.walks.streets.seconds(a, b)
        return self._scaled(seconds) if self._scaled(seconds) <= self.max_walk else math.inf

    def vehicle(self, run):
        """As much of a run as a rule can tell apart."""
        return run.trip["route_id"], run.trip["trip_id"] if run.trip["trip_id"] in self.named_trips else None

    def _rule(self, a, arriving, b, leaving):
        def fits(rule, side, vehicle):
            route, trip = rule[f"{side}_route_id"], rule[f"{side}_trip_id"]
            return trip == vehicle[1] if trip else route in ("", vehicle[0])

        def rank(rule):
            named = [2 if rule[f"{side}_trip_id"] else int(bool(rule[f"{side}_route_id"])) for side in ("from", "to")]
            return RANKS.index(sorted(named)), (rule["from_stop_id"] == a) + (rule["to_stop_id"] == b)

        fitting = [rule for rule in self.rules[a, b] if fits(rule, "from", arriving) and fits(rule, "to", leaving)]
        return max(fitting, key=rank, default=collections.defaultdict(str))

    def change(self, a, arriving, b, leaving):
        """The least time between two vehicles."""
        rule = self._rule(a, arriving, b, leaving)
        kind, least = whole(rule["transfer_type"]), whole(rule["min_transfer_time"])
        if kind == 3 or (a != b and self.max_walk == 0):
            return math.inf
        if a == b:
            return least if self.transfer_seconds is None else self.transfer_seconds
        if kind == 0 and least == 0:
            time = self.walk(a, b)
        elif self.walks.wheelchair or self.walk_speed < 5 or self.feed.metres(a, b) > 200 + 2.5 * least:
            time = max(least, self.walk(a, b))
        else:
            time = least if min(least, self._scaled(self.walks.straight(a, b))) <= self.max_walk else math.inf
        return max(time, self.transfer_seconds or 0)

    def _near(self, b):
        return [a for a in self.stops if self.rules[a, b] or self.walk(a, b) < math.inf]

    def _ride(self, run, first, alighted):
        for call in run.calls[first + 1:]:
            if call.alights and call.stop in self.stops:
                own, vehicle = alighted[call.stop], self.vehicle(run)
                own[vehicle] = min(own.get(vehicle, math.inf), call.arrival)
        for following in run.onward:
            if following in self.runs:
                self._ride(following, 0, alighted)

    def _boardings(self, run):
        return ((i, call) for i, call in enumerate(run.calls[:-1]) if call.boards and call.stop in self.stops)

    def _rounds(self, start, time, deadline):
        """With at most one ride, two and so on: the earliest time to get off each vehicle at each stop."""
        runs = [run for run in self.runs if run.calls[-1].arrival >= time and run.start <= deadline]
        before, alighted = None, {stop: {} for stop in self.stops}
        for _ in range(self.max_transfers + 1):
            if alighted != before:
                before = {stop: dict(own) for stop, own in alighted.items()}

                @functools.cache
                def ready(b, leaving):
                    return min([time + self.walk(start, b), *(
                        off + self.change(a, arriving, b, leaving)
                        for a in self._near(b) for arriving, off in before[a].items())])

                for run in runs:
                    vehicle = self.vehicle(run)
                    for first, call in self._boardings(run):
                        if ready(call.stop, vehicle) <= call.departure:
                            self._ride(run, first, alighted)
                            break
            yield {stop: min(own.values()) for stop, own in alighted.items() if own}

    def arrivals(self, start, goals, time, deadline=None):
        """For each goal, the earliest arrival without a change, with at most one, and so on."""
        deadline = deadline or time + self.max_duration
        rounds = list(self._rounds(start, time, deadline))
        best = [[min([time + self.walk(start, goal), *(off + self.walk(stop, goal) for stop, off in alighted.items())])
                 for alighted in rounds] for goal in goals]
        return [[arrival if arrival <= deadline else math.inf for arrival in own] for own in best]

    def best(self, start, goal, time, deadline=None):
        """The changes and the arrival of each journey that arrives sooner than those with fewer changes."""
        [own] = self.arrivals(start, [goal], time, deadline)
        return [(changes, arrival) for changes, arrival in enumerate(own) if arrival < min([math.inf, *own[:changes]])]

    def unbeaten(self, start, goal, first, last, deadline):
        """Departure, changes and arrival of the journeys that leave from `first` to `last`, and that none beats."""
        times = {call.departure - self.walk(start, call.stop) for run in self.runs for _, call in self._boardings(run)}
        found, later = [], self.arrivals(start, [goal], last + 1, deadline)[0]
        for time in sorted((time for time in times if first <= time <= last), reverse=True):
            [own] = self.arrivals(start, [goal], time, deadline)
            found += [(time, changes, arrival) for changes, arrival in enumerate(own)
                      if arrival < min([later[changes], *own[:changes]])]
            later = own
        return sorted(found)

    def _runs_of(self, leg):
        """Each run that the leg may be, with the indexes of its first and last call."""
        told = [(stop["id"],) if stop.get("skipped") else (stop["id"], stamp(stop["arrival"]), stamp(stop["departure"]))
                for stop in leg["stops"]]
        assert (leg["from"]["id"], leg["departure"]) == (told[0][0], leg["stops"][0]["departure"])
        assert (leg["to"]["id"], stamp(leg["arrival"]))[:len(told[-1])] == told[-1][:2]
        return [(run, first, first + len(told) - 1)
                for run in self.runs if run.trip["trip_id"] == leg["trip_id"] for first in range(len(run.calls))
                if [call[:1 if call.is_skipped else 3] for call in run.calls[first:first + len(told)]] == told]

    def check(self, journey, start, goal):
        """The legs join in time, each ride is in the timetable, and each walk and change keeps the rules."""
        departure, arrival = int(journey.departure.timestamp()), int(journey.arrival.timestamp())
        times = [departure, *(stamp(leg[key]) for leg in journey.legs for key in ("departure", "arrival")), arrival]
        assert times == sorted(times) and times[0] == times[1] and times[-2] == times[-1]
        assert journey.duration == arrival - departure
        rides = [leg for leg in journey.legs if "trip_id" in leg]
        assert journey.transfers == max(sum(not ride.get("stays_seated") for ride in rides) - 1, 0)
        if not rides:
            assert journey.duration == self.walk(start, goal)
            return
        assert stamp(rides[0]["departure"]) - departure == self.walk(start, rides[0]["from"]["id"])
        assert arrival - stamp(rides[-1]["arrival"]) == self.walk(rides[-1]["to"]["id"], goal)

        def may_alight(run, _, last):
            return run.calls[last].alights and run.calls[last].stop in self.stops

        def may_follow(before, run, first, is_seated):
            if is_seated:
                return before and before[2] == len(before[0].calls) - 1 and first == 0 and run in before[0].onward
            on = run.calls[first]
            if not on.boards or on.stop not in self.stops or not before:
                return on.boards and on.stop in self.stops
            off = before[0].calls[before[2]]
            least = self.change(off.stop, self.vehicle(before[0]), on.stop, self.vehicle(run))
            return may_alight(*before) and on.departure - off.arrival >= least

        possible = [None]
        for ride in rides:
            runs = self._runs_of(ride)
            assert runs, f"no such ride on {ride['trip_id']} at {ride['departure']}"
            assert ride["mode"] == self.feed.mode(runs[0][0].trip)
            possible = [(run, first, last) for run, first, last in runs
                        if any(may_follow(before, run, first, ride.get("stays_seated")) for before in possible)]
            assert possible, f"one cannot get on {ride['trip_id']} at {ride['from']['id']}"
        assert any(itertools.starmap(may_alight, possible)), f"one cannot get off at {rides[-1]['to']['id']}"

    def check_departing(self, journeys, start, goal, time):
        """They are the best from `time` on, and none could leave a second later."""
        found = [(journey.transfers, int(journey.arrival.timestamp())) for journey in journeys]
        assert found == (expected := self.best(start, goal, time)), f"found {found}, expected {expected}"
        for journey, (changes, arrival) in zip(journeys, found):
            self.check(journey, start, goal)
            departure = int(journey.departure.timestamp())
            assert departure >= time
            assert self.arrivals(start, [goal], departure + 1, arrival)[0][changes] > arrival, "it could leave later"

    def check_arriving(self, journeys, start, goal, time):
        """They leave as late as can be, and none could then arrive sooner."""
        departures = {journey.transfers: int(journey.departure.timestamp()) for journey in journeys}
        assert len(departures) == len(journeys)
        assert all(a[0] < b[0] and a[1] < b[1] for a, b in itertools.pairwise(departures.items()))
        latest = time - self.max_duration - 1
        for journey in journeys:
            self.check(journey, start, goal)
            assert departures[journey.transfers] > latest and journey.transfers <= self.max_transfers
            [own] = self.arrivals(start, [goal], departures[journey.transfers], time)
            assert own[journey.transfers] == journey.arrival.timestamp(), "it could arrive sooner"
        one_later = functools.cache(lambda departure: self.arrivals(start, [goal], departure + 1, time)[0])
        for changes in range(self.max_transfers + 1):
            latest = departures.get(changes, latest)
            assert one_later(latest)[changes] > time, f"with {changes} changes one could leave after {latest}"

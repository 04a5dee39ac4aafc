"""The walks between the stops of a feed, as docs/gtfs.md has them, in whole seconds at the profile's own speed."""

import collections
import functools
import heapq
import itertools
import math

from plain_feed import whole

SPEED = 1.25
BUSES = {"bus", "coach", "trolleybus"}
STAIRS, ESCALATOR, LIFT = 2, 4, 5


class NoStreets:
    """What `Walks` needs to know of a map, here of one that lies far from the feed."""

    def seconds(self, a, b):
        """From one place to another, with the straight lines to and from the street."""
        return math.inf

    def offset(self, place):
        """The metres to the nearest street."""
        return math.inf


class Walks:
    def __init__(self, feed, streets=NoStreets(), wheelchair=False):
        self.feed, self.streets, self.wheelchair = feed, streets, wheelchair
        self.between, self.doors, self._paths = map(functools.cache, (self.between, self.doors, self._paths))
        self.on_pathways = {row[end] for row in feed.pathways for end in ("from_stop_id", "to_stop_id")}
        self.ways = collections.defaultdict(list)
        for row in filter(self._may_take, feed.pathways):
            self.ways[row["from_stop_id"]].append((row["to_stop_id"], self._time_of(row)))
            if whole(row["is_bidirectional"]):
                self.ways[row["to_stop_id"]].append((row["from_stop_id"], self._time_of(row)))
        self.named_together = {
            frozenset(pair) for rule in feed.rules
            for pair in itertools.product(*(feed.platforms_of(rule[end]) for end in ("from_stop_id", "to_stop_id")))}

    def may_use(self, stop):
        return not self.wheelchair or self.feed.takes_wheelchair(stop)

    def straight(self, a, b):
        return math.ceil(self.feed.metres(a, b) / SPEED)

    def from_place(self, place, stop):
        return min((self.streets.seconds(place, self.feed.place(door)) + inward
                    for door, (inward, _) in self.doors(stop).items() if self._is_on_street(door)), default=math.inf)

    def to_place(self, stop, place):
        return min((outward + self.streets.seconds(self.feed.place(door), place)
                    for door, (_, outward) in self.doors(stop).items() if self._is_on_street(door)), default=math.inf)

    def between(self, a, b):
        if a == b:
            return 0
        times = [self._by_pathways(a, b)]
        if self.feed.station(a) == self.feed.station(b) != "" and all(
                self._has_pathways(stop) and stop in self.doors(stop) for stop in (a, b)):
            return times[0]
        for (leaving, (_, out)), (entering, (inward, _)) in itertools.product(*(self.doors(s).items() for s in (a, b))):
            times.append(out + self._door_to_door(leaving, entering) + inward)
        belong_together = self.feed.station(a) == self.feed.station(b) != "" or frozenset((a, b)) in self.named_together
        if (belong_together and not self._has_pathways(a) and not self._has_pathways(b)
                and not all(stop in self.doors(stop) and self._is_on_street(stop) for stop in (a, b))):
            times.append(self.straight(a, b))
        return min(times)

    def doors(self, stop):
        """For each, the seconds from it to the stop, and back."""
        access = self.feed.stops[stop]["stop_access"]
        entrances = self.feed.inside(self.feed.station(stop), 2)
        usable = filter(self.may_use, entrances)
        if entrances and self._has_pathways(stop) and access != "1":
            return {door: (self._by_pathways(door, stop), self._by_pathways(stop, door)) for door in usable}
        if entrances and access != "1" and (access == "0" or self.feed.modes_at[stop] - BUSES):
            return {door: (self.straight(door, stop),) * 2 for door in usable}
        return {stop: (0, 0)}

    def _is_on_street(self, door):
        return self.streets.offset(self.feed.place(door)) <= 300

    def _door_to_door(self, a, b):
        places, apart = (self.feed.place(a), self.feed.place(b)), self.feed.metres(a, b)
        by_streets = self.streets.seconds(*places) if self._is_on_street(a) and self._is_on_street(b) else math.inf
        is_near = apart <= 300 and apart < max(map(self.streets.offset, places))
        return min(by_streets, self.straight(a, b) if is_near else math.inf)

    def _points(self, stop):
        return [stop, *self.feed.inside(stop, 4)]

    def _has_pathways(self, stop):
        return not self.on_pathways.isdisjoint(self._points(stop))

    def _by_pathways(self, a, b):
        return min(self._paths(a).get(point, math.inf) for point in self._points(b))

    def _paths(self, start):
        reached, queue = {}, sorted((0, point) for point in self._points(start))
        while queue:
            time, point = heapq.heappop(queue)
            if point not in reached:
                reached[point] = time
                for other, more in self.ways[point]:
                    heapq.heappush(queue, (time + more, other))
        return reached

    def _may_take(self, row):
        return not self.wheelchair or (
            whole(row["pathway_mode"]) not in (STAIRS, ESCALATOR) and abs(float(row["max_slope"] or 0)) <= 0.083
            and float(row["min_width"] or 1) >= 0.8 and self.may_use(row["from_stop_id"])
            and self.may_use(row["to_stop_id"]))

    def _time_of(self, row):
        if row["traversal_time"]:
            return math.ceil(float(row["traversal_time"]))
        length = float(row["length"] or self.feed.metres(row["from_stop_id"], row["to_stop_id"]))
        return math.ceil(length / SPEED) + abs(whole(row["stair_count"])) + 60 * (whole(row["pathway_mode"]) == LIFT)

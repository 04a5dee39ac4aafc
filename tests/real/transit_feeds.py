"""Compares journeys in real feeds with a plain search, and their fares with the feeds' tables: transit_feeds.py SHARED.

The feeds are imported with the demo town, so no stop has a street.
"""

import datetime
import itertools
import random
import sys
import tempfile
from pathlib import Path

import chemin

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests/python"))
from plain_feed import Feed  # noqa: E402
from plain_transit import Search, stamp  # noqa: E402
from plain_walks import Walks  # noqa: E402


class City:
    def __init__(self, archive, day, scratch):
        self.name, self.feed = archive.stem, Feed(archive)
        self.day = datetime.date.fromisoformat(day)
        self.map = chemin.build(ROOT / "data/demo-town.osm", Path(scratch) / self.name, profile="foot,wheelchair",
                                gtfs=archive)
        served = {call.stop for run in self.feed.runs([self.day]) for call in run.calls}
        self.stations = sorted({self.feed.station(stop) or stop for stop in served})

    def time(self, seconds):
        return self.feed.midnight(self.day) + seconds

    def journeys(self, ends, time, **options):
        return self.map.journeys(
            stops=list(ends), depart_at=datetime.datetime.fromtimestamp(time, self.feed.zone).isoformat(), **options)

    def zone(self, end):
        return self.feed.stops[end["id"]]["zone_id"]


def rides_of(journey):
    return [leg for leg in journey.legs if "trip_id" in leg]


def report(city, what, count, faults):
    for fault in faults[:10]:
        print("   ", *fault)
    print(f"{city.name}: {count} {what}, {len(faults)} differ", flush=True)
    return count > 0 and not faults


def compare_journeys(city, with_wheelchairs):
    dice, faults, count = random.Random(1), [], 0
    walks = [Walks(city.feed, wheelchair=wheelchair) for wheelchair in (False, True)]
    options = [{"wheelchair": wheelchair, "max_duration": 3 * 3600} for wheelchair in (False, True)]
    searches = [Search(own, city.time(12 * 3600), **asked) for own, asked in zip(walks, options)]
    for number in range(200):
        kind = with_wheelchairs and number % 3 == 0
        ends, time = dice.sample(city.stations, 2), city.time(dice.randrange(4 * 3600, 24 * 3600))
        journeys = city.journeys(ends, time, **options[kind])
        count += len(journeys)
        try:
            searches[kind].check_departing(journeys, *ends, time)
        except AssertionError as error:
            faults.append((*ends, time, options[kind], repr(error)))
    return report(city, "journeys for 200 requests", count, faults)


class ZoneFares:
    """Version 1, where each fare allows any number of changes."""

    def __init__(self, city):
        self.city, self.fares = city, {row["fare_id"]: row for row in city.feed.rows("fare_attributes")}
        self.rules = {}
        for row in city.feed.rows("fare_rules"):
            self.rules.setdefault((row["route_id"], row["origin_id"], row["destination_id"]), set()).add(row["fare_id"])

    def ticket(self, rides):
        zones = self.city.zone(rides[0]["from"]), self.city.zone(rides[-1]["to"])
        span = stamp(rides[-1]["departure"]) - stamp(rides[0]["departure"])
        fitting = set.intersection(*(
            {fare for key in itertools.product((ride["route_id"], ""), (zones[0], ""), (zones[1], ""))
             for fare in self.rules.get(key, ())} for ride in rides))
        return min((float(self.fares[fare]["price"]) for fare in fitting
                    if span <= float(self.fares[fare]["transfer_duration"] or "inf")), default=None)

    def price(self, rides):
        """The through fare, or else the cheapest way to divide the rides. Nobody buys a new ticket while seated."""
        if rides and self.ticket(rides) is not None:
            return self.ticket(rides)
        ends = [end for end in range(1, len(rides) + 1) if end == len(rides) or not rides[end].get("stays_seated")]
        splits = [(self.ticket(rides[:end]), self.price(rides[end:])) for end in ends]
        return min((sum(split) for split in splits if None not in split), default=None) if rides else 0


def sound_transit_fare(rides, zone_fares):
    """Version 2 has one adult fare for two hours on Link and the T Line. Only version 1 has one for Sounder."""
    networks = [zone_fares.city.feed.routes[ride["route_id"]]["network_id"] for ride in rides]
    if "sounder_network" in networks:
        return zone_fares.price(rides)
    # Its rules of transfer are of type 2, so a second change costs the fare again. Link does not meet the T Line.
    [fare] = {{"link_network": 3, "tline_network": 2}[network] for network in networks}
    return fare * max(sum(not ride.get("stays_seated") for ride in rides) - 1, 1)


def compare_fares(city, times, expected_price, least_changes=0):
    faults, count, unknown = [], 0, 0
    for ends, time in itertools.product(itertools.permutations(city.stations, 2), times):
        for journey in city.journeys(ends, city.time(time), max_duration=6 * 3600):
            if rides_of(journey) and journey.transfers >= least_changes:
                found, expected = journey.price and journey.price["total"], expected_price(rides_of(journey))
                count, unknown = count + 1, unknown + (expected is None)
                if (found is None) != (expected is None) or abs((found or 0) - (expected or 0)) > 0.001:
                    faults.append((*ends, [ride["route_id"] for ride in rides_of(journey)], found, "for", expected))
    return report(city, f"fares ({unknown} not in the feed)", count, faults)


def main(shared, scratch):
    bart, wmata, caltrain, sound = (
        City(Path(shared) / "transit" / f"{name}.zip", day, scratch) for name, day in
        [("bart", "2023-05-10"), ("wmata", "2026-05-06"), ("caltrain", "2023-11-07"), ("sound-transit", "2025-01-15")])
    sound_zones = ZoneFares(sound)
    return all([
        compare_journeys(bart, with_wheelchairs=False),
        compare_journeys(wmata, with_wheelchairs=True),
        compare_fares(bart, [8 * 3600], ZoneFares(bart).price),
        compare_fares(caltrain, [6 * 3600, 15 * 3600], ZoneFares(caltrain).price),
        compare_fares(sound, [6 * 3600, 15 * 3600], lambda rides: sound_transit_fare(rides, sound_zones), 1)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(sys.argv[1], folder) else 1)

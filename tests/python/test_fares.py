"""Fares of both versions on examples, and the cheapest journey against a list of all journeys."""

import itertools
import math
import random

import chemin
import numpy as np
import pytest
from plain_transit import stamp
from small_feeds import at, build, far_apart, feed, journeys, rides, service, stop, trip
from timetables import clock

TRIPS = [trip("L", "a 08:00, b 08:10, c 08:20"), trip("M", "c 08:30, d 08:40"), trip("N", "d 09:00, e 09:10"),
         trip("O", "e 09:20, f 09:30")]


def table(columns, *rows):
    return [dict(itertools.zip_longest(columns.split(), row.split(","), fillvalue="")) for row in rows]


def chain(trips=TRIPS, routes=None, **tables):
    """Four lines, one after the other. Each is a network of its own, and each stop an area."""
    networks = {name: {"network_id": name} | (routes or {}).get(name, {}) for name in "LMNO"}
    return feed(far_apart("abcdef", zone_id="123344"), trips, networks, areas=[{"area_id": name} for name in "abcdef"],
                stop_areas=[{"area_id": name, "stop_id": name} for name in "abcdef"]) | tables


def total(roads, *arguments, **options):
    [journey] = journeys(roads, *arguments, **options)
    if journey.price is None:
        return None
    assert journey.price["total"] == pytest.approx(sum(fare["amount"] for fare in journey.price["fares"]))
    return round(journey.price["total"], 6)


def totals(roads, ends, **options):
    return [total(roads, *pair, **options) for pair in ends.split()]


def version_1(fares, rules=()):
    attributes = table("fare_id price transfers transfer_duration agency_id", *fares)
    return {"fare_attributes": [{"currency_type": "EUR", "payment_method": 1} | row for row in attributes],
            "fare_rules": table("fare_id route_id origin_id destination_id contains_id", *rules)}


@pytest.mark.parametrize("fares, rules, ends, expected", [
    # How many rides a ticket covers, and for how long from the first boarding to the last.
    (["flat,1.5,0"], [], "ab ad af", [1.5, 3, 6]),
    (["flat,1.5,1"], [], "ad ae af", [1.5, 3, 3]),
    (["flat,1.5,2"], [], "ae af", [1.5, 3]),
    (["flat,1.5,"], [], "af", [1.5]),
    (["flat,1.5,,3600"], [], "ae af", [1.5, 3]),
    (["flat,1.5,,3599"], [], "ad ae be", [1.5, 3, 1.5]),
    (["single,1,0", "day,2.5,"], [], "ad ae", [2, 2.5]),
    (["free,0,"], [], "af", [0]),
    # Lines. Taking the longest ticket first would cost 2 + 5 to e.
    (["l,1,0", "m,2,0"], ["l,L", "m,M"], "ac cd ad ae", [1, 2, 3, None]),
    (["lm,2,", "mn,2.5,", "l,1,0", "n,5,0"], ["lm,L", "lm,M", "mn,M", "mn,N", "l,L", "n,N"], "ad ae", [2, 3.5]),
    (["any,1,0", "express,4,0"], ["express,M"], "ac cd ae", [1, 4, 6]),
    # The first and the last zone of a ticket.
    (["near,1,", "far,3,"], ["near,,1,2", "near,,2,3", "far,,1,3"], "ab bc ac ad cd", [1, 1, 3, 3, None]),
    (["through,5,", "in,2,", "out,2,"], ["through,,1,4", "in,,1,3", "out,,3,4"], "af", [5]),
    (["from,2,", "to,1,"], ["from,,1", "to,,,4"], "ab ad ae bc", [2, 2, 1, None]),
    # The zones that are called at.
    (["two,1,", "ends,2,", "three,3,"],
     ["two,,,,1", "two,,,,2", "ends,,,,1", "ends,,,,3", "three,,,,1", "three,,,,2", "three,,,,3"],
     "ab ac ad bc ae", [1, 3, 3, None, None]),
])
def test_version_1(tmp_path, fares, rules, ends, expected):
    assert totals(build(tmp_path, chain(**version_1(fares, rules))), ends) == expected


def test_a_fare_holds_for_its_agency(tmp_path):
    agencies = table("agency_id agency_name agency_timezone", "A,One,Etc/UTC", "B,Two,Etc/UTC")
    routes = {name: {"agency_id": agency} for name, agency in zip("LMNO", "AABA")}
    roads = build(tmp_path, chain(routes=routes, agency=agencies, **version_1(["a,1,,,A", "b,2.5,,,B"])))
    assert totals(roads, "ad de ae af") == [1, 2.5, 3.5, 4.5]


def test_a_price_names_its_fares_and_their_legs(tmp_path):
    stops = far_apart("acd") + [stop("start", 5000, 100)]
    roads = build(tmp_path, feed(stops, [trip("L", "a 08:00, c 08:20"), TRIPS[1]], **version_1(
        ["l,1.2,0", "m,2,0"], ["l,L", "m,M"])))
    [journey] = journeys(roads, "start", "d")
    assert (journey.price["total"], journey.price["currency"]) == (pytest.approx(3.2), "EUR")
    assert [(fare["id"], fare["amount"], [journey.legs[leg]["trip_id"] for leg in fare["legs"]])
            for fare in journey.price["fares"]] == [("l", 1.2, ["L"]), ("m", 2, ["M"])]
    timed = journeys(roads, "start", "d", hour_price=36)[0].price
    assert timed["time"] == pytest.approx(journey.duration / 100, abs=0.01)
    assert timed["total"] == pytest.approx(3.2 + timed["time"], abs=0.01)
    assert total(roads, "start", "a") == 0


def test_a_feed_without_fares_has_no_price(tmp_path):
    assert total(build(tmp_path, chain()), "a", "b") is None


@pytest.mark.parametrize("currency, expected", [("EUR", 3.5), ("USD", None)])
def test_each_feed_prices_its_own_rides(tmp_path, currency, expected):
    second = version_1(["flat,2,"])
    second["fare_attributes"][0]["currency_type"] = currency
    roads = build(tmp_path, feed([stop("a", 5000), stop("b", 0)], [trip("L", "a 08:00, b 08:10")],
                                 **version_1(["flat,1.5,"])),
                  feed([stop("c", 0, 50), stop("d", -5000)], [trip("M", "c 08:20, d 08:30")], **second))
    assert totals(roads, "ab ad") == [1.5, expected]
    assert journeys(roads, "c", "d")[0].price["currency"] == currency


def version_2(products, legs, transfers=(), leg_columns=""):
    products = table("fare_product_id amount fare_media_id rider_category_id", *products)
    media = dict.fromkeys(row["fare_media_id"] for row in products if row["fare_media_id"])
    return {
        "fare_products": [row | {"currency": "EUR", "fare_product_name": row["fare_product_id"].title()}
                          for row in products],
        "fare_media": [{"fare_media_id": name, "fare_media_type": 2} for name in media],
        "fare_leg_rules": table(f"fare_product_id leg_group_id network_id {leg_columns}", *legs),
        "fare_transfer_rules": table("from_leg_group_id to_leg_group_id fare_transfer_type fare_product_id "
                                     "transfer_count duration_limit duration_limit_type", *transfers)}


# Each sum of these can be made in only one way.
PRODUCTS = ["one,1", "two,2", "four,4", "eight,8", "half,0.5", "quarter,0.25", "rebate,-0.75"]
BY_LINE = ["one,l,L", "two,m,M", "four,n,N", "eight,o,O"]


@pytest.mark.parametrize("fares", [version_1(["flat,2,0"]), version_2(PRODUCTS, ["two"])])
def test_staying_seated_is_one_ride(tmp_path, fares):
    trips = [trip("L", "a 08:00, c 08:20", block_id="B"), trip("M", "c 08:30, d 08:40", block_id="B"), *TRIPS[2:]]
    assert totals(build(tmp_path, chain(trips, **fares)), "ad ae") == [2, 4]


@pytest.mark.parametrize("columns, legs, ends, expected", [
    ("", ["one,,L", "two,,M"], "ab ad ae", [1, 3, None]),
    ("", ["four,,L", "two,,L"], "ab", [2]),
    # Without priorities, an empty field stands for all values that no rule names.
    ("", ["four,,L", "one"], "ab cd", [4, 1]),
    ("from_area_id to_area_id", ["two,,,a,b", "four,,,a,c", "one"], "ab ac cd bc", [2, 4, 1, None]),
    # With them, it stands for all, and the highest priority holds even if it is dearer.
    ("rule_priority", ["four,,L", "one"], "ab", [1]),
    ("from_area_id to_area_id rule_priority", ["one", "four,,,a,,1", "two,,,a,c,2"], "ab ac bc", [4, 2, 1]),
])
def test_leg_rules(tmp_path, columns, legs, ends, expected):
    assert totals(build(tmp_path, chain(**version_2(PRODUCTS, legs, leg_columns=columns))), ends) == expected


def test_networks_may_have_a_file_and_a_station_lends_its_area(tmp_path):
    stops = far_apart("a") + [stop("hub", 0, location_type=1), stop("one", 0, parent_station="hub"),
                              stop("two", 0, 50, parent_station="hub")]
    roads = build(tmp_path, feed(
        stops, [trip("L", "a 08:00, one 08:10, two 08:20")], networks=[{"network_id": "city"}],
        route_networks=[{"network_id": "city", "route_id": "L"}], areas=table("area_id", "centre", "airport"),
        stop_areas=table("area_id stop_id", "centre,hub", "airport,two"),
        **version_2(PRODUCTS, ["one,,city,centre", "four,,city,airport"], leg_columns="to_area_id")))
    assert [total(roads, "a", goal, max_walk=0) for goal in ("one", "two")] == [1, 4]
    [fare] = journeys(roads, "a", "one")[0].price["fares"]
    assert (fare["id"], fare["name"], fare["legs"]) == ("one", "One", [0])


def test_timeframes(tmp_path):
    frames = table("timeframe_group_id start_time end_time service_id", "peak,08:10:00,08:30:00,weekdays",
                   "done,09:05:00,09:15:00,daily", "sunday,,,sundays")
    fares = version_2(PRODUCTS, ["one", "four,,,peak,,1", "two,,,,done,1", "half,,,sunday,,2"],
                      leg_columns="from_timeframe_group_id to_timeframe_group_id rule_priority")
    calendar = [service("daily"), service("weekdays", "1111100"), service("sundays", "0000001")]
    trips = [*TRIPS, trip("night", "f 24:10, a 24:20", route_id="L")]
    roads = build(tmp_path, chain(trips, timeframes=frames, calendar=calendar, **fares))
    assert totals(roads, "ac bc cd de") == [1, 4, 1, 2]
    assert totals(roads, "bc", date="2026-03-07") == [1]
    # Saturday's last trip runs on Sunday.
    assert totals(roads, "fa", time="23:00", date="2026-03-07") == [0.5]


@pytest.mark.parametrize("transfers, ends, expected", [
    (["l,m,0,half"], "ad ae", [1.5, 5.5]),
    (["l,m,1,half"], "ad", [3.5]),
    (["l,m,1,rebate"], "ad", [2.25]),
    (["l,m,2,half"], "ad ae", [0.5, 4.5]),
    (["l,m,0"], "ad", [1]),
    (["m,l,0"], "ad", [3]),
    (["l,m,0,half", "m,n,0,quarter"], "ae", [1.75]),
    (["l,m,0,half", "m,n,1,rebate"], "ae", [4.75]),
    (["l,m,0,half", "m,n,2,quarter"], "ae ce", [1.75, 0.25]),
    # An empty group stands for those that no rule names on that side.
    (["l,m,0,half", ",n,0,quarter"], "ae", [1.75]),
    (["l,n,0,half", ",m,0,quarter"], "ad", [3]),
    # The rides are from 08:00 to 08:20, and from 08:30 to 08:40.
    *(([f"l,m,0,,,{limit - short},{kind}"], "ad", [3 if short else 1])
      for kind, limit in enumerate([2400, 1800, 600, 1200]) for short in (0, 1)),
])
def test_transfer_rules(tmp_path, transfers, ends, expected):
    assert totals(build(tmp_path, chain(**version_2(PRODUCTS, BY_LINE, transfers))), ends) == expected


@pytest.mark.parametrize("transfers, expected", [
    (["all,all,0,quarter,-1"], [2.25, 2.5, 2.75]),
    (["all,all,0,quarter,1"], [2.25, 4.25, 4.5]),
    (["all,all,0,quarter,2"], [2.25, 2.5, 4.5]),
    (["all,all,0,half,1", "all,all,0,quarter,3"], [2.5, 2.75, 3]),
    # The limit counts from the first of the rides, which leave at 08:00, 08:30, 09:00 and 09:20.
    (["all,all,0,,-1,3600,1"], [2, 2, 4]),
    (["all,all,0,,-1,1800,1"], [2, 4, 4]),
])
def test_transfers_within_one_group(tmp_path, transfers, expected):
    assert totals(build(tmp_path, chain(**version_2(PRODUCTS, ["two,all"], transfers))), "ad ae af") == expected


@pytest.mark.parametrize("joins, expected", [([], [3, 7]), (["L,L"], [0.5, 0.25]), (["L,L,c,c"], [0.5, 4.5])])
def test_joined_legs_are_priced_from_end_to_end(tmp_path, joins, expected):
    fares = version_2(PRODUCTS, ["one,,L,a,c", "two,,L,c,d", "four,,L,d,e", "half,,L,a,d", "quarter,,L,a,e"],
                      leg_columns="from_area_id to_area_id")
    roads = build(tmp_path, chain(
        routes={name: {"network_id": "L"} for name in "MN"}, **fares,
        fare_leg_join_rules=table("from_network_id to_network_id from_stop_id to_stop_id", *joins)))
    assert totals(roads, "ad ae") == expected


def test_a_join_without_stops_needs_one_station(tmp_path):
    stops = far_apart("ayz") + [stop("hub", 0, location_type=1), stop("off", 0, parent_station="hub"),
                                stop("on", 0, 50, parent_station="hub"), stop("outside", 0, 100)]
    trips = [trip("L", "a 08:00, off 08:10"), trip("M", "on 08:20, y 08:30"), trip("N", "outside 08:20, z 08:30")]
    roads = build(tmp_path, feed(stops, trips, {name: {"network_id": "city"} for name in "LMN"},
                                 fare_leg_join_rules=table("from_network_id to_network_id", "city,city"),
                                 **version_2(PRODUCTS, ["two,,city"])))
    assert totals(roads, "ay az") == [2, 4]


def test_categories_and_media(tmp_path):
    products = ["l,2,card,adult", "l,3,paper,adult", "l,1,card,child", "l,1.5,paper,child", "m,5,card", "m,4.5,paper",
                "n,1,paper,adult"]
    categories = table("rider_category_id rider_category_name is_default_fare_category", "child,Child,0",
                       "adult,Adult,1")
    roads = build(tmp_path, chain(rider_categories=categories, **version_2(products, ["l,,L", "m,,M", "n,,N"])))
    # One medium pays for the whole journey.
    assert totals(roads, "ab cd ad ae") == [2, 4.5, 7, 8.5]
    assert totals(roads, "ab ad", fare_media="paper") == [3, 7.5]
    assert totals(roads, "ab ae", fare_media="card") == [2, None]
    assert totals(roads, "ab cd de", rider_category="child") == [1, 4.5, None]
    for option in ("rider_category", "fare_media"):
        with pytest.raises(chemin.RequestError, match="nobody"):
            total(roads, "a", "b", **{option: "nobody"})


def test_without_categories_the_default_is_the_full_fare(tmp_path):
    fares = version_2(["full,3,card", "full,3,paper", "reduced,1,pass"], ["full,,L", "reduced,,L", "reduced,,M"])
    roads = build(tmp_path, chain(**fares, **version_1(["old,7,0"], ["old,L", "old,M"])))
    # Version 1 steps in where version 2 has no full fare.
    assert totals(roads, "ab cd") == [3, 7]
    assert totals(roads, "ab cd", fare_media="pass") == [1, 1]


def test_a_table_has_the_price_of_each_cells_journey(tmp_path):
    places = [(-20.0254, 44.99971), (-20.0141, 44.992193), (-19.985882, 44.993432), (-19.980864, 45.007503)]
    stops = [stop(name, 0, stop_lon=lon, stop_lat=lat) for name, (lon, lat) in zip("acde", places)]
    roads = build(tmp_path, feed(stops, [trip("L", "a 08:00, c 08:20"), *TRIPS[1:3]],
                                 **version_1(["l,1,0", "m,2.5,0"], ["l,L", "m,M"])))
    found = roads.table(places[:2], places, transit=True, depart_at=at("07:55"), max_walk=200, max_duration=7200,
                        annotations=["duration", "price"])
    np.testing.assert_array_equal(found.prices, [[0, 1, 3.5, math.nan], [math.nan, 0, 2.5, math.nan]])
    assert np.isnan(found.durations).tolist() == [[False] * 4, [True, False, False, False]]


def test_the_cheapest_comes_first_and_an_unknown_price_last(tmp_path):
    trips = [trip("slow", "a 08:00, b 09:00"), trip("quick", "a 08:00, b 08:30"), trip("poor", "a 08:00, b 08:40"),
             trip("unknown", "a 08:00, b 08:20"), trip("crawl", "a 08:00, b 11:00")]
    fares = version_1(["slow,2,0", "quick,5,0", "poor,6,0", "crawl,1,0"],
                      [f"{name},{name}" for name in ("slow", "quick", "poor", "crawl")])
    roads = build(tmp_path, feed(far_apart("ab"), trips, **fares))

    def lines(**options):
        found = roads.journeys(stops=["a", "b"], depart_at=at("08:00"), metric="cheapest", **options)
        return [rides(journey)[0]["line"] for journey in found]

    assert lines() == ["slow", "quick", "unknown"]
    assert lines(max_duration=4 * 3600) == ["crawl", "slow", "quick", "unknown"]


class PricedNetwork:
    """Lines between seven stops. A ticket is for one ride on a line, or for up to two from one zone to another."""

    STOPS, MOST_RIDES = "abcdefg", 3

    def __init__(self, seed, by_zones):
        dice, self.by_zones = random.Random(seed), by_zones
        self.zones = {name: dice.choice("1234") for name in self.STOPS}
        self.runs = []
        for line in range(14):
            stops = dice.sample(self.STOPS, dice.randint(2, 4))
            times = list(itertools.accumulate(dice.randrange(120, 900, 60) for _ in stops))
            self.runs += [(f"L{line}", [(name, start + time) for name, time in zip(stops, times)])
                          for start in dice.sample(range(8 * 3600, 10 * 3600, 60), 3)]
        self.fares = {f"L{line}": dice.randint(2, 24) / 4 for line in range(14)}
        if by_zones:
            # Further is dearer, so no fare rewards a detour. Two short tickets may still beat a long one.
            self.fares = {(a, b): [1, 1.25, 3, 5.5][abs(int(a) - int(b))] for a in "1234" for b in "1234"}

    def tables(self):
        trips = [trip(f"t{number}", ", ".join(f"{name} {clock(time)}" for name, time in calls), route_id=line)
                 for number, (line, calls) in enumerate(self.runs)]
        fares = [f"f{i},{price},{int(self.by_zones)}" for i, price in enumerate(self.fares.values())]
        rules = [f"f{i},,{key[0]},{key[1]}" if self.by_zones else f"f{i},{key}" for i, key in enumerate(self.fares)]
        return feed(far_apart(self.STOPS, zone_id=list(self.zones.values())), trips, **version_1(fares, rules))

    def price(self, taken):
        """Of rides, each a line and two stops."""
        if not self.by_zones:
            return sum(self.fares[line] for line, _, _ in taken)
        return min((self.fares[self.zones[taken[0][1]], self.zones[last[2]]] + self.price(taken[count:])
                    for count, last in enumerate(taken[:2], 1)), default=0)

    def all_journeys(self, here, now, taken=()):
        """The last stop, the price and the arrival of each."""
        for line, calls in self.runs if len(taken) < self.MOST_RIDES else ():
            for (on, departure), (off, arrival) in itertools.combinations(calls, 2):
                if on == here and departure >= now + 60 * bool(taken):
                    further = (*taken, (line, on, off))
                    yield off, self.price(further), arrival
                    yield from self.all_journeys(off, arrival, further)


@pytest.mark.parametrize("by_zones", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_cheapest_journeys_equal_those_of_brute_force(tmp_path, seed, by_zones):
    network, choices = PricedNetwork(seed, by_zones), 0
    roads, midnight = build(tmp_path, network.tables()), stamp(at("00:00"))
    for start in network.STOPS:
        everything = sorted(set(network.all_journeys(start, 8 * 3600)))
        for goal in network.STOPS.replace(start, ""):
            expected = []
            for _, price, arrival in (one for one in everything if one[0] == goal):
                if not expected or arrival < expected[-1][1]:
                    expected.append((price, arrival))
            # With time for a change, nobody gets off and on the same vehicle to buy another ticket.
            found = journeys(roads, start, goal, "08:00", metric="cheapest", max_transfers=network.MOST_RIDES - 1,
                             transfer_seconds=60)
            assert [(one.price["total"], one.arrival.timestamp() - midnight) for one in found] == expected, start + goal
            for one in found:
                taken = [(ride["line"], ride["from"]["id"], ride["to"]["id"]) for ride in rides(one)]
                assert one.price["total"] == network.price(taken)
            choices += len(found) > 1
    assert choices

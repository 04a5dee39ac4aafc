import datetime
import itertools
import math

import chemin
import numpy as np
import pytest
import shapely.geometry
from conftest import ROOT, Command
from gtfs_realtime import message
from plain_feed import Feed
from plain_transit import Search, stamp
from plain_walks import Walks
from small_feeds import arrivals, build, far_apart, feed, journeys, rides, stop, told, trip
from timetables import ZONE, RandomFeed, write_feed

DEMO_FEED = ROOT / "data/demo-gtfs"
PARK, HILL = (-20.0139, 45.0067), (-19.9808, 45.0075)
MORNING = "2026-03-04T08:00"
PARTS = ["access", "wait", "ride", "change", "egress"]


def spell(time):
    return datetime.datetime.fromtimestamp(time, ZONE).isoformat()


def endless(durations):
    return np.nan_to_num(durations, nan=math.inf)


class Streets:
    """What the plain search needs of the map, from a table on its roads."""

    def __init__(self, roads, places, profile):
        table = roads.table(places, profile=profile)
        approaches = np.round(100 * table.source_offsets / 1.25)
        times = endless(np.ceil((np.round(100 * table.durations) + approaches + approaches[:, None]) / 100))
        self.times = dict(zip(itertools.product(places, places), times.ravel().tolist()))
        self.offset = dict(zip(places, table.source_offsets.tolist())).__getitem__

    def seconds(self, a, b):
        return self.times[a, b]


class Town:
    """The demo town with a random feed, on a night when the clocks go forward, go back or stay. Half have delays."""

    def __init__(self, seed, folder, demo_town):
        eve = datetime.date(2026, *[(3, 28), (10, 24), (6, 9)][seed % 3])
        made = RandomFeed(seed, eve)
        self.dice, self.feed = made.dice, Feed(write_feed(folder / "feed", made.tables))
        self.places = [made.place_in_town() for _ in range(8)]
        self.changes = [(start, self.feed.midnight(eve + datetime.timedelta(time < 12 * 3600)) + time, *rest)
                        for start, time, *rest in made.changes]
        self.stops = list(dict.fromkeys([*made.groups, *made.platforms]))
        self.night = int(datetime.datetime.combine(eve, datetime.time(22, 30), ZONE).timestamp())
        self.map = chemin.build(demo_town, folder / "map", profile="foot,wheelchair,bike", metric="fastest",
                                preprocess=seed % 4 != 3, set={"time_zone": ZONE.key}, gtfs=folder / "feed")
        self.updates = made.updates(self.feed) if seed % 2 else []
        if self.updates:
            counts = self.map.set_realtime(message(self.night, self.updates), max_age=math.inf)
            assert (counts["trips"], counts["unknown"]) == (len(self.updates), 0)
        places = self.places + [self.feed.place(name) for name in self.feed.stops]
        self.walks = [Walks(self.feed, Streets(self.map, places, profile), profile == "wheelchair")
                      for profile in ("foot", "wheelchair")]

    def random_options(self):
        dice = self.dice
        rare = {"transfer_seconds": dice.choice([0, 150]), "max_duration": dice.choice([3600, 9000]),
                "modes": dice.sample(["bus", "tram", "rail"], 2), "exclude_stops": dice.sample(self.stops, 2),
                "exclude_lines": [f"r{dice.randrange(1, 20)}", str(dice.randrange(1, 20))],
                "headways": {dice.choice(["0", "r0"]): dice.choice([420, 3000])}}
        rare |= dice.choice([{"wheelchair": True}, {"wheelchair": True}, {"walk_speed": dice.choice([2.5, 4, 8])}])
        return {name: value for name, value in rare.items() if dice.random() < 0.25} | {
            "max_walk": dice.choice([0, 300, 300, 700, 700, 1200, 3000]),
            "max_transfers": dice.choice([0, 1, 4, 4, 4, 4])}

    def search(self, time, options):
        return Search(self.walks[options.get("wheelchair", False)], time, updates=self.updates, **options)

    def may_end_at(self, search, start, goal):
        platforms = self.feed.platforms_of(start) + self.feed.platforms_of(goal)
        return all(map(search.walks.may_use, platforms)) and search.walk(start, goal) > 0

    def random_ends(self, search, stops=None):
        """Two places or two stops, and how to ask for them."""
        if not stops and self.dice.random() < 0.5:
            ends = self.dice.sample(self.places, 2)
            return *ends, {"places": ends}
        while not self.may_end_at(search, *(ends := self.dice.sample(stops or self.stops, 2))):
            pass
        return *ends, {"stops": ends}


@pytest.fixture(scope="module", params=range(6))
def seeded_town(request, tmp_path_factory, demo_town):
    return Town(request.param, tmp_path_factory.mktemp("transit"), demo_town)


@pytest.fixture
def town(seeded_town, request):
    """A test asks the same whether it runs alone or after others."""
    seeded_town.dice.seed(request.node.name)
    return seeded_town


def check_lines(journey, start, goal):
    """The drawn legs join. A vehicle may move on to another stop while one stays seated."""
    lines = [leg["geometry"]["coordinates"] for leg in journey.legs]
    assert isinstance(start, str) or (tuple(lines[0][0]), tuple(lines[-1][-1])) == (start, goal)
    for (line, following), leg in zip(itertools.pairwise(lines), journey.legs[1:]):
        assert line[-1] == following[0] or leg.get("stays_seated")


def test_journeys_equal_those_of_a_plain_search(town):
    found = []
    for _ in range(100):
        time, options = town.night + town.dice.randrange(4 * 3600), town.random_options()
        search = town.search(time, options)
        start, goal, ends = town.random_ends(search)
        print(ends, spell(time), options)
        own = town.map.journeys(depart_at=spell(time), **ends, **options)
        search.check_departing(own, start, goal, time)
        for journey in own:
            check_lines(journey, start, goal)
        found += own
    assert any(journey.transfers for journey in found)


def test_changes_that_have_rules(town):
    # Between random ends, a rule for one trip would hardly ever decide anything.
    legs = []
    for start, time, goal, lines in town.changes:
        options = town.random_options() | {"max_transfers": 2, "max_duration": 5400}
        if town.dice.random() < 0.6:
            options |= {"exclude_lines": sorted(town.feed.routes.keys() - lines), "max_walk": 400}
            options.pop("headways", None)
        search = town.search(time, options)
        if not town.may_end_at(search, start, goal):
            continue
        when, time, check = town.dice.choices(
            [("depart_at", time, search.check_departing), ("arrive_by", time + 1800, search.check_arriving)], [2, 1])[0]
        print(start, goal, when, spell(time), options)
        found = town.map.journeys(stops=[start, goal], **{when: spell(time)}, **options)
        check(found, start, goal, time)
        legs += [leg for journey in found for leg in journey.legs]
    assert any(leg.get("stays_seated") for leg in legs)


@pytest.mark.parametrize("max_walk", [0, 300, 1200])
def test_journeys_between_stops_stay_the_same_once_they_follow_shortcuts(town, max_walk):
    options = town.random_options() | {"max_walk": max_walk, "max_transfers": 4}
    search = town.search(town.night, options)
    questions = [(*town.random_ends(search, town.stops), town.night + town.dice.randrange(4 * 3600)) for _ in range(25)]
    # A day earns its shortcuts by as many searches as an eighth of its runs.
    for _, _, ends, time in itertools.islice(itertools.cycle(questions), len(search.runs) // 2):
        town.map.journeys(depart_at=spell(time), **ends, **options)
    for start, goal, ends, time in questions:
        print(ends, spell(time), options)
        search.check_departing(town.map.journeys(depart_at=spell(time), **ends, **options), start, goal, time)


def test_arrive_by_leaves_as_late_as_a_plain_search_allows(town):
    found = []
    for _ in range(40):
        time, options = town.night + town.dice.randrange(3600, 6 * 3600), town.random_options()
        search = town.search(time, options)
        start, goal, ends = town.random_ends(search)
        print(ends, spell(time), options)
        own = town.map.journeys(arrive_by=spell(time), **ends, **options)
        search.check_arriving(own, start, goal, time)
        found += own
    assert any(map(rides, found))


def test_a_bicycle_goes_only_on_trips_that_take_it(town):
    # Off the streets, the ends of a journey cannot be ridden, so only the trips differ.
    at_sea, ridden = [name for name in town.stops if name.startswith("sea")], 0
    for _ in range(25):
        time, options = town.night + town.dice.randrange(2 * 3600), {"carry_bike": True, "max_walk": 0}
        search = town.search(time, options)
        start, goal, ends = town.random_ends(search, at_sea)
        own = town.map.journeys(depart_at=spell(time), profile="bike", **ends, **options)
        search.check_departing(own, start, goal, time)
        ridden += len(own)
    assert ridden


@pytest.mark.parametrize("when", ["depart_at", "arrive_by"])
def test_a_window_has_every_journey_that_no_other_beats(town, when):
    count = 0
    while count < 12:
        time, window = town.night + town.dice.randrange(3600, 4 * 3600), town.dice.choice([900, 3600])
        options = town.random_options() | {"max_duration": 3 * 3600}
        search = town.search(time, options)
        start, goal, ends = town.random_ends(search)
        if search.walk(start, goal) < math.inf:
            continue  # A walk could leave at any second.
        print(ends, spell(time), window, options)
        own = town.map.journeys(**{when: spell(time)}, window=window, **ends, **options)
        found = [(int(one.departure.timestamp()), one.transfers, int(one.arrival.timestamp())) for one in own]
        if when == "depart_at":
            expected = search.unbeaten(start, goal, time, time + window - 1, time + 3 * 3600)
            is_within = [time <= departure <= time + window for departure, _, _ in found]
        else:
            expected = [one for one in search.unbeaten(start, goal, time - 3 * 3600, time, time)
                        if one[2] > time - window]
            is_within = [time - window <= arrival <= time for _, _, arrival in found]
        assert all(is_within) or not any(is_within)  # A window without any gets the next.
        # Any others are beaten only from outside the window.
        assert set(expected) <= set(found)
        assert not any(a[0] >= b[0] and a[1] <= b[1] and a[2] <= b[2] for a, b in itertools.permutations(found, 2))
        assert [one[0] for one in found] == sorted(one[0] for one in found)
        for journey in own:
            search.check(journey, start, goal)
        count += len(expected)


@pytest.mark.parametrize("window, more", [(0, {}), (600, {}), (1260, {"max_duration": 3000}),
                                          (1500, {"max_transfers": 0}), (1500, {"max_transfers": 1})])
def test_a_table_has_the_percentiles_of_each_minute(town, window, more):
    time, percentiles = town.night + town.dice.randrange(3600, 3 * 3600), [50, 1, 25, 90, 100]
    options = town.random_options() | {"max_walk": town.dice.choice([700, 1200])} | more
    print(spell(time), options)
    search, sources = town.search(time, options), town.dice.sample(town.places, 2)
    spread = {"window": window, "percentiles": percentiles} if window else {}
    table = town.map.table(sources, town.places, transit=True, depart_at=spell(time), **spread, **options)
    taken = np.sort([[[own[-1] - leaving for own in search.arrivals(source, town.places, leaving)]
                      for source in sources] for leaving in range(time, time + max(window, 1), 60)], axis=0)
    assert endless(table.durations).tolist() == taken[(len(taken) - 1) // 2].tolist()
    for percentile in percentiles if window else ():
        expected = taken[math.ceil(percentile * len(taken) / 100) - 1]
        assert endless(table.details[f"duration_p{percentile}"]).tolist() == expected.tolist()


@pytest.mark.parametrize("window", [0, 900])
def test_the_parts_of_a_cell_add_up(town, window):
    time, options = town.night + 2 * 3600, {"max_walk": 700, "max_transfers": 3}
    asked = {"transit": True, "depart_at": spell(time), "window": window} | options
    table = town.map.table(town.places, annotations=["duration", "parts"], **asked)
    parts, reached = table.details, ~np.isnan(table.durations)
    np.testing.assert_array_equal(table.durations, town.map.table(town.places, **asked).durations)
    np.testing.assert_array_equal(sum(parts[name] for name in PARTS), table.durations)
    for name in [*PARTS, "transfers"]:
        assert (parts[name][reached] >= 0).all() and np.isnan(parts[name][~reached]).all()
    assert max(parts[name][reached].max() for name in ("access", "egress")) <= 700
    assert parts["transfers"][reached].max() <= 3 and (parts["ride"] > 0).any()
    search = town.search(time, options)
    for row, source in enumerate(town.places if window == 0 else ()):
        for column, own in enumerate(search.arrivals(source, town.places, time)):
            assert not reached[row, column] or own[int(parts["transfers"][row, column])] == own[-1]


@pytest.mark.parametrize("percentiles", [[50], [25, 75]])
def test_accessibility_adds_up_what_the_table_reaches(town, scatter, percentiles):
    asked = {"transit": True, "depart_at": spell(town.night + 7200), "window": 1200, "percentiles": percentiles}
    places, jobs = scatter(60), np.arange(60) * 1.5
    details = town.map.table(town.places, places, **asked).details
    taken = [endless(details[f"duration_p{percentile}"]) for percentile in percentiles]
    # A limit that equals a duration holds it.
    limits = [300, int(np.sort(taken[0][taken[0] > 300])[20]), 7200]
    for opportunities, weights in ((jobs, jobs), (None, np.ones(60))):
        sums = town.map.accessibility(town.places, places, limits=limits, opportunities=opportunities, **asked)
        assert sums.T.tolist() == [((own <= limit) @ weights).tolist() for limit in limits for own in taken]
    assert sums[:, 0].sum() < sums[:, -1].sum()


def test_accessibility_on_roads(roads, scatter):
    places, limits = scatter(40), [60, 200]
    durations = endless(roads.table(places).durations)
    expected = [(durations <= limit).sum(axis=1).tolist() for limit in limits]
    assert roads.accessibility(places, limits=limits).T.tolist() == expected


def test_other_headways_copy_the_last_trip_and_leave_the_map_as_it_was(tmp_path):
    roads = build(tmp_path, feed(far_apart("ab"), [
        trip("slow", "a 08:00, b 08:20", route_id="L", direction_id=0),
        trip("quick", "a 08:25, b 08:35", route_id="L", direction_id=0),
        trip("last", "a 08:55, b 09:15", route_id="L", direction_id=0),
        trip("back", "b 08:07, a 08:17", route_id="L", direction_id=1)]))
    assert [arrivals(roads, "a", "b", time, headways={"L": 600}) for time in ("08:01", "08:21", "08:41", "08:51")] == [
        [(0, "08:30")], [(0, "08:40")], [(0, "09:00")], []]
    assert arrivals(roads, "b", "a", headways={"L": 600}) == [(0, "08:17")]
    assert arrivals(roads, "a", "b", "08:01") == [(0, "08:35")]


def test_a_change_is_made_where_it_needs_the_least_walking(tmp_path):
    stops = far_apart(["a", "wide", "close", "wider", "z"])
    stops += [stop("wide2", 10000, 200), stop("close2", 15000, 30), stop("wider2", 20000, 250)]
    roads = build(tmp_path, feed(stops, [trip("in", "a 08:00, wide 08:10, close 08:20, wider 08:30"),
                                         trip("out", "wide2 08:15, close2 08:25, wider2 08:35, z 08:45")]))
    [journey] = journeys(roads, "a", "z")
    assert [(ride["from"]["id"], told(ride["departure"])) for ride in rides(journey)] == [
        ("a", "08:00"), ("close2", "08:25")]


@pytest.fixture(scope="module")
def wendford(demo_town, tmp_path_factory):
    return chemin.build(demo_town, tmp_path_factory.mktemp("map") / "town.chemin", profile="car,bike", gtfs=DEMO_FEED)


@pytest.mark.parametrize("more", [{}, {"window": 1800}, {"window": 1800, "percentiles": [10]}, {"modes": ["tram"]},
                                  {"headways": {"T": 120, "1": 120}}, {"walk_speed": 4}])
def test_an_isochrone_holds_what_the_table_reaches(wendford, scatter, more):
    options = {"transit": True, "depart_at": MORNING, "max_walk": 400} | more
    places = [wendford.nearest(place, profile="foot")[0].location for place in scatter(300)]
    [taken] = endless(wendford.table([PARK], places, **options).durations)
    [area] = wendford.isochrone([PARK], [2100], **options)
    inside = np.array([shapely.geometry.shape(area).contains(shapely.geometry.Point(place)) for place in places])
    assert 30 < inside.sum() < 260
    assert (inside == (taken <= 2100)).mean() > 0.95


def test_the_first_leg_may_be_by_bicycle_or_car(wendford):
    def legs(**options):
        return wendford.journeys([PARK, HILL], depart_at=MORNING, max_walk=200, **options)[-1].legs

    def modes(**options):
        return [leg["mode"] for leg in legs(**options)]

    assert modes() == ["walk", "tram", "bus", "bus", "walk"]
    assert modes(profile="bike", max_access=400, parking_seconds=0) == ["bike", "bus", "bus", "walk"]
    assert modes(profile="car") == ["car"]
    ride = legs(profile="bike", max_access=400, parking_seconds=0)[0]
    route = wendford.route([PARK, ride["to"]["location"]], profile="bike")
    off_street = sum(waypoint.distance for waypoint in route.waypoints) / 1.25
    assert 0.8 * route.duration < ride["duration"] - off_street <= route.duration + 1


def test_the_command_tells_what_python_does(wendford, save):
    command, ends = Command(wendford.path), [",".join(map(str, end)) for end in (PARK, HILL)]
    found = wendford.journeys([PARK, HILL], depart_at=MORNING)
    assert [one["legs"] for one in command.json("journey", "--json", *ends, depart_at=MORNING)["journeys"]] == [
        one.legs for one in found
    ]
    assert (
        "tram T towards Market Cross, from North Park to"
        in command("journey", stops="north;hill", depart_at=MORNING, max_walk=0).stdout
    )
    rows = command.rows("table", save([PARK, HILL]), transit=True, depart_at=MORNING)
    assert float(rows[1]["duration"]) == found[-1].arrival.timestamp() - stamp(MORNING + "-01:00")
    assert rows[1]["distance"] == ""


@pytest.mark.parametrize("options, words", [
    ({"depart_at": "2019-12-31T08:00"}, "demo-gtfs runs from 2020-01-01 to 2037-12-31"),
    ({}, "needs depart_at or arrive_by"),
    ({"depart_at": MORNING, "stops": ["north", "nowhere"]}, "no stop with the id 'nowhere'"),
    ({"depart_at": MORNING, "max_access": 5}, "max_access is for"),
    ({"depart_at": MORNING, "modes": ["sledge"]}, "sledge"),
    ({"depart_at": MORNING, "exclude_lines": ["99"]}, "99"),
    ({"depart_at": MORNING, "exclude_stops": ["nowhere"]}, "nowhere"),
    ({"depart_at": MORNING, "headways": {"99": 300}}, "99"),
    ({"depart_at": MORNING, "headways": {"1": 0}}, "headway"),
    ({"depart_at": MORNING, "max_duration": 86401}, "max_duration"),
    ({"depart_at": MORNING, "walk_speed": 0}, "walk_speed"),
    ({"depart_at": MORNING, "wheelchair": True}, "wheelchair"),
])
def test_a_journey_that_cannot_be_asked_for_is_refused(wendford, options, words):
    with pytest.raises(chemin.RequestError, match=words):
        wendford.journeys(None if "stops" in options else [PARK, HILL], **options)


def test_options_are_never_ignored(wendford, roads):
    with pytest.raises(chemin.RequestError, match="need transit=true"):
        wendford.table([PARK, HILL], window=60)
    with pytest.raises(chemin.RequestError, match="percentile"):
        wendford.isochrone([PARK], [600], transit=True, depart_at=MORNING, window=600, percentiles=[25, 75])
    with pytest.raises(chemin.RequestError, match="depart_at|arrive_by"):
        wendford.table([PARK, HILL], transit=True, arrive_by=MORNING)
    with pytest.raises(chemin.RequestError, match="no timetable"):
        roads.journeys([PARK, HILL], depart_at=MORNING)

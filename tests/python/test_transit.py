import csv
import datetime
import io
import itertools
import math
import random
import re
import shutil
import statistics
import subprocess
import zipfile

import chemin
import numpy as np
import pytest
import shapely.geometry
from conftest import PROGRAM, ROOT, Command
from timetables import ZONE, RandomFeed, write_feed

DEMO_FEED = ROOT / "data/demo-gtfs"
PARK, HILL = (-20.0139, 45.0067), (-19.9808, 45.0075)
MORNING = "2026-03-04T08:00"
STOP_COUNT, RIDES = 22, 5


def stamp(text):
    return int(datetime.datetime.fromisoformat(text).timestamp())


def spell(time):
    return datetime.datetime.fromtimestamp(time, ZONE).isoformat()


class Town:
    """The demo town with a random feed. Its last two stops lie at sea, and further places serve as doors."""

    def __init__(self, seed, folder, demo_town):
        self.dice = random.Random(seed)
        self.places = [(round(self.dice.uniform(-20.025, -20.006) + self.dice.choice([0, 0.031]), 6),
                        round(self.dice.uniform(44.993, 45.007), 6)) for _ in range(STOP_COUNT + 8)]
        self.places[STOP_COUNT - 2:STOP_COUNT] = [(-20.1, 45), (-20.1, 45.001)]
        self.feed = RandomFeed(
            seed, self.places[:STOP_COUNT], datetime.date(2026, *[(3, 28), (10, 24), (6, 9)][seed % 3])
        )
        self.night = int(datetime.datetime.combine(self.feed.eve, datetime.time(22, 30), ZONE).timestamp())
        self.map = chemin.build(demo_town, folder / "map", profile="foot", metric="fastest", preprocess=seed % 4 != 3,
                                set={"time_zone": ZONE.key}, gtfs=write_feed(folder / "feed", self.feed.tables()))
        table = self.map.table(self.places)
        approaches = np.round(100 * table.source_offsets / 1.25)
        approaches[:STOP_COUNT][table.source_offsets[:STOP_COUNT] > 300] = math.inf
        walks = np.ceil((np.round(100 * table.durations) + approaches + approaches[:, None]) / 100)
        np.fill_diagonal(walks, 0)
        self.walks = walks.tolist()

    def random_options(self):
        return {"max_walk": self.dice.choice([0, 300, 700, 3000]), "transfer_seconds": self.dice.choice([None, 0, 150]),
                "max_transfers": RIDES - 1}

    def arrivals(self, start, goals, time, options):
        """For each goal, the earliest arrival with at most one ride, two and so on."""
        def walk(a, b):
            return self.walks[a][b] if self.walks[a][b] <= options["max_walk"] else math.inf

        changes = self.feed.change_times(self.walks, options["max_walk"], options["transfer_seconds"])
        rounds = list(self.feed.alightings(time, [walk(start, stop) for stop in range(STOP_COUNT)], changes, RIDES))
        best = [[min(time + walk(start, goal), *(off + walk(stop, goal) for stop, off in enumerate(alighted)))
                 for alighted in rounds] for goal in goals]
        return [[arrival if arrival <= time + 86400 else math.inf for arrival in own] for own in best]

    def check_travel(self, journey, start, goal, options):
        """The legs join in time and in place, each ride is in the timetable, and each change keeps the rules."""
        legs, changes = journey.legs, self.feed.change_times(
            self.walks, options["max_walk"], options["transfer_seconds"]
        )
        lines = [leg["geometry"]["coordinates"] for leg in legs]
        assert [tuple(lines[0][0]), tuple(lines[-1][-1])] == [self.places[start], self.places[goal]]
        assert all(line[-1] == following[0] for line, following in itertools.pairwise(lines))
        times = [stamp(leg[key]) for leg in legs for key in ("departure", "arrival")]
        assert times == sorted(times) and [times[0], times[-1]] == [
            journey.departure.timestamp(),
            journey.arrival.timestamp(),
        ]
        rides = [leg for leg in legs if leg["mode"] == "bus"]
        assert journey.transfers == max(len(rides) - 1, 0)
        for ride in rides:
            told = [(int(stop["id"]), stamp(stop["arrival"]), stamp(stop["departure"])) for stop in ride["stops"]]
            assert any(calls[i][1] and calls[i + len(told) - 1][2]
                       for trip, calls in self.feed.runs if trip == ride["trip_id"] for i in range(len(calls))
                       if [(call[0], *call[3:]) for call in calls[i:i + len(told)]] == told)
        for ride, following in itertools.pairwise(rides):
            assert (
                stamp(following["departure"]) - stamp(ride["arrival"])
                >= changes[int(ride["to"]["id"])][int(following["from"]["id"])]
            )
        assert legs[0]["duration"] == self.walks[start][int(legs[0]["to"].get("id", goal))] <= options["max_walk"]


@pytest.fixture(scope="module", params=range(6))
def town(request, tmp_path_factory, demo_town):
    return Town(request.param, tmp_path_factory.mktemp("transit"), demo_town)


def test_journeys_equal_those_of_a_plain_search(town):
    most_changes = 0
    for _ in range(40):
        start, goal = town.dice.sample(range(STOP_COUNT, len(town.places)), 2)
        time, options = town.night + town.dice.randrange(5 * 3600), town.random_options()
        journeys = town.map.journeys([town.places[start], town.places[goal]], depart_at=spell(time), **options)
        [best] = town.arrivals(start, [goal], time, options)
        assert [(journey.transfers, journey.arrival.timestamp()) for journey in journeys] == [
            (changes, arrival) for changes, arrival in enumerate(best) if arrival < min([math.inf, *best[:changes]])]
        for journey in journeys:
            town.check_travel(journey, start, goal, options)
            [one_later] = town.arrivals(start, [goal], int(journey.departure.timestamp()) + 1, options)
            assert journey.departure.timestamp() >= time and one_later[journey.transfers] > journey.arrival.timestamp()
            most_changes = max(most_changes, journey.transfers)
    assert most_changes > 0


def test_arrive_by_leaves_as_late_as_a_plain_search_allows(town):
    for _ in range(15):
        start, goal = town.dice.sample(range(STOP_COUNT, len(town.places)), 2)
        time, options = town.night + town.dice.randrange(3600, 6 * 3600), town.random_options()
        journeys = town.map.journeys([town.places[start], town.places[goal]], arrive_by=spell(time), **options)
        for journey in journeys:
            town.check_travel(journey, start, goal, options)
            assert journey.arrival.timestamp() <= time
        for changes in range(RIDES):
            latest = max(
                [time - 86401, *(int(one.departure.timestamp()) for one in journeys if one.transfers <= changes)]
            )
            assert town.arrivals(start, [goal], latest + 1, options)[0][changes] > time


def test_a_table_has_the_median_of_each_minute(town):
    doors, time = range(STOP_COUNT, len(town.places)), town.night + 2 * 3600
    for window in (0, 600, 1260):
        options = town.random_options()
        table = town.map.table(
            [town.places[door] for door in doors], transit=True, depart_at=spell(time), window=window, **options
        )
        for row, start in zip(table.durations[:3], doors):
            taken = [[own[-1] - leaving for own in town.arrivals(start, doors, leaving, options)]
                     for leaving in range(time, time + max(window, 1), 60)]
            assert np.nan_to_num(row, nan=math.inf).tolist() == [statistics.median_low(own) for own in zip(*taken)]


@pytest.fixture(scope="module")
def wendford(demo_town, tmp_path_factory):
    return chemin.build(demo_town, tmp_path_factory.mktemp("map") / "town.chemin", profile="car,bike", gtfs=DEMO_FEED)


@pytest.mark.parametrize("window", [0, 1800])
def test_an_isochrone_holds_what_the_table_reaches(wendford, scatter, window):
    options = {"transit": True, "depart_at": MORNING, "window": window, "max_walk": 400}
    places = [wendford.nearest(place, profile="foot")[0].location for place in scatter(300)]
    [taken] = np.nan_to_num(wendford.table([PARK], places, **options).durations, nan=math.inf)
    [area] = wendford.isochrone([PARK], [2100], **options)
    inside = np.array([shapely.geometry.shape(area).contains(shapely.geometry.Point(place)) for place in places])
    assert 40 < inside.sum() < 260
    assert (inside == (taken <= 2100)).mean() > 0.95


def test_the_first_leg_may_be_by_bicycle_or_car(wendford):
    def modes(**options):
        return [
            leg["mode"] for leg in wendford.journeys([PARK, HILL], depart_at=MORNING, max_walk=200, **options)[-1].legs
        ]

    assert modes() == ["walk", "tram", "bus", "bus", "walk"]
    assert modes(profile="bike", max_access=400) == ["bike", "bus", "bus", "walk"]
    assert modes(profile="car") == ["car", "bus", "walk"]
    ride = wendford.journeys([PARK, HILL], depart_at=MORNING, profile="bike", max_access=400, max_walk=200)[-1].legs[0]
    route = wendford.route([PARK, ride["to"]["location"]], profile="bike")
    off_street = sum(waypoint.distance for waypoint in route.waypoints) / 1.25
    assert 0.8 * route.duration < ride["duration"] - off_street <= route.duration + 1


def test_the_command_tells_what_python_does(wendford, save):
    command, ends = Command(wendford.path), [",".join(map(str, end)) for end in (PARK, HILL)]
    journeys = wendford.journeys([PARK, HILL], depart_at=MORNING)
    assert [one["legs"] for one in command.json("journey", "--json", *ends, depart_at=MORNING)["journeys"]] == [
        one.legs for one in journeys
    ]
    assert (
        "tram T towards Market Cross, from North Park to"
        in command("journey", stops="north;hill", depart_at=MORNING, max_walk=0).stdout
    )
    rows = command.rows("table", save([PARK, HILL]), transit=True, depart_at=MORNING)
    assert float(rows[1]["duration"]) == journeys[-1].arrival.timestamp() - stamp(MORNING + "-01:00")
    assert rows[1]["distance"] == ""


@pytest.mark.parametrize("options, words", [
    ({"depart_at": "2019-12-31T08:00"}, "demo-gtfs runs from 2020-01-01 to 2037-12-31"),
    ({}, "needs depart_at or arrive_by"),
    ({"depart_at": MORNING, "stops": ["north", "nowhere"]}, "no stop with the id 'nowhere'"),
    ({"depart_at": MORNING, "max_access": 5}, "max_access is for"),
])
def test_a_journey_that_cannot_be_asked_for_is_refused(wendford, options, words):
    with pytest.raises(chemin.RequestError, match=words):
        wendford.journeys(None if "stops" in options else [PARK, HILL], **options)


def test_options_are_never_ignored(wendford, roads):
    with pytest.raises(chemin.RequestError, match="need transit=true"):
        wendford.table([PARK, HILL], window=60)
    with pytest.raises(chemin.RequestError, match="by time alone"):
        wendford.isochrone([PARK], [600], transit=True, depart_at=MORNING, exclude="ferry")
    with pytest.raises(chemin.RequestError, match="no timetable"):
        roads.journeys([PARK, HILL], depart_at=MORNING)


def run_import(tmp_path, *feeds, status=0):
    words = [
        PROGRAM,
        "import",
        ROOT / "data/demo-town.osm",
        "--profile",
        "foot",
        "-o",
        tmp_path / "map",
        "--gtfs",
        *feeds,
    ]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_feed_as_agencies_publish_it_gives_the_same_journeys(wendford, tmp_path):
    bad_rows = {
        "stop_times": ["ghost,1:00:00,1:00:00,west,1", "1-out,6:00:00,6:00:00,ghost,99", "1-out,soon,soon,west,98"],
        "trips": ["ghost,daily,x,,", "1,never,y,,"],
        "stops": ["west,Again,45,-20", "lost,Lost,,"],
    }
    with zipfile.ZipFile(tmp_path / "messy.zip", "w") as archive:
        archive.writestr("__MACOSX/gtfs/._stops.txt", "\0")
        archive.writestr("gtfs/transfers.txt", "")
        for path in DEMO_FEED.iterdir():
            header, *rows = re.sub(r",0(\d:)", r",\1", path.read_text()).splitlines()
            lines = [header, *reversed(rows), "", *bad_rows.get(path.stem, [])]
            archive.writestr(
                f"gtfs/{path.name.title()}", "\ufeff" + "\r\n".join(line.replace(",", ", ") for line in lines)
            )
    summary = run_import(tmp_path, tmp_path / "messy.zip")
    for words in ("11 stops, 6 trips", "1  stop_times.txt: names an unknown trip",
                  "1  stop_times.txt: names an unknown stop", "has no valid time", "unknown route", "unknown service",
                  "1  stops.txt: repeats an id", "has no valid place"):
        assert words in summary
    assert chemin.Map(tmp_path / "map").journeys([PARK, HILL], depart_at=MORNING) == wendford.journeys(
        [PARK, HILL], depart_at=MORNING
    )


def test_stations_untimed_stops_and_a_second_feed_in_another_zone(tmp_path):
    def stop(name, lon, **more):
        return {"stop_id": name, "stop_name": f"={name}", "stop_lon": lon, "stop_lat": 46} | more

    def calls(trip, *pairs):
        return [
            {"trip_id": trip, "stop_sequence": i, "stop_id": name, "departure_time": time}
            for i, (name, time) in enumerate(pairs)
        ]

    rail = write_feed(
        tmp_path / "rail",
        {
            "agency": [{"agency_timezone": "Etc/GMT-1"}],
            "routes": [{"route_id": "R", "route_type": 109}],
            "stops": [
                stop("west", -21),
                stop("halt", -20.75),
                stop("hub", -20, location_type=1),
                stop("far", -19),
                stop("hub1", -20, parent_station="hub", platform_code=1),
                stop("hub2", -20.001, parent_station="hub"),
            ],
            "calendar_dates": [{"service_id": "once", "date": 20260304, "exception_type": 1}],
            "trips": [{"trip_id": trip, "route_id": "R", "service_id": "once"} for trip in ("in", "soon", "later")],
            "stop_times": calls("in", ("west", "23:40:00"), ("halt", ""), ("hub1", "00:20:00"))
            + calls("soon", ("hub2", "24:22:00"), ("far", "25:00:00"))
            + calls("later", ("hub2", "24:30:00"), ("far", "25:08:00")),
            "transfers": [{"from_stop_id": "hub", "to_stop_id": "hub", "transfer_type": 2, "min_transfer_time": 300}],
        },
    )
    run_import(tmp_path, DEMO_FEED, rail)
    both = chemin.Map(tmp_path / "map")
    [journey] = both.journeys(stops=["halt", "far"], depart_at=MORNING)
    assert [(leg["mode"], leg["departure"][11:16], leg["arrival"][11:16], leg["to"]["id"]) for leg in journey.legs] == [
        ("rail", "21:50", "22:20", "rail:hub1"),
        ("walk", "22:20", "22:25", "rail:hub2"),
        ("rail", "22:30", "23:08", "rail:far"),
    ]
    assert both.journeys(stops=["halt", "far"], depart_at=MORNING, max_walk=0) == []
    assert [leg["trip_id"] for leg in both.journeys(stops=["hub", "far"], depart_at=MORNING)[0].legs] == ["soon"]
    with pytest.raises(chemin.RequestError, match="write 'demo-gtfs:west' or 'rail:west'"):
        both.journeys(stops=["west", "far"], depart_at=MORNING)
    text = Command(both.path)("journey", stops="rail:west;hub", depart_at=MORNING, format="csv").stdout
    assert [(row["from"], row["to"]) for row in csv.DictReader(io.StringIO(text))] == [("'=west", "'=hub1")]


def test_a_missing_file_is_named_and_a_bomb_refused(tmp_path):
    shutil.copytree(DEMO_FEED, tmp_path / "feed", ignore=shutil.ignore_patterns("routes.txt"))
    assert "the feed has no routes.txt" in run_import(tmp_path, tmp_path / "feed", status=1)
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("stops.txt", b"\n" * 120_000_000)
    assert "unpacks to 120 MB; the limit is" in run_import(tmp_path, tmp_path / "bomb.zip", status=1)
    assert not (tmp_path / "map").exists()

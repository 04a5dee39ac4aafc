"""Each rule of docs/gtfs.md but those of fares, on an example that can be worked out by hand."""

import csv
import io
import re
import shutil
import subprocess
import zipfile

import chemin
import pytest
from conftest import PROGRAM, ROOT, Command
from plain_transit import stamp
from small_feeds import arrivals, at, build, far_apart, feed, journeys, place, rides, rule, service, stop, told, trip
from timetables import write_feed

DEMO_FEED = ROOT / "data/demo-gtfs"
PARK, HILL = (-20.0139, 45.0067), (-19.9808, 45.0075)
MORNING = "2026-03-04T08:00"


def repeat(name, start, end, headway):
    return {"trip_id": name, "start_time": start, "end_time": end, "headway_secs": headway}


def test_whole_numbers_may_have_a_point(tmp_path):
    tables = feed(
        far_apart("abc", location_type=["0.0"] * 3),
        [trip("L", "a 08:00, b 08:10, c 08:20", service_id="weekdays", bikes_allowed="1.0", b={"pickup_type": "1.0"})],
        routes={"L": {"route_type": "2.0"}}, calendar=[service("weekdays", ["1.0"] * 5 + ["0.0"] * 2)],
        calendar_dates=[{"service_id": "weekdays", "date": 20260305, "exception_type": "2.0"}],
        frequencies=[repeat("L", "08:00:00", "09:00:00", "600.0")])
    for call in tables["stop_times"]:
        call["stop_sequence"] = float(call["stop_sequence"])
    roads = build(tmp_path, tables)
    assert arrivals(roads, "a", "c", "08:05", modes=["rail"]) == [(0, "08:30")]
    assert arrivals(roads, "b", "c") == []
    assert [bool(arrivals(roads, "a", "c", date=f"2026-03-0{day}")) for day in (5, 6, 7)] == [False, True, False]


@pytest.mark.parametrize("end", ["25:00:00", "01:00:00"])
def test_a_headway_goes_on_past_midnight(tmp_path, end):
    roads = build(tmp_path, feed(far_apart("ab"), [trip("night", "a 06:00, b 06:10")],
                                 frequencies=[repeat("night", "23:00:00", end, 1200)]))
    assert [arrivals(roads, "a", "b", time) for time in ("22:00", "00:10", "00:41")] == [
        [(0, "23:10")], [(0, "00:30")], []]


def test_a_trip_without_a_valid_headway_does_not_run(tmp_path):
    roads = build(tmp_path, feed(far_apart("ab"), [trip("broken", "a 08:00, b 08:10"), trip("L", "a 09:00, b 09:10")],
                                 frequencies=[repeat("broken", "08:00:00", "09:00:00", 0)]))
    assert arrivals(roads, "a", "b") == [(0, "09:10")]


def test_missing_times_are_spread_by_the_distance_along_the_shape(tmp_path):
    along = {name: {"shape_dist_traveled": distance} for name, distance in zip("abc", (0, 9, 12))}
    roads = build(tmp_path, feed(far_apart("abc"), [trip("L", "a 08:00, b, c 08:20", **along)]))
    assert arrivals(roads, "a", "b") == [(0, "08:15")]


@pytest.mark.parametrize("kind", ["", 0, 1, 2, 3])
def test_only_1_forbids_getting_on_or_off(tmp_path, kind):
    roads = build(tmp_path, feed(far_apart("abcd"), [
        trip("L", "a 08:00, b 08:10, c 08:20, d 08:30", b={"pickup_type": kind}, c={"drop_off_type": kind})]))
    assert [bool(arrivals(roads, *ends)) for ends in ("ab", "cd", "bd", "ac")] == [True, True, kind != 1, kind != 1]


def test_a_call_on_demand_is_left_out(tmp_path):
    window = {"start_pickup_drop_off_window": "08:00:00", "end_pickup_drop_off_window": "09:00:00", "pickup_type": 2,
              "drop_off_type": 2}
    roads = build(tmp_path, feed(far_apart("abc"), [trip("L", "a 08:00, b, c 08:20", b=window),
                                                    trip("M", "a 10:00, b 10:10")]))
    assert arrivals(roads, "a", "b") == [(0, "10:10")]
    assert [call["id"] for call in journeys(roads, "a", "c")[0].legs[0]["stops"]] == ["a", "c"]


def test_a_stop_at_0_0_is_put_nearby_and_gets_no_walk(tmp_path):
    nowhere = {"stop_lon": 0, "stop_lat": 0}
    stops = [stop("a", 0), stop("lost", 0, **nowhere), stop("b", 4000), stop("beside", 2000, 50), stop("z", 9000),
             stop("station", -5000, location_type=1), stop("platform", 0, parent_station="station", **nowhere)]
    roads = build(tmp_path, feed(stops, [trip("L", "platform 08:00, a 08:05, lost 08:10, b 08:30"),
                                         trip("M", "beside 08:20, z 08:40")]))
    [ride] = journeys(roads, "station", "lost")[0].legs
    assert ride["from"]["location"] == pytest.approx(place(-5000), abs=1e-5)
    assert ride["to"]["location"] == pytest.approx(place(2000), abs=1e-5)
    assert ride["distance"] == pytest.approx(7000, rel=0.01)
    assert arrivals(roads, "a", "z") == arrivals(roads, "beside", "lost") == []


@pytest.mark.parametrize("north, length", [(0, 5000), (3000, 4000)])
def test_a_shape_is_drawn_only_if_it_passes_the_stops(tmp_path, north, length):
    points = [place(0, north), place(2000, north + 1500), place(4000, north)]
    shape = [{"shape_id": "S", "shape_pt_lon": lon, "shape_pt_lat": lat, "shape_pt_sequence": number}
             for number, (lon, lat) in enumerate(points)]
    roads = build(tmp_path, feed([stop("a", 0), stop("b", 4000)], [trip("L", "a 08:00, b 08:10", shape_id="S")],
                                 shapes=shape))
    assert journeys(roads, "a", "b")[0].legs[0]["distance"] == pytest.approx(length, rel=0.01)


def test_a_wheelchair_shuns_what_is_marked_2(tmp_path):
    stops = far_apart(["a", "unknown", "steps"], wheelchair_boarding=[1, "", 2]) + [
        stop("station", 0, location_type=1, wheelchair_boarding=2), stop("high", 0, parent_station="station"),
        stop("low", 0, 500, parent_station="station", wheelchair_boarding=1)]
    roads = build(tmp_path, feed(stops, [
        trip("old", "a 08:00, unknown 08:10", wheelchair_accessible=2),
        trip("new", "a 08:30, steps 08:35, unknown 08:40, high 08:50, low 09:10", wheelchair_accessible=0)]))
    goals = ["unknown", "steps", "station"]
    assert [arrivals(roads, "a", goal) for goal in goals] == [[(0, "08:10")], [(0, "08:35")], [(0, "08:50")]]
    for options in ({"wheelchair": True}, {"profile": "wheelchair"}):
        assert [arrivals(roads, "a", goal, **options) for goal in goals] == [[(0, "08:40")], [], [(0, "09:10")]]


def least_change(folder, stops, options, routes=None, **tables):
    """The seconds from getting off at `off` to getting on at `on`, where a vehicle leaves each second, or None."""
    on = "on" if any(row["stop_id"] == "on" for row in stops) else "off"
    roads = build(folder, feed(
        far_apart("az") + stops, [trip("in", "a 08:00, off 08:10"), trip("out", f"{on} 08:00, z 08:10")], routes,
        frequencies=[repeat("out", "08:09:00", "08:45:00", 1)], **tables))
    found = arrivals(roads, "a", "z", **options)
    return stamp(at(found[0][1])) - stamp(at("08:20")) if found else None


@pytest.mark.parametrize("apart, kind, time, options, expected", [
    # Outside the extract, stops are a straight walk apart if they are near or are named together.
    (101, None, "", {}, 81),
    (296, None, "", {}, 237),
    (306, None, "", {}, None),
    (101, None, "", {"max_walk": 80}, None),
    (101, None, "", {"walk_speed": 4}, 102),
    (101, None, "", {"transfer_seconds": 30}, 81),
    (101, None, "", {"transfer_seconds": 200}, 200),
    (861, 0, "", {}, 689),
    (861, 0, 0, {}, 689),
    (101, 0, 30, {}, 30),
    (101, 1, "", {}, 0),
    (101, 1, 45, {}, 45),
    (101, 1, "", {"max_walk": 0}, None),
    (101, 3, "", {}, None),
    # A feed's time holds however long it is, and however short unless nobody could make it.
    (101, 2, 1800, {}, 1800),
    (101, 2, 1800, {"max_walk": 80}, None),
    (861, 2, 300, {"max_walk": 300}, 300),
    (861, 2, 300, {"max_walk": 299}, None),
    (861, 2, 260, {}, 689),
    (861, 1, "", {}, 689),
    (101, 2, 30, {"wheelchair": True}, 81),
    (101, 2, 200, {"wheelchair": True}, 200),
    (101, 2, 30, {"walk_speed": 2.5}, 162),
    (101, 2, 200, {"walk_speed": 10}, 200),
    (101, 2, 200, {"transfer_seconds": 30}, 200),
    # At the very same stop.
    (0, None, "", {"max_walk": 0}, 0),
    (0, 2, 1800, {"max_walk": 0}, 1800),
    (0, 2, 240, {"transfer_seconds": 30}, 30),
    (0, 3, "", {"transfer_seconds": 30}, None),
])
def test_the_time_of_a_change(tmp_path, apart, kind, time, options, expected):
    stops = [stop("off", 0), stop("on", 0, apart)] if apart else [stop("off", 0)]
    rules = {} if kind is None else {"transfers": [rule("off", stops[-1]["stop_id"], kind, time)]}
    assert least_change(tmp_path, stops, options, **rules) == expected


STATION = [stop("hub", 0, 50, location_type=1), stop("off", 0, parent_station="hub"),
           stop("on", 0, 401, parent_station="hub")]


@pytest.mark.parametrize("count", range(1, 8))
def test_the_most_specific_rule_holds(tmp_path, count):
    named = [{"from_route_id": "in"}, {"from_route_id": "in", "to_route_id": "out"}, {"to_trip_id": "out"},
             {"from_trip_id": "in", "to_route_id": "out"}, {"from_trip_id": "in", "to_trip_id": "out"}]
    times = [500, 400, 700, 300, 600, 200, 450]
    fitting = [rule("hub", "hub", 2), rule("off", "on", 2), *(rule("hub", "hub", 2, **names) for names in named)]
    rules = [one | {"min_transfer_time": time} for one, time in zip(fitting, times[:count])]
    rules += [rule("off", "on", 3, from_trip_id="out", to_trip_id="in"), rule("off", "on", 3, to_route_id="in")]
    assert least_change(tmp_path, STATION, {}, transfers=rules[::-1 if count % 2 else 1]) == times[count - 1]


def test_rules_do_not_touch_the_walks_at_the_ends(tmp_path):
    stops = far_apart("az") + [stop("off", 0), stop("banned", 0, 101), stop("slow", 0, -101)]
    roads = build(tmp_path, feed(
        stops, [trip("in", "a 08:00, off 08:10"), trip("out", "banned 08:30, z 08:40")],
        transfers=[rule("off", "banned", 3), rule("off", "slow", 2, 900)]))
    assert arrivals(roads, "a", "z") == []
    assert arrivals(roads, "a", "banned") == arrivals(roads, "a", "slow") == [(0, "08:11:21")]
    assert arrivals(roads, "off", "z") == [(0, "08:40")]
    assert arrivals(roads, "a", "banned", max_walk=0) == []


def test_a_change_at_a_stop_that_two_feeds_share(tmp_path):
    roads = build(tmp_path, feed([stop("a", 5000), stop("shared", 0)], [trip("L", "a 08:00, shared 08:10")]),
                  feed([stop("shared", 0), stop("z", -5000)], [trip("M", "shared 08:10, z 08:20")]))
    [journey] = journeys(roads, "a", "z")
    assert [(ride["from"]["id"], ride["to"]["id"]) for ride in rides(journey)] == [
        ("feed0:a", "feed0:shared"), ("feed1:shared", "feed1:z")]
    assert told(journey.legs[-1]["arrival"]) == "08:20"


def test_a_change_at_one_stop_does_not_go_out_to_the_street(tmp_path):
    # The stop lies in the town, some way from its street.
    shared = {"stop_lon": -20.0145, "stop_lat": 45.0003}
    assert least_change(tmp_path, [stop("off", 0, **shared)], {}) == 0


def pathways(*rows):
    return [{"pathway_id": number, "from_stop_id": a, "to_stop_id": b, "pathway_mode": mode, "is_bidirectional": 1}
            | more for number, (a, b, mode, more) in enumerate(rows)]


@pytest.mark.parametrize("mode, columns, on_foot, in_wheelchair", [
    (1, {"traversal_time": 50, "length": 300}, 50, 50),
    (1, {"length": 501}, 401, 401),
    (1, {}, 321, 321),
    (2, {"length": 11, "stair_count": -40}, 49, None),
    (4, {"traversal_time": 30}, 30, None),
    (5, {"length": 4}, 64, 64),
    (5, {"traversal_time": 25}, 25, 25),
    (1, {"length": 11, "max_slope": 0.083, "min_width": 0.8}, 9, 9),
    (1, {"length": 11, "max_slope": -0.09}, 9, None),
    (1, {"length": 11, "min_width": 0.7}, 9, None),
    (1, {"from_stop_id": "on", "to_stop_id": "off", "length": 11}, 9, 9),
    (1, {"from_stop_id": "on", "to_stop_id": "off", "is_bidirectional": 0}, None, None),
])
@pytest.mark.parametrize("wheelchair", [False, True])
def test_the_time_of_a_pathway(tmp_path, mode, columns, on_foot, in_wheelchair, wheelchair):
    found = least_change(tmp_path, STATION, {"wheelchair": wheelchair}, pathways=pathways(("off", "on", mode, columns)))
    assert found == (in_wheelchair if wheelchair else on_foot)


@pytest.mark.parametrize("wheelchair, expected", [(False, 9 + 29), (True, 9 + 90)])
def test_pathways_lead_through_nodes_to_boarding_areas(tmp_path, wheelchair, expected):
    stops = STATION + [stop("node", 0, location_type=3, parent_station="hub", stop_lon="", stop_lat=""),
                       stop("area", 0, 390, location_type=4, parent_station="on")]
    ways = pathways(("off", "node", 1, {"length": 10.5}), ("node", "area", 2, {"length": 10.5, "stair_count": 20}),
                    ("node", "area", 5, {"traversal_time": 90}))
    assert least_change(tmp_path, stops, {"wheelchair": wheelchair}, pathways=ways) == expected


@pytest.mark.parametrize("route_type, access, expected", [
    (3, "", 81), (3, 0, 121 + 201), (1, "", 121 + 201), (1, 1, 81)])
def test_a_platform_is_left_by_its_stations_entrance(tmp_path, route_type, access, expected):
    stops = [stop("hub", 0, location_type=1), stop("off", 0, parent_station="hub", stop_access=access),
             stop("door", 0, -150.5, location_type=2, parent_station="hub"), stop("on", 0, 100.5)]
    assert least_change(tmp_path, stops, {}, {"in": {"route_type": route_type}}) == expected


def test_a_walk_names_its_entrance_and_exit(tmp_path):
    stops = far_apart("az") + [
        stop("hub", 0, location_type=1), stop("deep", 0, parent_station="hub"), stop("street", 0, 201),
        stop("stairs", 0, 100, location_type=2, parent_station="hub", wheelchair_boarding=2),
        stop("ramp", 0, -50, location_type=2, parent_station="hub")]
    roads = build(tmp_path, feed(stops, [trip("L", "a 08:00, deep 08:10, z 08:20")], pathways=pathways(
        ("deep", "stairs", 1, {"traversal_time": 40}), ("deep", "ramp", 1, {"traversal_time": 60}))))
    assert arrivals(roads, "a", "street") == [(0, "08:12:01")]
    assert arrivals(roads, "a", "street", wheelchair=True) == [(0, "08:14:21")]
    assert "Stairs" in str(journeys(roads, "a", "street")[0].legs[-1]["exit"])
    assert "Ramp" in str(journeys(roads, "street", "z", wheelchair=True)[0].legs[0]["entrance"])


IN_BLOCK = {"block_id": "B"}
LINK = {"from_trip_id": "in", "to_trip_id": "out"}


@pytest.mark.parametrize("onward, columns, tables, is_seated", [
    ("end 08:25, z 08:40", IN_BLOCK, {}, True),
    ("end 08:25:01, z 08:40", IN_BLOCK, {}, False),
    ("near 08:15, z 08:40", IN_BLOCK, {}, True),
    ("far 08:15, z 08:40", IN_BLOCK, {}, False),
    ("end 08:15, opposite 08:20, z 08:40", IN_BLOCK, {}, False),
    ("end 08:15, z 08:40", {"block_id": "other"}, {}, False),
    ("end 08:15, z 08:40", IN_BLOCK, {"transfers": [LINK | {"transfer_type": 5}]}, False),
    ("end 08:15, z 08:40", IN_BLOCK, {"frequencies": [repeat("out", "08:15:00", "08:16:00", 600)]}, False),
    ("far 08:30, opposite 08:35, z 08:40", {}, {"transfers": [LINK | {"transfer_type": 4}]}, True),
])
def test_staying_seated(tmp_path, onward, columns, tables, is_seated):
    stops = far_apart(["a", "before", "z"]) + [
        stop("opposite", 10000, 150), stop("end", 0), stop("near", 0, 190), stop("far", 0, 210)]
    roads = build(tmp_path, feed(
        stops, [trip("in", "a 08:00, before 08:05, end 08:10", **IN_BLOCK), trip("out", onward, **columns)], **tables))
    assert arrivals(roads, "a", "z") == [(0 if is_seated else 1, "08:40")]
    assert bool(arrivals(roads, "a", "z", max_transfers=0)) == is_seated
    assert [bool(ride.get("stays_seated")) for ride in rides(journeys(roads, "a", "z")[0])] == [False, is_seated]


def test_a_block_goes_on_as_the_trip_that_runs_that_day(tmp_path):
    roads = build(tmp_path, feed(far_apart("abyz"), [
        trip("in", "a 08:00, b 08:10", b={"drop_off_type": 1}, **IN_BLOCK),
        trip("weekend", "b 08:12, y 08:20", service_id="weekend", **IN_BLOCK),
        trip("out", "b 08:22, z 08:30", **IN_BLOCK)], calendar=[service("daily"), service("weekend", "0000011")]))
    assert [arrivals(roads, "a", goal) for goal in "yz"] == [[], [(0, "08:30")]]
    assert [arrivals(roads, "a", goal, date="2026-03-07") for goal in "yz"] == [[(0, "08:20")], []]
    assert arrivals(roads, "a", "z", exclude_lines=["out"]) == []


def test_a_train_may_split_and_go_on_into_the_next_day(tmp_path):
    links = [{"from_trip_id": "in", "to_trip_id": name, "transfer_type": 4} for name in ("left", "right")]
    roads = build(tmp_path, feed(far_apart("abyz"), [
        trip("in", "a 23:30, b 23:50"), trip("left", "b 23:55, y 24:20"), trip("right", "b 00:05, z 00:30")],
        transfers=links))
    assert [arrivals(roads, "a", goal, "23:00") for goal in "yz"] == [[(0, "00:20")], [(0, "00:30")]]


def run_import(tmp_path, *feeds, status=0):
    words = [PROGRAM, "import", ROOT / "data/demo-town.osm", "--profile", "foot", "-o", tmp_path / "map", "--gtfs",
             *feeds]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_feed_as_agencies_publish_it_gives_the_same_journeys(tmp_path):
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
    tidy = chemin.build(ROOT / "data/demo-town.osm", tmp_path / "tidy", profile="foot", gtfs=DEMO_FEED)
    expected = tidy.journeys([PARK, HILL], depart_at=MORNING)
    assert expected and chemin.Map(tmp_path / "map").journeys([PARK, HILL], depart_at=MORNING) == expected


def test_stations_untimed_stops_and_a_second_feed_in_another_zone(tmp_path):
    def halt(name, lon, **more):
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
                halt("west", -21),
                halt("halt", -20.75),
                halt("hub", -20, location_type=1),
                halt("far", -19),
                halt("hub1", -20, parent_station="hub", platform_code=1),
                halt("hub2", -20.001, parent_station="hub"),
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
        ("walk", "22:20", "22:21", "rail:hub2"),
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


@pytest.mark.parametrize("name", ["agency.txt", "stops.txt", "routes.txt", "trips.txt", "stop_times.txt"])
def test_an_empty_file_that_is_needed_is_named(tmp_path, name):
    shutil.copytree(DEMO_FEED, tmp_path / "feed")
    (tmp_path / "feed" / name).write_text("")
    assert name in run_import(tmp_path, tmp_path / "feed", status=1)

"""The legs on streets obey what routes obey.

Three blocks lie along a road, 10 km apart. Each is 200 m across by a footway, and 600 m round by the road.
"""

import pytest
import shapely.geometry
from plain_transit import stamp
from small_feeds import at, build, feed, place, rides, stop, told, trip

# The metres east of each block, by the walk that crosses it.
BLOCKS = {"first": 0, "change": 10000, "last": 20000}
HOME, WORK = place(0), place(20200)
SHORT, LONG = 144, 432


def draw(path, nodes, ways):
    """Nodes are metres east and north, by their ids. A way is its nodes and its tags."""
    lines = ['<osm version="0.6">']
    lines += ['<node id="{}" version="1" lon="{}" lat="{}"/>'.format(node, *place(*nodes[node])) for node in nodes]
    for number, (own, tags) in enumerate(ways, 1):
        lines += [f'<way id="{number}" version="1">', *(f'<nd ref="{node}"/>' for node in own),
                  *(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()), "</way>"]
    path.write_text("\n".join([*lines, "</osm>"]))
    return path


def first_node(block):
    return 10 * list(BLOCKS).index(block) + 1


def town(folder, block="", tags=None, profile="foot,wheelchair", **more):
    """`tags` go on that block's footway. Vehicles leave every ten seconds, so an arrival shows each walk's time."""
    nodes, ways = {}, []
    for name, east in BLOCKS.items():
        # Ends and stops lie on the road, so that no closure moves them.
        corners = [(20, 0), (180, 0), (180, 200), (20, 200), (0, 0), (200, 0)]
        a, b, c, d, west_end, east_end = own = range(first_node(name), first_node(name) + 6)
        nodes |= {node: (east + x, y) for node, (x, y) in zip(own, corners)}
        ways += [([a, b], {"highway": "footway"} | (tags if name == block else {})),
                 ([west_end, a, d, c, b, east_end], {"highway": "residential"})]
    ways += [(ends, {"highway": "residential"}) for ends in ([3, 14], [13, 24])]
    stops = [stop("a", 200), stop("b", 10000), stop("c", 10200), stop("d", 20000)]
    tables = feed(stops, [trip("L", "a 08:00, b 08:10"), trip("M", "c 08:00, d 08:10")], frequencies=[
        {"trip_id": name, "start_time": "06:00:00", "end_time": "12:00:00", "headway_secs": 10} for name in "LM"])
    return build(folder, tables | more, streets=draw(folder / "streets.osm", nodes, ways), profile=profile)


def walks(roads, when="depart_at", time="08:00", **options):
    """Which of the three walks go round their block."""
    [journey] = roads.journeys([HOME, WORK], **{when: at(time)}, **options)
    assert [leg["mode"] for leg in journey.legs] == ["walk", "bus", "walk", "bus", "walk"]
    times = [stamp(leg[key]) for leg in journey.legs for key in ("departure", "arrival")]
    assert times == sorted(times)
    found = dict(zip(BLOCKS, journey.legs[::2]))
    for leg in found.values():
        assert leg["distance"] == pytest.approx(600 if leg["distance"] > 400 else 200, abs=3)
        assert leg["duration"] >= leg["distance"] * 3.6 / 5 - 2
    return [name for name, leg in found.items() if leg["distance"] > 400]


def cell(roads, time="08:00", **options):
    return roads.table([HOME], [WORK], transit=True, depart_at=at(time), **options).durations[0, 0]


def across(block):
    """A polygon over the middle of the footway."""
    return shapely.geometry.box(*place(BLOCKS[block] + 80, -20), *place(BLOCKS[block] + 120, 20))


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize("kind", ["avoid", "exclude"])
def test_a_walk_keeps_out_of_what_the_request_forbids(tmp_path, block, kind):
    roads = town(tmp_path, block, {"tunnel": "yes"})
    options = {"avoid": [across(block)]} if kind == "avoid" else {"exclude": ["tunnel"]}
    assert walks(roads, **options) == walks(roads, "arrive_by", "09:00", **options) == [block]
    assert walks(roads) == []
    assert cell(roads, **options) - cell(roads) == pytest.approx(LONG - SHORT, abs=12)
    assert roads.journeys([HOME, WORK], depart_at=at("08:00"), max_walk=300, **options) == []


def test_factors_shape_the_walks_at_the_ends_but_not_a_change(tmp_path):
    roads = town(tmp_path)
    assert walks(roads, factors={"footway": 10}) == ["first", "last"]
    assert walks(roads, areas=[{"factor": 50, "geometry": across("last").__geo_interface__}]) == ["last"]


@pytest.mark.parametrize("block", BLOCKS)
def test_traffic_closes_a_walk(tmp_path, block):
    roads, node = town(tmp_path), first_node(block)
    before = cell(roads)
    assert walks(roads) == []
    assert roads.set_traffic([(node, node + 1, 0)], profile="foot") == 1
    assert walks(roads) == [block]
    assert cell(roads) - before == pytest.approx(LONG - SHORT, abs=12)
    roads.set_traffic([(node + 1, node, 0)], profile="foot")
    assert walks(roads) == []


# Whoever leaves at 08:00 comes to the three footways at about 08:00, 08:13 and 08:25.
@pytest.mark.parametrize("block, hours", [("first", "07:55-08:05"), ("change", "08:10-08:19"), ("last", "08:20-08:30")])
def test_each_walk_is_judged_at_its_own_time(tmp_path, block, hours):
    roads = town(tmp_path, block, {"foot:conditional": f"no @ ({hours})"})
    assert walks(roads) == [block]
    assert walks(roads, time="07:40") == walks(roads, time="08:20") == []
    assert walks(roads, "arrive_by", "09:00") == []
    # A table takes the streets as they are at the request's time.
    longer = cell(roads) - cell(roads, "07:00")
    assert longer == pytest.approx(LONG - SHORT if block == "first" else 0, abs=12)


@pytest.mark.parametrize("block", BLOCKS)
def test_a_path_that_is_closed_all_morning_is_not_taken_to_arrive_in_time(tmp_path, block):
    roads = town(tmp_path, block, {"foot:conditional": "no @ (07:00-10:00)"})
    assert walks(roads, "arrive_by", "09:00") == [block]
    assert walks(roads, "arrive_by", "11:00") == []


def test_a_later_vehicle_is_taken_if_it_finds_a_path_open(tmp_path):
    roads = town(tmp_path, "change", {"foot:conditional": "no @ (08:10-08:15)"})
    assert walks(roads) == []
    found = roads.journeys([HOME, WORK], depart_at=at("08:00"), window=600)
    assert {leg["duration"] for journey in found for leg in journey.legs[2:3]} <= {SHORT, SHORT + 1}


def test_one_leaves_sooner_to_pass_a_path_before_it_closes(tmp_path):
    rare = [{"trip_id": name, "start_time": "08:20:00", "end_time": "12:00:00", "headway_secs": 1200} for name in "LM"]
    roads = town(tmp_path, "first", {"foot:conditional": "no @ (08:10-12:00)"}, frequencies=rare)
    assert walks(roads, max_walk=300) == []


def test_a_path_that_opens_during_the_journey_is_taken(tmp_path):
    assert walks(town(tmp_path, "last", {"foot:conditional": "no @ (07:00-08:15)"})) == []


@pytest.mark.parametrize("block", BLOCKS)
def test_a_wheelchair_goes_round_steps(tmp_path, block):
    roads = town(tmp_path, block, {"highway": "steps"})
    assert walks(roads) == []
    assert walks(roads, wheelchair=True) == walks(roads, profile="wheelchair") == [block]


def test_a_wheelchair_that_comes_by_car_takes_no_stairs(tmp_path):
    streets = draw(tmp_path / "road.osm", {1: (0, 0), 2: (3000, 0), 3: (60000, 0), 4: (60500, 0)},
                   [([1, 2, 3, 4], {"highway": "residential"})])
    stops = [stop("S", 3000, 30, location_type=1), stop("platform", 3000, 30, parent_station="S"),
             stop("stairs", 3000, 5, location_type=2, parent_station="S"), stop("z", 60000)]
    stairs = {"pathway_id": 1, "from_stop_id": "stairs", "to_stop_id": "platform", "pathway_mode": 2,
              "is_bidirectional": 1, "traversal_time": 30}
    roads = build(tmp_path, feed(stops, [trip("L", "platform 08:30, z 08:40")], pathways=[stairs]), streets=streets,
                  profile="foot,wheelchair,car")

    def modes(**options):
        found = roads.journeys([place(0), place(60300)], depart_at=at("08:00"), profile="car", **options)
        return {leg["mode"] for journey in found for leg in journey.legs}

    assert "bus" in modes()
    assert modes(wheelchair=True) == {"car"}


@pytest.mark.parametrize("profile, parking", [("car", 300), ("bike", 60)])
def test_parking_takes_time(tmp_path, profile, parking):
    roads = town(tmp_path, profile=f"foot,{profile}")

    def first_leg(**options):
        journey = roads.journeys([HOME, WORK], depart_at=at("08:00"), profile=profile, max_access=250, **options)[-1]
        assert [leg["mode"] for leg in journey.legs] == [profile, "bus", "walk", "bus", "walk"]
        assert stamp(journey.legs[1]["departure"]) - stamp(at("08:00")) >= journey.legs[0]["duration"]
        return journey.legs[0]

    usual, slow = first_leg(), first_leg(parking_seconds=400)
    assert (usual["parking"], slow["parking"]) == (parking, 400)
    assert slow["duration"] - 400 == usual["duration"] - parking == first_leg(parking_seconds=0)["duration"]


def test_driving_all_the_way_is_listed_first_if_it_is_quickest(tmp_path):
    rare = [{"trip_id": name, "start_time": "10:00:00", "end_time": "11:00:00", "headway_secs": 600} for name in "LM"]
    roads = town(tmp_path, profile="foot,car", frequencies=rare)

    def modes(time, **options):
        return [[leg["mode"] for leg in journey.legs]
                for journey in roads.journeys([HOME, WORK], depart_at=at(time), profile="car", **options)]

    riding = ["car", "bus", "walk", "bus", "walk"]
    assert modes("08:00", max_access=250) == [["car"], riding]
    assert modes("08:00", max_access=7200) == [["car"]]
    assert modes("09:52", max_access=250) == [riding]


def test_walking_all_the_way_competes_with_a_ride(tmp_path):
    stops = [stop("a", 0), stop("b", 200)]
    tables = feed(stops, [trip("L", "a 08:00, b 08:01")])
    roads = town(tmp_path, **tables, frequencies=[])

    def best(time, **options):
        [journey] = roads.journeys([HOME, place(200)], depart_at=at(time), **options)
        assert journey.transfers == 0
        return len(rides(journey))

    assert [best("07:57"), best("07:59:30"), best("07:57", max_walk=100)] == [0, 1, 1]


def test_a_bicycle_that_comes_along_is_ridden_at_both_ends(tmp_path):
    trips = [trip("refuses", "a 08:05, d 08:15", bikes_allowed=2), trip("silent", "a 08:06, d 08:16"),
             trip("L", "a 08:10, b 08:20", bikes_allowed=1), trip("M", "c 08:30, d 08:40", bikes_allowed=1)]
    tables = feed([stop("a", 200), stop("b", 10000), stop("c", 10200), stop("d", 20000)], trips)
    roads = town(tmp_path, profile="foot,bike", **tables, frequencies=[])
    asked = {"depart_at": at("08:00"), "profile": "bike", "max_access": 300}
    assert [leg["mode"] for leg in roads.journeys([HOME, WORK], **asked)[-1].legs] == ["bike", "bus", "walk"]
    journey = roads.journeys([HOME, WORK], carry_bike=True, **asked)[-1]
    assert [leg["mode"] for leg in journey.legs] == ["bike", "bus", "walk", "bus", "bike"]
    assert [told(ride["departure"]) for ride in rides(journey)] == ["08:10", "08:30"]
    assert not journey.legs[0].get("parking")


def test_the_way_to_a_distant_street_counts_in_an_isochrone(tmp_path):
    roads = town(tmp_path)

    def area(start):
        [found] = roads.isochrone([start], [300], transit=True, depart_at=at("08:00"))
        return sum(map(len, found.geometry["coordinates"]))

    assert area(HOME) > 0 and area(place(0, -4000)) == 0

"""Fleets on a map: their roads, the turning round at their stops, and the clock."""

import datetime
import json
import random
import re

import chemin
import pytest
from fleet_driver import drive
from fleet_problems import DEPOT, run, with_steps

DAY = "2026-03-04"


def day_at(places, vans, **vehicle):
    capacity = [len(places) // vans + 2]
    return {"jobs": [{"id": i, "location": list(place), "delivery": [1]} for i, place in enumerate(places)],
            "vehicles": [{"id": i, "start": DEPOT, "end": DEPOT, "capacity": capacity} | vehicle for i in range(vans)]}


def segments_of(osm):
    for way in re.findall(r"<way.*?</way>", osm.read_text(), re.DOTALL):
        nodes = re.findall(r'<nd ref="(-?\d+)"', way)
        yield from (pair for a, b in zip(nodes, nodes[1:]) for pair in ((a, b), (b, a)))


@pytest.fixture(scope="module")
def busy_town(demo_town, tmp_path_factory):
    """Each segment has its own speeds in the morning, and the Old Bridge is closed from 09:00 to 10:30."""
    folder, dice = tmp_path_factory.mktemp("busy"), random.Random(1)
    rows = (f"{a},{b},{hour},{dice.randint(8, most)}\n"
            for a, b in segments_of(demo_town) for hour, most in ((8, 15), (9, 30), (10, 50)))
    (folder / "speeds.csv").write_text("from_osm_node,to_osm_node,hour,kmh\n" + "".join(rows))
    name = '<tag k="name" v="Old Bridge"/>'
    closed = demo_town.read_text().replace(name, name + '<tag k="access:conditional" v="no @ (09:00-10:30)"/>')
    assert "access:conditional" in closed
    (folder / "town.osm").write_text(closed)
    return chemin.build(folder / "town.osm", folder / "town.chemin", speeds=folder / "speeds.csv")


def with_windows(problem):
    dice = random.Random(2)
    for job in problem["jobs"]:
        start = dice.randrange(8 * 3600, 11 * 3600)
        job |= {"service": 120, "time_windows": [[start, start + 1800]]}
    return problem


@pytest.mark.parametrize("count, vans", [(4, 1), (60, 6)])
def test_the_times_are_those_of_driving_each_tour_by_the_clock(busy_town, scatter, count, vans):
    lunch = {"id": 1, "service": 900, "time_windows": [[9 * 3600, 10 * 3600]]}
    places = [place for place in scatter(count) if busy_town.nearest(place)[0].name != "Old Bridge"]
    problem = with_windows(day_at(places, vans, time_window=[7 * 3600, 13 * 3600], breaks=[lunch]))
    plan = busy_town.fleet(problem, date=datetime.date.fromisoformat(DAY), iterations=3000)
    assert not plan["unassigned"]
    assert drive(busy_town, problem, plan) < 0.01
    timeless = busy_town.fleet(with_steps(problem, plan), check=True)
    assert timeless["summary"]["duration"] < 0.9 * plan["summary"]["duration"]
    again = busy_town.fleet(with_steps(problem, plan), date=DAY, iterations=10)
    assert not again["unassigned"] and again["summary"]["cost"] <= plan["summary"]["cost"] * 1.002


def test_timestamps_say_the_date(busy_town, scatter):
    problem = day_at(scatter(5), 1, time_window=[8 * 3600, 12 * 3600])
    [route] = busy_town.fleet(problem, date=DAY, iterations=500)["routes"]
    midnight = int(busy_town.route([DEPOT, DEPOT], depart_at=f"{DAY}T00:00").departure.timestamp())
    problem["vehicles"][0]["time_window"] = [midnight + 8 * 3600, midnight + 12 * 3600]
    plan = busy_town.fleet(problem, iterations=500)
    assert plan["date"] == DAY
    assert [step["arrival"] - midnight for step in plan["routes"][0]["steps"]] == [
        step["arrival"] for step in route["steps"]]
    with pytest.raises(chemin.RequestError, match="date must be"):
        busy_town.fleet(problem, date="March")


@pytest.mark.parametrize("turns_round", [False, True])
def test_a_tour_takes_as_long_as_the_route_through_its_stops(roads, scatter, turns_round):
    own = {"continue_straight": False} if turns_round else {}
    for route in roads.fleet(day_at(scatter(30), 2, **own), iterations=2000)["routes"]:
        whole = roads.route([step["location"] for step in route["steps"]], **own)
        assert route["duration"] == pytest.approx(whole.duration, abs=5)
        assert any("bearing" in step for step in route["steps"]) != turns_round


def test_vehicles_of_several_metrics_all_pay_for_their_time(roads, scatter):
    options = [{"metric": "cheapest", "fuel_price": 3, "exclude": ["toll"]},
               {"profile": "foot"}, {"metric": "shortest"}]
    day = day_at(scatter(20), 3, continue_straight=False)
    for vehicle, own in zip(day["vehicles"], options):
        vehicle |= own
    routes = roads.fleet(day, iterations=500)["routes"]
    assert len(routes) == 3
    for route, own in zip(routes, options):
        places = [step["location"] for step in route["steps"]]
        legs = roads.batch(places[:-1], places[1:], **own)
        assert route["cost"] == route["duration"] == legs.durations.round().sum()
        assert route["distance"] == legs.distances.round().sum()
    [route] = roads.fleet(day_at(scatter(5), 1, metric="shortest"))["routes"]
    assert route["cost"] == route["distance"]


def test_many_vehicles_that_differ_in_prices_each_pay_their_own(roads, scatter):
    day = day_at(scatter(30), 30, metric="cheapest", continue_straight=False, hour_price=0)
    for vehicle in day["vehicles"]:
        vehicle["consumption"] = 40 - vehicle["id"]
    plan = roads.fleet(day, iterations=5000)
    assert not plan["unassigned"]
    assert min(route["vehicle"] for route in plan["routes"]) >= 30 - len(plan["routes"])
    for route in plan["routes"]:
        places = [step["location"] for step in route["steps"]]
        legs = roads.batch(places[:-1], places[1:], metric="cheapest", hour_price=0, consumption=40 - route["vehicle"])
        assert route["price"] == pytest.approx(legs.prices.sum(), abs=0.001)
        assert route["cost"] == round(100 * route["price"])


def test_a_large_problem_gets_a_whole_plan_even_without_time(roads, scatter):
    plan = roads.fleet(day_at(scatter(4000), 40), seconds=0)
    assert not plan["unassigned"]
    for route in plan["routes"][:3]:
        whole = roads.route([step["location"] for step in route["steps"]])
        assert route["duration"] == pytest.approx(whole.duration, rel=0.03)


def test_a_stop_far_from_any_road_is_left_out(roads):
    day = day_at([[-20, 45], [-20, 45.2]], 1)
    assert [(job["id"], job["reason"]) for job in roads.fleet(day)["unassigned"]] == [(1, "no road")]
    assert not roads.fleet(day, radius=30_000)["unassigned"]


def test_traffic_slows_each_motor_profile(demo_town, tmp_path, scatter):
    town = chemin.build(demo_town, tmp_path / "town.chemin", profile="foot,car,truck")
    (tmp_path / "jam.csv").write_text("".join(f"{a},{b},3\n" for a, b in segments_of(demo_town)))
    for profile, is_slowed in (("foot", False), ("car", True), ("truck", True)):
        text = json.dumps(day_at(scatter(3), 1, profile=profile))
        free, jammed = (json.loads(run("-", "--map", town.path, *flags, text=text).stdout)["summary"]["duration"]
                        for flags in ([], ["--traffic", tmp_path / "jam.csv"]))
        assert jammed > 3 * free if is_slowed else jammed == free

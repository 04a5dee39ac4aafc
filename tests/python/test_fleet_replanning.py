"""Planning again during the day."""

import itertools
import math
import random

import chemin
import pytest
from fleet_problems import on_a_line

TASKS = ("job", "pickup", "delivery")


def working_day(seed):
    """Place 0 is the depot, and the last five are for new orders and positions."""
    dice = random.Random(seed)
    points = [(dice.uniform(0, 900), dice.uniform(0, 900)) for _ in range(56)]
    seconds = [[round(math.dist(a, b)) for b in points] for a in points]

    def stop(place):
        return {"id": place, "location_index": place, "service": 300}

    lunch = {"id": 1, "service": 600, "time_windows": [[3000, 9000]]}
    van = {"start_index": 0, "end_index": 0, "capacity": [40], "time_window": [0, 20_000], "breaks": [lunch]}
    return {
        "jobs": [stop(i) | {"delivery": [dice.randint(1, 4)], "pickup": [dice.randint(0, 1)]} for i in range(1, 41)],
        "shipments": [{"pickup": stop(i), "delivery": stop(i + 5), "amount": [2]} for i in range(41, 46)],
        "vehicles": [{"id": i} | van for i in range(4)],
        "matrices": {"car": {"durations": seconds}},
    }


def tasks_in(plan):
    return {(step["type"], step["id"]): (route["vehicle"], step)
            for route in plan["routes"] for step in route["steps"] if step["type"] in TASKS}


def begin_of(step):
    return step["arrival"] + step["waiting_time"]


def check_whole_day(problem, plan):
    """Follows the time, and each parcel from the depot to its customer, through all vans."""
    seconds, jobs = problem["matrices"]["car"]["durations"], {job["id"]: job for job in problem["jobs"]}
    transfers = {(step["for"], step["id"]) for route in plan["routes"] for step in route["steps"] if "for" in step}
    for route in plan["routes"]:
        for before, step in itertools.pairwise(route["steps"]):
            assert step["arrival"] == begin_of(before) + before["service"] + step["duration"] - before["duration"]
        placed = [step for step in route["steps"] if "location_index" in step]
        for before, step in itertools.pairwise(placed):
            if step["type"] != "position" and not step.get("done"):
                leg = seconds[before["location_index"]][step["location_index"]]
                assert step["duration"] - before["duration"] == leg
        assert all(0 <= step["load"][0] <= 40 for step in route["steps"])
        assert sum(step["type"] == "break" for step in route["steps"]) <= 1
        fetched, has_reloaded = set(), False
        for step in route["steps"]:
            has_reloaded |= step["type"] == "reload"
            if step["type"] in ("transfer", "pickup"):
                fetched.add((step.get("for", "delivery"), step["id"] + (5 if step["type"] == "pickup" else 0)))
            if step["type"] == "delivery" or (step["type"], step.get("id")) in transfers:
                assert (step["type"], step["id"]) in fetched
            if step["type"] == "job" and jobs[step["id"]].get("description") == "new":
                assert has_reloaded or route["steps"][0]["arrival"] >= 2500 or ("job", step["id"]) in fetched
    served = [step for route in plan["routes"] for step in route["steps"] if step["type"] in TASKS]
    assert len(tasks_in(plan)) == len(served) == len(jobs) + 10 - len(plan["unassigned"])
    assert plan["summary"]["cost"] == plan["summary"]["duration"]


def check_what_stays(old, new, now, broken=()):
    after = tasks_in(new)
    for key, (vehicle, step) in tasks_in(old).items():
        if begin_of(step) < now:
            assert (after[key][0], after[key][1]["arrival"], after[key][1]["done"]) == (vehicle, step["arrival"], True)
        elif key[0] == "job" and vehicle not in broken and step.get("description") != "new":
            assert after[key][0] == vehicle and not after[key][1].get("done")


@pytest.mark.parametrize("seed", range(6))
def test_new_orders_and_then_a_breakdown(seed):
    problem = working_day(seed)
    morning = chemin.fleet(problem, iterations=3000)
    same = chemin.fleet(problem | {"plan": morning, "now": 2500}, iterations=1000)
    assert all(tasks_in(same)[key][0] == vehicle for key, (vehicle, _) in tasks_in(morning).items())
    assert same["summary"]["cost"] <= morning["summary"]["cost"]

    problem["jobs"] += [{"id": i, "description": "new", "location_index": i, "delivery": [3]} for i in (51, 52)]
    noon = chemin.fleet(problem | {"plan": morning, "now": 2500}, iterations=3000)
    check_whole_day(problem, noon)
    check_what_stays(morning, noon, 2500)

    victim = max(noon["routes"], key=lambda route: len(route["steps"]))["vehicle"]
    problem["vehicles"][victim] |= {"broken": True, "position_index": 55}
    later = chemin.fleet(problem | {"plan": noon, "now": 3500}, iterations=3000)
    assert not later["unassigned"]
    check_whole_day(problem, later)
    check_what_stays(noon, later, 3500, [victim])
    [wreck] = (route["steps"] for route in later["routes"] if route["vehicle"] == victim)
    assert (wreck[-1]["type"], wreck[-1]["location_index"]) == ("position", 55)
    assert {step["location_index"] for route in later["routes"] for step in route["steps"] if "for" in step} == {55}

    # The plan itself says that the van has broken down.
    problem["vehicles"][victim] = working_day(seed)["vehicles"][victim]
    for now in (3600, 6000, 30_000):
        last = chemin.fleet(problem | {"plan": later, "now": now}, iterations=500)
        assert not last["unassigned"]
        check_whole_day(problem, last)
        assert not any(vehicle == victim and not step.get("done") for vehicle, step in tasks_in(last).values())


def three_stops(**vehicle):
    jobs = [{"id": i, "location_index": i, "delivery": [2], "service": 50} for i in (1, 2, 3)]
    return on_a_line(jobs=jobs, vehicles=[{"id": 1, "start_index": 0, "capacity": [6]} | vehicle])


def summary_of(plan):
    steps = plan["routes"][0]["steps"]
    return [(step["type"], step["location_index"], begin_of(step), *step["load"]) for step in steps]


def test_what_is_reported_done_counts_in_place_of_the_planned_times():
    morning = chemin.fleet(three_stops())
    late = chemin.fleet(three_stops() | {"plan": morning, "now": 1000, "done": [1]})
    assert summary_of(late)[1:5] == [
        ("job", 1, 100, 4), ("position", 1, 1000, 4), ("job", 2, 1100, 2), ("job", 3, 1250, 0)]
    done = [{"type": "job", "id": 2}]
    skipped = chemin.fleet(three_stops(position_index=3) | {"plan": morning, "now": 1000, "done": done})
    assert summary_of(skipped)[2:5] == [("position", 3, 1000, 4), ("job", 3, 1000, 2), ("job", 1, 1250, 0)]


def test_a_cancelled_order_stays_on_board_and_one_that_is_too_late_names_its_van():
    morning = chemin.fleet(three_stops())
    problem = three_stops()
    problem["jobs"] = [problem["jobs"][0], problem["jobs"][1] | {"time_windows": [[0, 300]]}]
    plan = chemin.fleet(problem | {"plan": morning, "now": 1000, "done": [1]})
    assert [(job["id"], job["reason"], job["on_vehicle"]) for job in plan["unassigned"]] == [(2, "no time", 1)]
    assert summary_of(plan)[-1] == ("end", 1, 1000, 4)


def test_cancelled_goods_take_room_however_often_the_plan_is_made_again():
    problem = three_stops(time_window=[0, 9999], end_index=0)
    plan = chemin.fleet(problem)
    problem["jobs"] = [{"id": 9, "location_index": 3, "pickup": [5], "time_windows": [[0, 400]]}]
    for now in (10, 20):
        plan = chemin.fleet(problem | {"plan": plan, "now": now, "done": []})
        [pickup] = (i for i, step in enumerate(plan["routes"][0]["steps"]) if step["type"] == "job")
        assert [step["load"] for step in plan["routes"][0]["steps"][pickup - 2:pickup + 1]] == [[6], [0], [5]]


def test_a_stop_that_is_done_early_leaves_the_break_ahead():
    problem = three_stops(breaks=[{"id": 1, "service": 60, "time_windows": [[5000, 6000]]}], fixed_start=True)
    problem["jobs"][2]["time_windows"] = [[9000, 9999]]
    plan = chemin.fleet(problem)
    for now in (200, 400):
        plan = chemin.fleet(problem | {"plan": plan, "now": now, "done": [1, 3]})
        steps = plan["routes"][0]["steps"]
        assert all(0 <= before["duration"] <= step["duration"] for before, step in itertools.pairwise(steps))
        assert [begin_of(step) for step in steps if step["type"] == "break"] == [5000]


def test_the_next_stop_is_kept_only_as_it_was():
    morning = chemin.fleet(three_stops())
    problem = three_stops()
    problem["jobs"][1]["time_windows"] = [[2000, 3000]]
    del problem["jobs"][2]
    assert summary_of(chemin.fleet(problem | {"plan": morning, "now": 160}))[2:4] == [
        ("position", 2, 250, 4), ("job", 2, 2000, 2)]


def test_a_pickup_that_was_only_next_can_still_be_planned_again():
    ends = {"pickup": {"id": 1, "location_index": 2}, "delivery": {"id": 1, "location_index": 3}}
    problem = on_a_line(shipments=[ends])
    plan = chemin.fleet(problem | {"plan": chemin.fleet(problem), "now": 50})
    steps = chemin.fleet(problem | {"plan": plan, "now": 100, "done": []})["routes"][0]["steps"]
    assert [step["type"] for step in steps] == ["start", "position", "pickup", "delivery", "end"]


def test_standing_somewhere_is_not_driving():
    problem = three_stops(max_travel_time=350, position_index=2)
    plan = chemin.fleet(problem | {"plan": chemin.fleet(three_stops()), "now": 5000, "done": [1]})
    assert not plan["unassigned"] and plan["summary"]["cost"] == 300


def test_a_van_that_is_repaired_still_has_its_goods():
    problem = three_stops()
    problem["vehicles"].append({"id": 2, "start_index": 0, "capacity": [6], "time_window": [9000, 20_000]})
    problem["vehicles"][0]["time_window"] = [0, 20_000]
    problem["jobs"][0]["time_windows"] = [[0, 100]]
    plan = chemin.fleet(problem)
    for now, is_broken, server in ((160, True, 2), (500, False, 1)):
        problem["vehicles"][0]["broken"] = is_broken
        plan = chemin.fleet(problem | {"plan": plan, "now": now})
        assert tasks_in(plan)["job", 3][0] == server
    assert len(plan["routes"]) == 1 and "transfer" not in {step["type"] for step in plan["routes"][0]["steps"]}


def test_limits_count_from_the_start_of_the_day():
    problem = three_stops(max_tasks=3)
    morning = chemin.fleet(problem)
    problem["jobs"].append({"id": 4, "location_index": 3})
    assert len(chemin.fleet(problem | {"plan": morning, "now": 200})["unassigned"]) == 1
    for key, limit in (("max_duration", 440), ("max_distance", 2900), ("max_travel_time", 290)):
        plan = chemin.fleet(three_stops(**{key: limit}) | {"plan": morning, "now": 120})
        assert [job["id"] for job in plan["unassigned"]] == [3]


def test_a_state_without_a_plan_is_refused():
    with pytest.raises(chemin.RequestError, match="need an earlier plan"):
        chemin.fleet(three_stops(broken=True))
    with pytest.raises(chemin.RequestError, match="^now"):
        chemin.fleet(three_stops() | {"plan": chemin.fleet(three_stops())})

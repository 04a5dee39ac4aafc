"""The plan mode, in which the order of the steps is given."""

import itertools
import random

import chemin
import pytest
from fleet_problems import on_a_line, random_problem, with_steps


def jobs_in_order(jobs, bounds=(), **vehicle):
    steps = [{"type": "job", "id": i} | dict(bounds).get(i, {}) for i in range(len(jobs))]
    return on_a_line(jobs=[{"id": i} | job for i, job in enumerate(jobs)], options={"c": True},
                     vehicles=[{"id": 1, "start_index": 0, "steps": steps} | vehicle])


def causes(holder):
    return {violation["cause"]: violation.get("duration") for violation in holder["violations"]}


def test_each_broken_rule_is_listed_at_its_step():
    jobs = [{"location_index": 3, "pickup": [4], "skills": [1]}, {"location_index": 1, "time_windows": [[0, 450]]}]
    problem = jobs_in_order(jobs, capacity=[3], max_tasks=1, max_distance=4000, max_travel_time=400,
                            time_window=[0, 9999], fixed_start=True, breaks=[{"id": 5, "service": 60}])
    problem["jobs"].append({"id": 9, "location_index": 2})
    plan = chemin.fleet(problem)
    _, first, second, _ = plan["routes"][0]["steps"]
    assert causes(first) == {"load": None, "skills": None}
    assert causes(second) == {
        "delay": 50, "load": None, "max_tasks": None, "max_distance": None, "max_travel_time": None}
    assert causes(plan["summary"]) == causes(first) | causes(second) | {"missing_break": None}
    assert [(job["id"], job["reason"]) for job in plan["unassigned"]] == [(9, "not planned")]


def test_a_delivery_before_its_pickup_and_a_break_on_the_road():
    steps = [{"type": "delivery", "id": 1}, {"type": "break", "id": 7}, {"type": "pickup", "id": 1}]
    vehicle = {"id": 1, "start_index": 0, "time_window": [0, 999], "fixed_start": True, "steps": steps,
               "breaks": [{"id": 7, "service": 60, "time_windows": [[150, 150]]}]}
    shipment = {"pickup": {"id": 1, "location_index": 3}, "delivery": {"id": 1, "location_index": 1}}
    [route] = chemin.fleet(on_a_line(shipments=[shipment], vehicles=[vehicle]), check=True)["routes"]
    assert [(step["arrival"], list(causes(step))) for step in route["steps"][1:4]] == [
        (100, ["precedence"]), (150, []), (360, ["precedence"])]


def test_bounds_on_the_service_always_hold():
    jobs = [{"location_index": 1, "time_windows": [[500, 600]]}, {"location_index": 2}]
    [route] = chemin.fleet(jobs_in_order(jobs, {1: {"service_at": 400}}))["routes"]
    assert [(step["arrival"], causes(step)) for step in route["steps"][1:3]] == [(300, {"lead_time": 200}), (400, {})]
    with pytest.raises(chemin.RequestError, match=r"vehicles\[0\].steps cannot keep service_at"):
        chemin.fleet(jobs_in_order(jobs, {0: {"service_after": 350}, 1: {"service_before": 400}}))


@pytest.mark.parametrize("seed", range(30))
def test_the_windows_are_missed_by_as_little_as_any_times_could(seed):
    dice = random.Random(seed)
    jobs = [{"location_index": dice.randrange(4), "time_windows": [[100 * start, 100 * start + 100]
                                                                   for start in dice.sample(range(0, 12, 3), 2)]}
            for _ in range(3)]
    plan = chemin.fleet(jobs_in_order(jobs, time_window=[200, 800], end_index=0))

    def missed(waits):
        now, at, total = waits[0], 0, max(200 - waits[0], 0)
        for job, wait in zip(jobs, waits[1:]):
            now, at = now + 100 * abs(job["location_index"] - at) + wait, job["location_index"]
            total += min(max(start - now, now - end, 0) for start, end in job["time_windows"])
        return total + max(now + 100 * at - 800, 0)

    assert sum(causes(plan["summary"]).values()) == min(map(missed, itertools.product(range(0, 1001, 100), repeat=4)))


@pytest.mark.parametrize("seed", range(10))
def test_a_plan_that_was_found_breaks_no_rule(seed):
    problem = random_problem(seed, 30, 5)
    plan = chemin.fleet(problem, iterations=500)
    checked = chemin.fleet(with_steps(problem, plan), check=True)
    assert not checked["summary"]["violations"]
    assert checked["summary"]["cost"] == plan["summary"]["cost"]

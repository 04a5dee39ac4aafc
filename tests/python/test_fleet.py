import json
import re
import signal
import subprocess
import time
from pathlib import Path

import chemin
import pytest
from conftest import PROGRAM
from fleet_checker import best_rating, check
from fleet_problems import DEPOT, RULES, on_a_line, random_problem, run, with_rules, with_steps


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_keeps_every_rule_and_is_accepted_back(seed):
    problem = random_problem(seed, 10 + 2 * seed, 2 + seed // 3)
    plan = chemin.fleet(problem, iterations=3000, seed=seed)
    rating = check(problem, plan)
    assert len(plan["unassigned"]) < 10 + 2 * seed
    assert check(problem, chemin.fleet(with_steps(problem, plan), iterations=20)) <= (*rating[:2], rating[2] + 1e-6)


@pytest.mark.parametrize("seed", range(60))
def test_a_small_plan_equals_brute_force(seed):
    problem = random_problem(seed, 7 if seed < 6 else 1 + seed % 6, 1 + seed % 3)
    assert check(problem, chemin.fleet(problem)) == pytest.approx(best_rating(problem), abs=1e-6)


RULE_SETS = [[rule] for rule in RULES] + [RULES[first::step] for step in (1, 2, 3, 5) for first in range(step)]


@pytest.mark.parametrize("rules", RULE_SETS, ids="+".join)
def test_plans_keep_the_rules_of_a_working_day(rules):
    for seed in range(4):
        problem = with_rules(random_problem(seed, 12 + 15 * seed, 3 + 2 * seed), rules, seed)
        plan = chemin.fleet(problem, iterations=2000, seed=seed)
        rating = check(problem, plan)
        assert len(plan["unassigned"]) < 12 + 15 * seed
        again = check(problem, chemin.fleet(with_steps(problem, plan), iterations=20))
        assert again <= (*rating[:2], rating[2] + 1e-6)


@pytest.mark.parametrize("rules", RULE_SETS, ids="+".join)
def test_small_plans_with_those_rules_equal_brute_force(rules):
    for seed in range(8):
        problem = with_rules(random_problem(100 + seed, 3 + seed % 2, 1 + seed // 5), rules, seed)
        assert check(problem, chemin.fleet(problem)) == pytest.approx(best_rating(problem), abs=1e-6), seed


def test_a_break_falls_between_a_pickup_and_its_delivery():
    shipment = {"pickup": {"id": 1, "location_index": 1, "time_windows": [[100, 100]]},
                "delivery": {"id": 1, "location_index": 3}}
    vehicle = {"id": 2**64 - 1, "start_index": 0, "breaks": [{"id": 9, "service": 60, "time_windows": [[150, 150]]}]}
    [route] = chemin.fleet(on_a_line(shipments=[shipment], vehicles=[vehicle]))["routes"]
    assert route["vehicle"] == 2**64 - 1
    assert [(step["type"], step["arrival"], step["distance"]) for step in route["steps"]] == [
        ("start", 0, 0), ("pickup", 100, 1000), ("break", 150, 1500), ("delivery", 360, 3000), ("end", 360, 3000)]


def test_breaks_may_be_listed_in_any_order():
    breaks = [{"id": i, "service": 10, "time_windows": [[start, start + 50]]} for i, start in ((1, 900), (2, 300))]
    problem = on_a_line(jobs=[{"id": 1, "location_index": 1}], vehicles=[{"id": 1, "start_index": 0, "breaks": breaks}])
    assert [step["id"] for step in chemin.fleet(problem)["routes"][0]["steps"] if step["type"] == "break"] == [2, 1]


def test_a_table_of_the_map_serves_as_a_matrix(roads, scatter):
    durations = roads.table(scatter(2)).durations
    assert durations[0, 1] % 1 > 0
    problem = on_a_line(jobs=[{"id": 1, "location_index": 1}], matrices={"car": {"durations": durations.tolist()}})
    assert chemin.fleet(problem)["summary"]["duration"] == round(durations[0, 1])


@pytest.mark.parametrize("sites, length", [(5, 2), (12, 2), (6, 3)])
def test_jobs_that_are_reached_only_through_each_other(sites, length):
    """Each site is a row of places that can be passed in only one way. The last place is a dead end."""
    def seconds(a, b):
        is_inside = a % length != 0 or (b > 0 and (b - 1) % length != 0)
        return 0 if a == b else (60 if b == a + 1 else None) if is_inside else 10 * abs(a - b)

    places = range(sites * length + 2)
    plan = chemin.fleet({"vehicles": [{"id": 1, "start_index": 0, "end_index": 0}],
                         "jobs": [{"id": i, "location_index": i} for i in places[1:]],
                         "matrices": {"car": {"durations": [[seconds(a, b) for b in places] for a in places]}}},
                        iterations=20_000)
    assert [(job["id"], job["reason"]) for job in plan["unassigned"]] == [(places[-1], "no road")]


def test_balance_and_an_early_finish_share_the_work():
    jobs = [{"id": i, "location_index": 1, "service": 600} for i in range(12)]
    problem = on_a_line(jobs=jobs, vehicles=[{"id": i, "start_index": 0} for i in range(3)])
    for options, counts in (({}, [12]), ({"balance": 3600}, [4, 4, 4]), ({"finish": 36_000}, [4, 4, 4])):
        routes = chemin.fleet(problem, iterations=3000, **options)["routes"]
        assert [len(route["steps"]) - 2 for route in routes] == counts


def test_a_search_with_nothing_to_serve_ends():
    problem = on_a_line(jobs=[{"id": 1, "location_index": 1, "skills": [1]}])
    assert len(chemin.fleet(problem, finish=1, iterations=10)["unassigned"]) == 1


def test_an_unassigned_job_has_its_reason():
    jobs = [{"delivery": [3], "priority": 1}, {"delivery": [9]}, {"skills": [4]}, {"time_windows": [[0, 50]]},
            {"location_index": 3}, {"after": [1]}, {"location_index": 2, "prize": 5}, {"delivery": [3]}]
    problem = on_a_line(jobs=[{"id": i, "location_index": 1} | job for i, job in enumerate(jobs)],
                        vehicles=[{"id": 1, "start_index": 0, "capacity": [5]}])
    for row in problem["matrices"]["car"]["durations"]:
        row[3] = None
    left = chemin.fleet(problem)["unassigned"]
    assert [job["reason"] for job in left] == [
        "too large", "no such skill", "no time", "no road", "no predecessor", "low prize", "too large"]
    assert "full" in left[-1]["detail"]


@pytest.mark.parametrize("path, value", [
    ("jobs[1].time_windows", "soon"), ("jobs[1].time_windows", [[9, 1]]), ("jobs[1].time_windows", [1, 9]),
    ("jobs[0].delivery", [1, 2]), ("jobs[0].service", -1), ("jobs[0].service", 1.5), ("jobs[1].id", 0),
    ("jobs[0].priority", 101), ("jobs[0].location_index", 4), ("jobs[0].location", [1, 91]), ("jobs[0].colour", 1),
    ("vehicles[0].speed_factor", 0), ("vehicles[0].costs", {"per_day": 1}), ("vehicles[0].metric", "cheapest"),
    ("vehicles[0].breaks", [{"service": 1}]), ("vehicles[0].steps", [{"type": "job", "id": 7}]),
    ("jobs[0].after", [0]), ("jobs[0].after", [5]), ("jobs[0].late", {"per_hour": 1}), ("jobs[0].prize", -1),
    ("vehicles[0].rest", {"after": 100}), ("vehicles[0].reload", {"times": 2}), ("plan", {"routes": [{"vehicle": 9}]}),
    ("vehicles[0].steps", [{"type": "job", "id": 1}]),
    ("matrices.car.durations[2]", [0, 1]), ("matrices.car.distances[1][2]", "far"),
    ("options", {"z": True}), ("job", []),
])
def test_a_malformed_problem_is_refused_with_the_path_of_the_value(path, value):
    problem = on_a_line(jobs=[{"id": 0, "location_index": 1}, {"id": 1, "location_index": 2, "skills": [1]}])
    *keys, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
    holder = problem = problem | ({"now": 5} if path == "plan" else {})
    for key in keys:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(chemin.RequestError, match="^" + re.escape(path)):
        chemin.fleet(problem)


@pytest.fixture
def day(scatter):
    return {"jobs": [{"id": i, "location": place.tolist(), "delivery": [1]} for i, place in enumerate(scatter(20))],
            "vehicles": [{"id": i, "start": DEPOT, "end": DEPOT, "capacity": [8]} for i in range(3)]}


def test_all_fronts_give_one_plan(roads, http, day):
    day["jobs"].append({"id": 99, "location": [0, 0]})
    plans = [roads.fleet(day, iterations=500, geometry=True),
             http("/fleet/v1?iterations=500", **day, options={"g": True}),
             json.loads(run("-", "--map", roads.path, "--iterations", 500, "-g", text=json.dumps(day)).stdout)]
    for plan in plans:
        del plan["summary"]["computing_times"]
    assert plans[0] == plans[1] == plans[2]
    assert [(job["id"], job["reason"]) for job in plans[0]["unassigned"]] == [(99, "no road")]
    assert all(route["geometry"] for route in plans[0]["routes"])

    assert http("/fleet/v1", **day, seconds=9999) == {"code": 2, "error": "seconds exceeds the limit of 50"}
    day["vehicles"][1]["start"] = [0, 0]
    assert http("/fleet/v1", **day) == {
        "code": 3,
        "error": "vehicles[1].start has no road near it that its vehicle may use",
    }
    assert json.loads(run("-", text=json.dumps(day), status=1).stdout)["error"].startswith("vehicles[0] needs a map")


def test_ctrl_c_ends_the_search_with_its_best_plan(tmp_path):
    problem = random_problem(1, 60, 8)
    (tmp_path / "problem.json").write_text(json.dumps(problem))
    words = [PROGRAM, "fleet", tmp_path / "problem.json", "--iterations", str(10**12)]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as solver:
        def caught_signals():
            return int(re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{solver.pid}/status").read_text())[1], 16)

        while solver.poll() is None and not caught_signals() >> (signal.SIGINT - 1) & 1:
            time.sleep(0.01)
        solver.send_signal(signal.SIGINT)
        assert check(problem, json.load(solver.stdout))[1] < 60
    assert solver.returncode == 0

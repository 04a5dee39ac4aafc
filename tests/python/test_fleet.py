import copy
import csv
import io
import json
import random
import re
import signal
import subprocess
import time
from pathlib import Path

import chemin
import pytest
from conftest import PROGRAM, ROOT
from fleet_checker import best_rating, check

DEPOT = [-20.0254, 44.9997]


def random_problem(seed, task_count, vehicle_count):
    """With every feature, on matrices in which a detour may be quicker."""
    dice = random.Random(seed)
    places, horizon = range(max(3, task_count * 3 // 4)), 150 * (2 + task_count // vehicle_count)

    def some(**features):
        return {key: value for key, value in features.items() if dice.random() < 0.4}

    def matrix(*choices):
        return [[0 if a == b else dice.choice(choices) for b in places] for a in places]

    def amount(most):
        return [dice.randrange(most), dice.randrange(most)]

    def windows():
        return [
            [start, start + dice.randrange(horizon // 3)] for start in dice.sample(range(horizon), dice.randint(1, 3))
        ]

    def stop(number):
        own = some(setup=dice.randrange(30), service=dice.randrange(40), time_windows=windows())
        return {"id": number, "location_index": dice.choice(places)} | own

    def order():
        return some(skills=[dice.randrange(2)], priority=dice.randrange(4))

    def vehicle(number):
        profile = dice.choice(["car", "car", "bike"])
        rates = {} if profile == "bike" else some(per_hour=dice.randrange(9000), per_km=dice.randrange(300))
        ends = dice.choice([["start_index"], ["end_index"], ["start_index", "end_index"]])
        breaks = [{"id": i, "service": dice.randrange(50)} | some(time_windows=windows(), max_load=amount(16))
                  for i in range(dice.randint(1, 2))]
        return {"id": number, "profile": profile, "capacity": [5 + part for part in amount(12)],
                "skills": dice.sample(range(2), dice.randint(0, 2)), "costs": rates | some(fixed=dice.randrange(200)),
                } | {end: dice.choice(places) for end in ends} | some(
            time_window=[dice.randrange(50), horizon], breaks=breaks, speed_factor=dice.choice([0.7, 1.3, 2]),
            max_tasks=dice.randint(2, 12), max_travel_time=horizon // 3, max_distance=4 * horizon)

    shipments = dice.randint(0, task_count // 3)
    tables = {
        name: {"durations": matrix(None, *range(10, 90)), "distances": matrix(*range(100, 900))}
        for name in ("car", "bike")
    }
    tables["bike"]["costs"] = matrix(*range(100))
    return {
        "jobs": [
            stop(i) | order() | some(delivery=amount(5), pickup=amount(5)) for i in range(task_count - 2 * shipments)
        ],
        "shipments": [
            {"pickup": stop(i), "delivery": stop(i), "amount": amount(5)} | order() for i in range(shipments)
        ],
        "vehicles": [vehicle(i) for i in range(vehicle_count)],
        "matrices": tables,
    }


def with_steps(problem, plan):
    steps = {route["vehicle"]: route["steps"] for route in plan["routes"]}
    return problem | {
        "vehicles": [vehicle | {"steps": steps.get(vehicle["id"], [])} for vehicle in problem["vehicles"]]
    }


def run(*words, text=None, status=0):
    done = subprocess.run([PROGRAM, "fleet", *map(str, words)], input=text, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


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


def on_a_line(**problem):
    """Places 100 s and 1 km apart."""
    steps = [[abs(a - b) for b in range(4)] for a in range(4)]
    car = {
        name: [[step * unit for step in row] for row in steps]
        for name, unit in (("durations", 100), ("distances", 1000))
    }
    return {"vehicles": [{"id": 1, "start_index": 0}], "matrices": {"car": car}} | problem


def test_a_break_falls_between_a_pickup_and_its_delivery():
    shipment = {"pickup": {"id": 1, "location_index": 1, "time_windows": [[100, 100]]},
                "delivery": {"id": 1, "location_index": 3}}
    vehicle = {"id": 2**64 - 1, "start_index": 0, "breaks": [{"id": 9, "service": 60, "time_windows": [[150, 150]]}]}
    [route] = chemin.fleet(on_a_line(shipments=[shipment], vehicles=[vehicle]))["routes"]
    assert route["vehicle"] == 2**64 - 1
    assert [(step["type"], step["arrival"], step["distance"]) for step in route["steps"]] == [
        ("start", 0, 0), ("pickup", 100, 1000), ("break", 150, 1500), ("delivery", 360, 3000), ("end", 360, 3000)]


def test_an_unassigned_job_has_its_reason():
    jobs = [{"delivery": [3], "priority": 1}, {"delivery": [9]}, {"skills": [4]}, {"time_windows": [[0, 50]]},
            {"location_index": 3}, {"delivery": [3]}]
    problem = on_a_line(jobs=[{"id": i, "location_index": 1} | job for i, job in enumerate(jobs)],
                        vehicles=[{"id": 1, "start_index": 0, "capacity": [5]}])
    for row in problem["matrices"]["car"]["durations"]:
        row[3] = None
    left = chemin.fleet(problem)["unassigned"]
    assert [job["reason"] for job in left] == ["too large", "no such skill", "no time", "no road", "too large"]
    assert "full" in left[-1]["detail"]


@pytest.mark.parametrize("path, value", [
    ("jobs[1].time_windows", "soon"), ("jobs[1].time_windows", [[9, 1]]), ("jobs[1].time_windows", [1, 9]),
    ("jobs[0].delivery", [1, 2]), ("jobs[0].service", -1), ("jobs[0].service", 1.5), ("jobs[1].id", 0),
    ("jobs[0].priority", 101), ("jobs[0].location_index", 4), ("jobs[0].location", [1, 91]), ("jobs[0].colour", 1),
    ("vehicles[0].speed_factor", 0), ("vehicles[0].costs", {"per_task_hour": 1}), ("vehicles[0].metric", "cheapest"),
    ("vehicles[0].breaks", [{"service": 1}]), ("vehicles[0].steps", [{"type": "job", "id": 7}]),
    ("vehicles[0].steps", [{"type": "job", "id": 0, "service_at": 5}]),
    ("vehicles[0].steps", [{"type": "job", "id": 1}]),
    ("matrices.car.durations[2]", [0, 1]), ("matrices.car.distances[1][2]", "far"),
    ("options", {"c": True}), ("job", []),
])
def test_a_malformed_problem_is_refused_with_the_path_of_the_value(path, value):
    problem = on_a_line(jobs=[{"id": 0, "location_index": 1}, {"id": 1, "location_index": 2, "skills": [1]}])
    *keys, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
    holder = problem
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


def test_each_vehicle_travels_by_its_own_options(roads, day):
    options = [
        {"metric": "cheapest", "fuel_price": 3, "exclude": ["toll"]},
        {"profile": "foot"},
        {"metric": "shortest"},
    ]
    for vehicle, own in zip(day["vehicles"], copy.deepcopy(options)):
        vehicle |= own
    routes = roads.fleet(day, iterations=500)["routes"]
    assert len(routes) == 3
    for route, own in zip(routes, options):
        places = [step["location"] for step in route["steps"]]
        legs = roads.batch(places[:-1], places[1:], **own)
        assert route["duration"] == legs.durations.round().sum()
        assert route["distance"] == legs.distances.round().sum()
        if "fuel_price" in own:
            assert route["price"] == pytest.approx(legs.prices.sum(), abs=0.001)
            assert route["cost"] == round(100 * route["price"])
    assert [routes[1]["cost"], routes[2]["cost"]] == [routes[1]["duration"], routes[2]["distance"]]


def test_stops_from_a_spreadsheet(roads, tmp_path):
    def plan(text, *flags, status=0):
        return run(
            "--stops",
            "-",
            "--map",
            roads.path,
            "--vehicles",
            3,
            "--capacity",
            20,
            "--depot",
            "-20.0254,44.9997",
            "--shift",
            "08:00-12:00",
            "--iterations",
            2000,
            *flags,
            text=text,
            status=status
        )

    clean = (ROOT / "data/demo-stops.csv").read_text().replace("Bakery", "=Bakery")
    result = plan(clean).stdout
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(result)) if row["type"] == "job"}
    assert len(rows) == 10 and {row["status"] for row in rows.values()} == {"Ok"}
    assert "08:00:00" <= rows["'=Bakery"]["time"] <= "09:00:00" and "10:00:00" <= rows["Florist"]["time"] <= "11:00:00"
    assert rows["Hotel"]["service"] == "900"
    saved = "Monday\r\n\r\n" + clean.replace(",", ";").replace(".", ",").replace("08:00", "8:00 AM").replace(
        "lon;", "Longitude;"
    )
    assert plan(saved).stdout == result

    plan(clean, "-o", tmp_path / "plan.geojson")
    kinds = [feature["geometry"]["type"] for feature in json.loads((tmp_path / "plan.geojson").read_text())["features"]]
    assert (kinds.count("LineString"), kinds.count("Point")) == (3, 16)
    assert "line 5: earliest is '10'" in plan(clean.replace("10:00,11:00", "10,11"), status=1).stderr
    assert "line 2: demand is '1.200'" in plan(clean.replace(",4,5,08", ",1.200,5,08"), status=1).stderr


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
        assert check(problem, json.load(solver.stdout))[1] < 0
    assert solver.returncode == 0

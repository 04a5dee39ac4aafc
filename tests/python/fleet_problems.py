"""Problems for the tests of fleets."""

import random
import subprocess

from conftest import PROGRAM

DEPOT = [-20.0254, 44.9997]
RULES = ["reload", "release", "waiting", "task_cost", "types", "max_duration", "rest", "balance", "finish", "prize",
         "after", "max_ride", "late", "fixed_start"]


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
    problem = {
        "jobs": [
            stop(i) | order() | some(delivery=amount(5), pickup=amount(5)) for i in range(task_count - 2 * shipments)
        ],
        "shipments": [
            {"pickup": stop(i), "delivery": stop(i), "amount": amount(5)} | order() for i in range(shipments)
        ],
        "vehicles": [vehicle(i) for i in range(vehicle_count)],
        "matrices": tables,
    }
    for own in problem["vehicles"]:
        own.get("breaks", []).sort(key=lambda pause: max(end for _, end in pause.get("time_windows", [[0, 0]])))
    return problem


def with_rules(problem, rules, seed):
    """Adds those of `RULES` to most of the vehicles and tasks that can have them."""
    dice = random.Random(seed)
    jobs, shipments, vehicles = problem["jobs"], problem["shipments"], problem["vehicles"]
    tasks = jobs + [shipment[end] for shipment in shipments for end in ("pickup", "delivery")]

    def add(rule, holders, key, value):
        for holder in holders:
            if rule in rules and dice.random() < 0.7:
                holder[key] = value(holder)

    add("reload", vehicles, "capacity", lambda _: [5, 5])
    add("reload", vehicles, "reload", lambda _: dice.choice(
        [{}, {"service": 15, "max": 1}, {"location_indexes": [0], "service": 5}]))
    add("release", jobs, "release", lambda _: dice.randrange(200))
    add("waiting", [own["costs"] for own in vehicles], "per_waiting_hour", lambda _: dice.randrange(9000))
    add("task_cost", [own["costs"] for own in vehicles], "per_task_hour", lambda _: dice.randrange(9000))
    add("types", vehicles, "type", lambda _: dice.choice(["quick", "slow"]))
    add("types", tasks, "service_per_type", lambda _: {"quick": dice.randrange(5), "absent": 9})
    add("types", tasks, "setup_per_type", lambda _: {"slow": dice.randrange(60)})
    add("max_duration", vehicles, "max_duration", lambda _: dice.randrange(150, 500))
    add("rest", vehicles, "rest", lambda _: {"after": dice.randrange(40, 120), "service": dice.randrange(10, 60)})
    add("prize", [own for own in jobs + shipments if not own.get("priority")], "prize", lambda _: dice.randrange(200))
    add("after", jobs[1::2], "after", lambda job: [dice.randrange(max(job["id"] - 3, 0), job["id"])])
    add("max_ride", shipments, "max_ride", lambda _: dice.randrange(40, 200))
    add("late", [task for task in tasks if "time_windows" in task], "late",
        lambda _: {"per_hour": dice.randrange(9000)} | dice.choice([{}, {"max": dice.randrange(100)}]))
    add("fixed_start", vehicles, "fixed_start", lambda _: True)
    return problem | {rule: cost for rule, cost in (("balance", 50_000), ("finish", 10_000)) if rule in rules}


def with_steps(problem, plan):
    steps = {route["vehicle"]: route["steps"] for route in plan["routes"]}
    return problem | {
        "vehicles": [vehicle | {"steps": steps.get(vehicle["id"], [])} for vehicle in problem["vehicles"]]
    }


def run(*words, text=None, status=0):
    done = subprocess.run([PROGRAM, "fleet", *map(str, words)], input=text, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def on_a_line(**problem):
    """Places 100 s and 1 km apart."""
    steps = [[abs(a - b) for b in range(4)] for a in range(4)]
    car = {
        name: [[step * unit for step in row] for row in steps]
        for name, unit in (("durations", 100), ("distances", 1000))
    }
    return {"vehicles": [{"id": 1, "start_index": 0}], "matrices": {"car": car}} | problem

"""The rules of a VROOM problem, written apart from the engine's. Times are in hundredths of a second."""

import itertools
import math

ANY_TIME = [[0, 2**33]]


def tasks_of(problem):
    """By type and id."""
    tasks = {("job", job["id"]): job | {"type": "job"} for job in problem.get("jobs", [])}
    for shipment in problem.get("shipments", []):
        shared = {key: shipment[key] for key in ("skills", "priority") if key in shipment}
        for kind, other in (("pickup", "delivery"), ("delivery", "pickup")):
            own = {"type": kind, kind: shipment["amount"], "partner": (other, shipment[other]["id"])}
            tasks[kind, shipment[kind]["id"]] = shipment[kind] | shared | own
    return tasks


def start_within(holder, time):
    windows = holder.get("time_windows", ANY_TIME)
    return min((max(time, 100 * start) for start, end in windows if time <= 100 * end), default=None)


class Tour:
    """One vehicle and its tasks."""

    def __init__(self, problem, vehicle, tasks):
        self.vehicle, self.tasks = vehicle, tasks
        matrices = problem["matrices"][vehicle.get("profile", "car")]
        self.places = [
            vehicle.get("start_index"),
            *(task["location_index"] for task in tasks),
            vehicle.get("end_index"),
        ]
        legs = list(itertools.pairwise(self.places))
        values = {
            name: [0 if None in leg else matrix[leg[0]][leg[1]] for leg in legs] for name, matrix in matrices.items()
        }
        self.has_ways = None not in values["durations"]
        if not self.has_ways:
            return
        self.drives = [seconds * round(100 / vehicle.get("speed_factor", 1)) for seconds in values["durations"]]
        self.metres = values["distances"]
        rates = {"fixed": 0, "per_hour": 3600, "per_km": 0} | vehicle.get("costs", {})
        by_rates = sum(self.drives) * rates["per_hour"] / 360_000 + sum(self.metres) * rates["per_km"] / 1000
        self.cost = rates["fixed"] + (sum(values["costs"]) if "costs" in values else by_rates)
        nothing = [0] * len(vehicle["capacity"])
        jobs = [task.get("delivery", nothing) for task in tasks if task["type"] == "job"]
        self.loads = [[sum(parts) for parts in zip(nothing, *jobs)]]
        for task in tasks:
            changes = zip(self.loads[-1], task.get("pickup", nothing), task.get("delivery", nothing))
            self.loads.append([load + more - less for load, more, less in changes])

    def keeps_all_but_time(self):
        vehicle, keys = self.vehicle, [(task["type"], task["id"]) for task in self.tasks]
        return (self.has_ways
                and all(task["partner"] in (keys[i:] if task["type"] == "pickup" else keys[:i])
                        for i, task in enumerate(self.tasks) if task["type"] != "job")
                and all(set(task.get("skills", [])) <= set(vehicle.get("skills", [])) for task in self.tasks)
                and all(part <= most for load in self.loads for part, most in zip(load, vehicle["capacity"]))
                and len(keys) <= vehicle.get("max_tasks", math.inf)
                and sum(self.drives) <= 100 * vehicle.get("max_travel_time", math.inf)
                and sum(self.metres) <= vehicle.get("max_distance", math.inf))

    def times(self, now, break_legs):
        """The arrival, start and setup of each step after the first, with break i on leg break_legs[i]; or None."""
        steps = []
        for leg, drive in enumerate(self.drives):
            for pause in (pause for pause, own in zip(self.vehicle.get("breaks", []), break_legs) if own == leg):
                start = start_within(pause, now)
                if start is None or any(part > most for part, most in zip(self.loads[leg], pause.get("max_load", []))):
                    return None
                driven = min(drive, start - now)
                steps.append((now + driven, start, 0))
                now, drive = start + 100 * pause.get("service", 0), drive - driven
            shift = {"time_windows": [self.vehicle.get("time_window", ANY_TIME[0])]}
            task = self.tasks[leg] if leg < len(self.tasks) else shift
            start = start_within(task, now + drive)
            if start is None:
                return None
            setup = task.get("setup", 0) if self.places[leg] != self.places[leg + 1] else 0
            steps.append((now + drive, start, setup))
            now = start + 100 * (setup + task.get("service", 0))
        return steps

    def is_possible(self):
        start = 100 * self.vehicle.get("time_window", [0])[0]
        placings = itertools.combinations_with_replacement(
            range(len(self.tasks) + 1), len(self.vehicle.get("breaks", []))
        )
        return self.keeps_all_but_time() and any(self.times(start, legs) for legs in placings)


def check_route(problem, vehicle, route, tasks):
    steps, breaks = route["steps"], vehicle.get("breaks", [])
    assert [steps[0]["type"], steps[-1]["type"]] == ["start", "end"]
    assert [step["id"] for step in steps if step["type"] == "break"] == [pause["id"] for pause in breaks]
    tour = Tour(problem, vehicle, [tasks.pop((step["type"], step["id"])) for step in steps if "job" in step])
    assert tour.keeps_all_but_time()
    legs = list(itertools.accumulate("job" in step for step in steps))
    assert [step["load"] for step in steps] == [tour.loads[leg] for leg in legs]
    assert steps[0]["arrival"] >= vehicle.get("time_window", [0])[0]
    times = tour.times(100 * steps[0]["arrival"], [leg for leg, step in zip(legs, steps) if step["type"] == "break"])
    told = [(step["arrival"], step["arrival"] + step["waiting_time"], step["setup"]) for step in steps[1:]]
    assert told == [(arrival // 100, start // 100, setup) for arrival, start, setup in times]
    for before, step in itertools.pairwise(steps):
        spent = before["waiting_time"] + before["setup"] + before["service"] + step["duration"] - before["duration"]
        assert step["arrival"] == before["arrival"] + spent
    assert route["duration"] == steps[-1]["duration"] <= sum(tour.drives) / 100
    assert route["distance"] == steps[-1]["distance"] == sum(tour.metres)
    assert abs(route["cost"] - tour.cost) <= 0.5 + 1e-6
    assert route["service"] == sum(holder.get("service", 0) for holder in tour.tasks + breaks)
    assert route["priority"] == sum(task.get("priority", 0) for task in tour.tasks)
    return -route["priority"], -len(tour.tasks), tour.cost


def check(problem, plan):
    """Returns the plan's rating, of which less is better."""
    tasks, idle = tasks_of(problem), {vehicle["id"]: vehicle for vehicle in problem["vehicles"]}
    ratings = [check_route(problem, idle.pop(route["vehicle"]), route, tasks) for route in plan["routes"]]
    assert sorted((task["type"], task["id"]) for task in plan["unassigned"]) == sorted(tasks)
    for key in ("cost", "duration", "distance", "setup", "service", "waiting_time", "priority"):
        assert plan["summary"][key] == sum(route[key] for route in plan["routes"])
    return tuple(sum(parts) for parts in zip((0, 0, 0), *ratings))


def best_rating(problem):
    """Tries every sequence for every vehicle, and every way to share the tasks."""
    tasks = tasks_of(problem)
    best = {frozenset(): 0}
    for vehicle in problem["vehicles"]:
        own = {frozenset(): 0}
        for keys in (keys for count in range(len(tasks)) for keys in itertools.permutations(tasks, count + 1)):
            tour = Tour(problem, vehicle, [tasks[key] for key in keys])
            if tour.has_ways and tour.cost < own.get(frozenset(keys), math.inf) and tour.is_possible():
                own[frozenset(keys)] = tour.cost
        for (served, cost), (more, extra) in list(itertools.product(best.items(), own.items())):
            if not served & more:
                best[served | more] = min(cost + extra, best.get(served | more, math.inf))
    return min((-sum(tasks[key].get("priority", 0) for key in keys), -len(keys), cost) for keys, cost in best.items())

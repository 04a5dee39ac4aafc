"""The rules of a fleet's problem, written apart from the engine's. Times are in hundredths of a second."""

import itertools
import math

ANY_TIME = [[0, 2**33]]
HOUR = 360_000


def tasks_of(problem):
    """By type and id."""
    tasks = {("job", job["id"]): job | {"type": "job"} for job in problem.get("jobs", [])}
    for shipment in problem.get("shipments", []):
        shared = {key: shipment[key] for key in ("skills", "priority", "prize", "max_ride") if key in shipment}
        for kind, other in (("pickup", "delivery"), ("delivery", "pickup")):
            own = {"type": kind, kind: shipment["amount"], "partner": (other, shipment[other]["id"])}
            tasks[kind, shipment[kind]["id"]] = shipment[kind] | shared | own
    return tasks


def reload_at(index):
    return {"type": "reload", "id": None, "location_index": index}


def depots_of(vehicle):
    if "reload" not in vehicle:
        return []
    return vehicle["reload"].get("location_indexes", [vehicle.get("start_index", vehicle.get("end_index"))])


def start_within(holder, time):
    windows = holder.get("time_windows", ANY_TIME)
    start = min((max(time, 100 * first) for first, last in windows if time <= 100 * last), default=None)
    may_be_late = "late" in holder and time <= due_of(holder) + 100 * holder["late"].get("max", math.inf)
    return time if start is None and may_be_late else start


def due_of(task):
    return 100 * max(last for _, last in task["time_windows"])


class Driver:
    """Drives, stands and rests, and notes the arrival, start and end of each step."""

    def __init__(self, now, rest):
        self.now, self.driven, self.steps = now, 0, []
        self.longest, self.rest = 100 * rest.get("after", math.inf), 100 * rest.get("service", math.inf)

    def drive(self, left, until=math.inf):
        while left > 0 and self.now < until:
            if self.driven == self.longest:
                self.stand("rest", self.now, self.rest)
                continue
            part = min(left, until - self.now, self.longest - self.driven)
            self.now, self.driven, left = self.now + part, self.driven + part, left - part
        return left

    def stand(self, kind, start, length):
        self.steps.append((kind, self.now, start, start + length))
        if start - self.now + (length if kind in ("rest", "break") else 0) >= self.rest:
            self.driven = 0
        self.now = start + length


class Tour:
    """One vehicle and its stops, which are tasks and reloads."""

    def __init__(self, problem, vehicle, stops):
        self.problem, self.vehicle, self.stops = problem, vehicle, stops
        self.tasks = [stop for stop in stops if stop["type"] != "reload"]
        self.keys = [(stop["type"], stop["id"]) for stop in stops]
        matrices = problem["matrices"][vehicle.get("profile", "car")]
        places = [vehicle.get("start_index"), *(stop["location_index"] for stop in stops), vehicle.get("end_index")]
        legs = list(itertools.pairwise(places))
        values = {
            name: [0 if None in leg else matrix[leg[0]][leg[1]] for leg in legs] for name, matrix in matrices.items()
        }
        self.has_ways = None not in values["durations"]
        if not self.has_ways:
            return
        self.drives = [seconds * round(100 / vehicle.get("speed_factor", 1)) for seconds in values["durations"]]
        self.metres = values["distances"]
        self.stays = [self.stay_at(stop, leg[0] != leg[1]) for stop, leg in zip(stops, legs)]
        self.rates = {"fixed": 0, "per_hour": 3600, "per_km": 0, "per_task_hour": 0, "per_waiting_hour": 0}
        self.rates |= vehicle.get("costs", {})
        by_rates = sum(self.drives) * self.rates["per_hour"] / HOUR + sum(self.metres) * self.rates["per_km"] / 1000
        self.least_cost = self.rates["fixed"] + (sum(values["costs"]) if "costs" in values else by_rates)
        self.least_cost += self.rates["per_task_hour"] * sum(self.stays) / HOUR
        self.imbalance = problem.get("balance", 0) * ((sum(self.drives) + sum(self.stays)) / HOUR) ** 2
        cuts = [-1, *(i for i, stop in enumerate(stops) if stop["type"] == "reload"), len(stops)]
        self.trips = {first: stops[first + 1:last] for first, last in itertools.pairwise(cuts)}
        self.loads = list(self.find_loads())

    def stay_at(self, stop, has_moved):
        if stop["type"] == "reload":
            return 100 * self.vehicle["reload"].get("service", 0)
        parts = ("setup", "service") if has_moved else ("service",)
        crew = self.vehicle.get("type")
        return 100 * sum(stop.get(part + "_per_type", {}).get(crew, stop.get(part, 0)) for part in parts)

    def find_loads(self):
        nothing = [0] * len(self.vehicle["capacity"])
        for first, trip in self.trips.items():
            for done in range(len(trip) + 1):
                begun = self.keys[:first + 1 + done]
                on_board = [job.get("pickup", nothing) for job in trip[:done] if job["type"] == "job"]
                on_board += [job.get("delivery", nothing) for job in trip[done:] if job["type"] == "job"]
                on_board += [stop["pickup"] for stop in self.stops[:len(begun)]
                             if stop["type"] == "pickup" and stop["partner"] not in begun]
                yield [sum(parts) for parts in zip(nothing, *on_board)]

    def keeps_all_but_time(self):
        vehicle, keys = self.vehicle, self.keys
        return (self.has_ways
                and all(stop["partner"] in (keys[i:] if stop["type"] == "pickup" else keys[:i])
                        for i, stop in enumerate(self.stops) if "partner" in stop)
                and all(("job", job) in keys[:i] for i, stop in enumerate(self.stops) for job in stop.get("after", []))
                and all(set(task.get("skills", [])) <= set(vehicle.get("skills", [])) for task in self.tasks)
                and all(stop["location_index"] in depots_of(vehicle) for stop in self.stops if stop["type"] == "reload")
                and len(self.trips) - 1 <= vehicle.get("reload", {}).get("max", math.inf)
                and all(part <= most for load in self.loads for part, most in zip(load, vehicle["capacity"]))
                and len(self.tasks) <= vehicle.get("max_tasks", math.inf)
                and sum(self.drives) <= 100 * vehicle.get("max_travel_time", math.inf)
                and sum(self.metres) <= vehicle.get("max_distance", math.inf))

    def drive(self, start, break_legs, holds):
        """The steps, with break i on leg break_legs[i], and no stop before its hold. None if one is too late."""
        driver = Driver(start, self.vehicle.get("rest", {}))
        driver.steps.append(("start", start, max(start, holds[-1]), max(start, holds[-1])))
        driver.now = max(start, holds[-1])
        end = {"type": "end", "time_windows": [[0, self.vehicle.get("time_window", ANY_TIME[0])[1]]]}
        for leg, (stop, left, stay) in enumerate(zip([*self.stops, end], self.drives, [*self.stays, 0])):
            for pause in (pause for pause, own in zip(self.vehicle.get("breaks", []), break_legs) if own == leg):
                left = driver.drive(left, start_within(pause, driver.now) or 0)
                begin = start_within(pause, driver.now)
                if begin is None or any(part > most for part, most in zip(self.loads[leg], pause.get("max_load", []))):
                    return None
                driver.stand("break", begin, 100 * pause.get("service", 0))
            driver.drive(left)
            begin = start_within(stop, max(driver.now, holds.get(leg, 0)))
            if begin is None:
                return None
            driver.stand(stop["type"], begin, stay)
        return driver.steps

    def times(self, start, break_legs):
        """Likewise, where each trip waits for its goods, and each pickup so that its ride is not too long."""
        holds = {first: 100 * max((job.get("release", 0) for job in trip), default=0)
                 for first, trip in self.trips.items()}
        rides = [(self.keys.index(stop["partner"]), i, 100 * stop["max_ride"])
                 for i, stop in enumerate(self.stops) if stop["type"] == "delivery" and "max_ride" in stop]
        for _ in range(20):
            steps = self.drive(start, break_legs, holds)
            if steps is None:
                return None
            stops = [step for step in steps[1:] if step[0] not in ("rest", "break")]
            later = {first: stops[first][2] + stops[last][2] - stops[first][3] - longest
                     for first, last, longest in rides if stops[last][2] - stops[first][3] > longest}
            if not later:
                return steps
            holds |= later
        return None

    def cost(self, steps):
        stops = [step for step in steps[1:] if step[0] not in ("rest", "break")]
        late = sum(stop["late"]["per_hour"] * max(0, step[2] - due_of(stop))
                   for stop, step in zip(self.stops, stops) if "late" in stop)
        waited = sum(begin - arrival for _, arrival, begin, _ in steps)
        return self.least_cost + (late + self.rates["per_waiting_hour"] * waited) / HOUR

    def is_short(self, steps):
        return steps[-1][1] - steps[0][1] <= 100 * self.vehicle.get("max_duration", math.inf)

    def best_day(self):
        """The end and the cost of its best timing, of all starts and all places for its breaks; or None."""
        first = self.vehicle.get("time_window", [0])[0]
        may_gain = not self.vehicle.get("fixed_start") and (
            self.rates["per_waiting_hour"] or "max_duration" in self.vehicle)
        days = []
        for legs in itertools.combinations_with_replacement(
                range(len(self.stops) + 1), len(self.vehicle.get("breaks", []))):
            for start in itertools.count(first) if may_gain else [first]:
                steps = self.times(100 * start, legs)
                if steps and self.is_short(steps):
                    days.append((steps[-1][1], self.cost(steps)))
                if not steps or all(arrival == begin for _, arrival, begin, _ in steps):
                    break
        return min(days, key=lambda day: day if self.problem.get("finish") else day[1], default=None)


def check_route(problem, vehicle, route, tasks):
    """Returns its end, and what it adds to the objective."""
    steps, breaks = route["steps"], vehicle.get("breaks", [])
    assert [steps[0]["type"], steps[-1]["type"]] == ["start", "end"]
    assert [step["id"] for step in steps if step["type"] == "break"] == [pause["id"] for pause in breaks]
    is_stop = ["job" in step or step["type"] == "reload" for step in steps]
    tour = Tour(problem, vehicle, [
        tasks.pop((step["type"], step["id"])) if "job" in step else reload_at(step["location_index"])
        for step in itertools.compress(steps, is_stop)])
    assert tour.keeps_all_but_time()
    legs = list(itertools.accumulate(is_stop))
    assert [step["load"] for step in steps] == [tour.loads[leg] for leg in legs]
    first = vehicle.get("time_window", [0])[0]
    assert steps[0]["arrival"] == first if vehicle.get("fixed_start") else steps[0]["arrival"] >= first
    times = tour.times(100 * steps[0]["arrival"], [leg for leg, step in zip(legs, steps) if step["type"] == "break"])
    told = [(step["type"], step["arrival"], step["arrival"] + step["waiting_time"], step["setup"] + step["service"])
            for step in steps]
    assert told == [(kind, arrival // 100, begin // 100, (end - begin) // 100) for kind, arrival, begin, end in times]
    assert tour.is_short(times)
    for before, step in itertools.pairwise(steps):
        spent = before["waiting_time"] + before["setup"] + before["service"] + step["duration"] - before["duration"]
        assert step["arrival"] == before["arrival"] + spent
    assert route["duration"] == steps[-1]["duration"] <= sum(tour.drives) / 100
    assert route["distance"] == steps[-1]["distance"] == sum(tour.metres)
    assert abs(route["cost"] - tour.cost(times)) <= 0.5 + 1e-6
    assert route["service"] == sum(step["service"] for step in steps)
    assert route["priority"] == sum(task.get("priority", 0) for task in tour.tasks)
    assert not route["violations"]
    return times[-1][1], tour.cost(times) + tour.imbalance


def rating_of(problem, left, end, cost):
    """Less is better."""
    first = 100 * min(vehicle.get("time_window", [0])[0] for vehicle in problem["vehicles"])
    lost = sum(task.get("prize", 0) for task in left if task["type"] != "delivery")
    return (sum(task.get("priority", 0) for task in left), sum("prize" not in task for task in left),
            cost + lost + problem.get("finish", 0) * max(end - first, 0) / HOUR)


def check(problem, plan):
    """Returns the plan's rating."""
    tasks, idle = tasks_of(problem), {vehicle["id"]: vehicle for vehicle in problem["vehicles"]}
    days = [check_route(problem, idle.pop(route["vehicle"]), route, tasks) for route in plan["routes"]]
    assert sorted((task["type"], task["id"]) for task in plan["unassigned"]) == sorted(tasks)
    for key in ("cost", "duration", "distance", "setup", "service", "waiting_time", "priority"):
        assert plan["summary"][key] == sum(route[key] for route in plan["routes"])
    rating = rating_of(problem, tasks.values(), max((end for end, _ in days), default=0), sum(cost for _, cost in days))
    assert abs(plan["summary"]["objective"] - rating[2]) <= 0.5 + 1e-6
    return rating


def sequences(tasks, vehicle):
    """Each order of each choice of tasks, with and without a reload between each two."""
    gaps = [[], *([reload_at(depot)] for depot in depots_of(vehicle))]
    for count in range(len(tasks)):
        for keys in itertools.permutations(tasks, count + 1):
            for between in itertools.product(gaps, repeat=count):
                yield frozenset(keys), [stop for key, gap in zip(keys, [*between, []]) for stop in [tasks[key], *gap]]


def best_rating(problem):
    """Tries every sequence for every vehicle, and every way to share the tasks."""
    tasks = tasks_of(problem)
    best = {(frozenset(), 0): 0}  # By the tasks that are served and, if it counts, the last end.
    for vehicle in problem["vehicles"]:
        own = {}
        for keys, stops in sequences(tasks, vehicle):
            tour = Tour(problem, vehicle, stops)
            may_be_best = tour.keeps_all_but_time() and tour.least_cost < own.get((keys, 0), math.inf)
            if may_be_best and (day := tour.best_day()):
                key = keys, day[0] if problem.get("finish") else 0
                own[key] = min(day[1] + tour.imbalance, own.get(key, math.inf))
        for ((served, end), cost), ((more, last), extra) in list(itertools.product(best.items(), own.items())):
            if not served & more:
                key = served | more, max(end, last)
                best[key] = min(cost + extra, best.get(key, math.inf))
    return min(rating_of(problem, [tasks[key] for key in tasks if key not in served], end, cost)
               for (served, end), cost in best.items())

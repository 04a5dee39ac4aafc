"""Drives a fleet's plan with the route service alone, and knows nothing of how it was found."""

import datetime


def rest(now, pauses, stop):
    """Takes the breaks when the plan has them, or later. One on the road counts as taken before the leg from `stop`."""
    for pause in pauses:
        begin = pause["arrival"] + pause["waiting_time"] - (pause["duration"] - stop["duration"])
        now = (max(now, begin) if pause["waiting_time"] else now) + pause["service"]
    return now


def drive(roads, problem, plan, **options):
    """Returns the worst error of an arrival, as a share of the time driven until then. Asserts that none is late."""
    jobs = {job["id"]: job for job in problem["jobs"]}
    vehicles = {vehicle["id"]: vehicle for vehicle in problem["vehicles"]}
    midnight = datetime.datetime.fromisoformat(plan["date"])
    worst = 0.0
    for route in plan["routes"]:
        here, *steps = route["steps"]
        now, driven = float(here["arrival"]), 0.0
        pauses = []
        for step in steps:
            if "location" not in step:
                pauses.append(step)
                continue
            now = rest(now, [pause for pause in pauses if pause["duration"] < step["duration"]], here)
            ends = here, step
            leg = roads.route([end.get("road_location", end["location"]) for end in ends],
                              bearings=[(end["bearing"], 5) if "bearing" in end else None for end in ends],
                              depart_at=(midnight + datetime.timedelta(seconds=round(now))).isoformat(), **options)
            now, driven, here = now + leg.duration, driven + leg.duration, step
            now, pauses = rest(now, [pause for pause in pauses if pause["duration"] == step["duration"]], step), []
            # The plan's times are rounded down.
            worst = max(worst, (abs(now - step["arrival"]) - 1) / max(driven, 1))
            shift = [0, vehicles[route["vehicle"]]["time_window"][1]]
            [(first, last)] = jobs[step["id"]].get("time_windows", [shift]) if "job" in step else [shift]
            assert now < last + 1, f"vehicle {route['vehicle']} is {now - last:.0f} s late"
            now = max(now, first) + step["service"]
    return worst

"""How long small requests take beside heavy ones, and how soon heavy ones end."""

import http.client
import json
import math
import random
import threading
import time
from typing import Any

from .harness import CHEMIN, Setup, report, run
from .server import Server, serve


def post(port: int, path: str, body: Any, patience: float | None = None) -> float:
    """The seconds until a reply of any kind, or until the client hangs up."""
    start, connection = time.monotonic(), http.client.HTTPConnection("127.0.0.1", port, patience)
    try:
        connection.request("POST", path, json.dumps(body))
        reply = connection.getresponse().read()
        assert b'"code":"Invalid' not in reply[:30], reply
    except TimeoutError:
        pass
    connection.close()
    return time.monotonic() - start


def heavy_requests(server: Server) -> dict[str, tuple[str, Any]]:
    west, south, east, north = json.loads(server.ask("/info"))["profiles"][0]["bounds"]
    middle = [(west + east) / 2, (south + north) / 2]
    dice = random.Random(1)

    def scattered(count: int) -> list[list[float]]:
        return [[round(dice.uniform(west, east), 4), round(dice.uniform(south, north), 4)] for _ in range(count)]

    # Thin spikes across the whole map: every road meets the polygon's box, and many of its sides.
    turns = [(2 * math.pi * i / 600, 0.6 if i % 2 else 0.001) for i in range(600)]
    star = [
        [round(middle[0] + size * math.cos(angle), 4), round(middle[1] + size * math.sin(angle), 4)]
        for angle, size in turns
    ]
    tangle = scattered(600)
    places = server.places_on_roads(5000)
    round_trip = json.dumps({"coordinates": places, "sources": [0], "annotations": "duration"}).encode()
    there = json.loads(server.ask("/table/v1/car", "POST", round_trip))["durations"][0]
    back = json.loads(server.ask("/table/v1/car", "POST", round_trip.replace(b"sources", b"destinations")))["durations"]
    joined = [place for place, out, [home] in zip(places, there, back) if out and home][:1000]
    jobs = [{"id": i, "location": place} for i, place in enumerate(places[:3000])]
    return {
        "a star to avoid": (
            "/route/v1/car",
            {"coordinates": scattered(40), "avoid": ",".join(map(str, sum(star, [])))},
        ),
        "a tangle to avoid": (
            "/route/v1/car",
            {"coordinates": scattered(40), "avoid": ",".join(map(str, sum(tangle, [])))},
        ),
        "a table by Dijkstra": ("/table/v1/car", {"coordinates": places[:250], "algorithm": "dijkstra"}),
        "a table of 5,000": ("/table/v1/car", {"coordinates": places, "annotations": "duration,distance,price"}),
        "a route of 1,000 legs": ("/route/v1/car", {"coordinates": joined, "steps": True, "annotations": True}),
        "a trip of 1,000": ("/trip/v1/car", {"coordinates": joined}),
        "a scattered trace": ("/match/v1/car", {"coordinates": places * 4}),
        "isochrones": ("/isochrone/v1/car", {"coordinates": places[:1000], "limits": list(range(200, 4200, 200))}),
        "a fleet": ("/fleet/v1", {"vehicles": [{"id": 1, "start": places[0]}], "jobs": jobs}),
    }


def stress(setup: Setup) -> None:
    porto, token = setup.scratch / "porto.chemin", setup.scratch / "token"
    run(CHEMIN, "import", setup.map("porto.osm.pbf"), "-o", porto)
    token.write_text("benchmark")
    with serve(porto, "--max-query-seconds", 1) as server:
        start, end = (",".join(map(str, place)) for place in server.places_on_roads(2))
        small, late, busy = {}, {}, {}
        for name, (path, body) in heavy_requests(server).items():
            seconds: list[float] = []
            clients = [threading.Thread(target=lambda: seconds.append(post(server.port, path, body))) for _ in range(4)]
            for client in clients:
                client.start()
            small[name] = 0.0
            while any(client.is_alive() for client in clients):
                small[name] = max(small[name], *map(server.seconds_for, ("/health", f"/route/v1/car/{start};{end}")))
                time.sleep(0.01)
            late[name] = max(seconds)
            post(server.port, path, body, 0.05)
            before = server.processor_seconds()
            time.sleep(1)
            busy[name] = server.processor_seconds() - before
        for work, values, most in (("`/health` or a route beside four heavy requests", small, 0.1),
                                   ("a heavy request under a limit of 1 s", late, 1.5),
                                   ("processor time after its client has left", busy, 0.5)):
            worst = max(values, key=values.__getitem__)
            report(f"{work}, at worst ({worst})", "ms", 1000 * values[worst], "at most", 1000 * most, 1)

    with serve(porto, "--admin-token-file", token) as server:
        path, body = heavy_requests(server)["a fleet"]
        clients = [threading.Thread(target=post, args=(server.port, path, body, 5)) for _ in range(8)]
        for client in clients:
            client.start()
        time.sleep(1)
        report("a tile beside eight fleets", "ms", 1000 * server.seconds_for("/tiles/11/975/766.mvt"))
        report("a `PUT` of traffic beside them", "ms", 1000 * server.seconds_for("/traffic/v1/car", "PUT", b"1,2,30"))
        for client in clients:
            client.join()
        places = server.places_on_roads(2000)
        few, many = (post(server.port, "/match/v1/car", {"coordinates": places * times}) / times for times in (1, 10))
        report("matching 20,000 scattered points, for each 2,000", "s", many, "2,000 alone", few)

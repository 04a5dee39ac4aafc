"""What is measured on a running server: traffic updates, tiles, avoided polygons and the cache of replies."""

import http.client
import json
import math
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .harness import CHEMIN, Setup, report, run, tile_at


class Server:
    def __init__(self, pid: int, port: int) -> None:
        self.pid = pid
        self.port = port
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def ask(self, path: str, method: str = "GET", body: bytes | None = None) -> bytes:
        self._connection.request(method, path, body, {"Authorization": "Bearer benchmark"})
        reply = self._connection.getresponse()
        content = reply.read()
        assert reply.status < 400 or b"NoRoute" in content, content
        return content

    def seconds_for(self, path: str, method: str = "GET", body: bytes | None = None) -> float:
        start = time.monotonic()
        self.ask(path, method, body)
        return time.monotonic() - start

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def places_on_roads(self, count: int) -> list[tuple[float, float]]:
        west, south, east, north = json.loads(self.ask("/info"))["profiles"][0]["bounds"]
        dice = random.Random(1)
        paths = (f"/nearest/v1/car/{dice.uniform(west, east)},{dice.uniform(south, north)}" for _ in range(count))
        return [json.loads(self.ask(path))["waypoints"][0]["location"] for path in paths]


@contextmanager
def serve(map_file: Path, *flags: object) -> Iterator[Server]:
    """Each server starts without the updates of the one before."""
    state = tempfile.TemporaryDirectory()
    command = [str(word) for word in (CHEMIN, "serve", map_file, "--port", 0, "--state", state.name, *flags)]
    with state, subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rsplit(":", 1)[1]))
        finally:
            process.terminate()


def random_speeds(extract: Path, share: float) -> Iterator[str]:
    """Of each direction of each segment of the extract's highways; one in fifty is a closure."""
    dice = random.Random(1)
    for way in run("osmium", "tags-filter", "-R", extract, "w/highway", "-f", "opl").output.splitlines():
        nodes = re.findall(r"\d+", way.rsplit(" ", 1)[1])
        for start, end in (*zip(nodes, nodes[1:]), *zip(nodes[1:], nodes)):
            if dice.random() < share:
                yield f"{start},{end},{0 if dice.random() < 0.02 else dice.randint(5, 90)}\n"


def update_seconds(setup: Setup, extract: Path, map_file: Path) -> list[float]:
    """Until the reply to each of three updates. The first also derives the shortcuts that all of them use."""
    body, token = "".join(random_speeds(extract, 0.1)).encode(), setup.scratch / "token"
    token.write_text("benchmark")
    with serve(map_file, "--admin-token-file", token, "--max-body-bytes", len(body)) as server:
        place = ",".join(map(str, server.places_on_roads(1)[0]))
        for metric in ("fastest", "shortest", "cheapest"):  # An update prepares only the metrics that are in use.
            server.ask(f"/route/v1/car/{place};{place}?metric={metric}")
        times = [server.seconds_for("/traffic/v1/car", "PUT", body) for _ in range(3)]
        assert json.loads(server.ask("/traffic/v1/car", "PUT", body))["applied"]
        return times


def patches(setup: Setup, extract: Path, map_file: Path) -> None:
    """Patches of 100 random segments each, on top of speeds for a tenth of all, beside a PUT of the same."""
    rows, token = list(random_speeds(extract, 0.1)), setup.scratch / "token"
    token.write_text("benchmark")
    random.Random(1).shuffle(rows)
    changes = ["".join(rows.pop() for _ in range(100)) for _ in range(10)]
    before, after = "".join(rows).encode(), "".join(rows + changes).encode()
    with serve(map_file, "--admin-token-file", token, "--max-body-bytes", len(after)) as server:
        places = ";".join(f"{lon},{lat}" for lon, lat in server.places_on_roads(300))
        server.ask("/traffic/v1/car", "PUT", before)
        whole = server.seconds_for("/traffic/v1/car", "PUT", after)
        expected = server.ask(f"/table/v1/car/{places}")
        server.ask("/traffic/v1/car", "PUT", before)
        first, *later = (server.seconds_for("/traffic/v1/car", "PATCH", change.encode()) for change in changes)
        assert server.ask(f"/table/v1/car/{places}") == expected, "the patches and the PUT give different weights"
    report("`PATCH` of 100 segments of 16 Portos", "ms", 1000 * statistics.median(later), "`PUT`", 1000 * whole, 20)
    report("a server's first `PATCH`", "ms", 1000 * first, "`PUT`", 1000 * whole)


def tile_path(zoom: int, lon: float, lat: float) -> str:
    x, y = tile_at(zoom, lon, lat)
    return f"/tiles/{zoom}/{x}/{y}.mvt"


def tiles(map_file: Path) -> None:
    with serve(map_file) as server:
        places = server.places_on_roads(30)
        first = server.seconds_for("/tiles/0/0/0.mvt")
        seconds, zoom = max((server.seconds_for(tile_path(zoom, *at)), zoom) for zoom in range(17) for at in places)
    report("first tile of 16 Portos", "ms", 1000 * first)
    report(f"slowest later one, of 30 at each zoom (at {zoom})", "ms", 1000 * seconds)


def avoided_polygons(map_file: Path) -> None:
    """Both ends lie in the middle of a circle that is half as wide as the map."""
    with serve(map_file) as server:
        west, south, east, north = json.loads(server.ask("/info"))["profiles"][0]["bounds"]
        lon, lat, radius = (west + east) / 2, (south + north) / 2, (north - south) / 4

        def milliseconds(corners: int) -> float:
            angles = (2 * math.pi * i / corners for i in range(corners))
            ring = ",".join(f"{lon + radius * math.cos(a):.6f},{lat + radius * math.sin(a):.6f}" for a in angles)
            path = f"/route/v1/car/{lon},{lat};{lon + radius / 10},{lat}?avoid={ring}"
            return 1000 * min(server.seconds_for(path) for _ in range(5))

        report("route from inside `avoid`, 5,000 corners", "ms", milliseconds(5000), "10 corners", milliseconds(10))


def cache(map_file: Path) -> None:
    """The popularity of 100,000 routes falls as one over their rank."""

    def microseconds(megabytes: int) -> float:
        with serve(map_file, "--cache-megabytes", megabytes) as server:
            places, dice = [f"{lon},{lat}" for lon, lat in server.places_on_roads(2000)], random.Random(2)
            paths = [f"/route/v1/car/{';'.join(dice.sample(places, 2))}?steps=true" for _ in range(100_000)]
            asked = dice.choices(paths, [1 / rank for rank in range(1, len(paths) + 1)], k=40_000)
            before = server.processor_seconds()
            for path in asked:
                server.ask(path)
            return 1e6 * (server.processor_seconds() - before) / len(asked)

    report("routes with steps under a skewed load, 256 MB cache", "µs", microseconds(256), "no cache", microseconds(0))

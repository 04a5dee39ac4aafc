import csv
import io
import json
import os
import re
import signal
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import chemin
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("CHEMIN", ROOT / "build/chemin")
# A shell starts its background jobs with Ctrl-C ignored, and some tests end their work by it.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Command:
    """Runs `chemin NAME MAP ...`, with keywords as flags."""

    def __init__(self, map_file):
        self.map_file = map_file

    def words(self, name, *arguments, **options):
        flags = [f"--{key.replace('_', '-')}={str(value).lower() if isinstance(value, bool) else value}"
                 for key, value in options.items()]
        return [PROGRAM, name, self.map_file, *arguments, *flags]

    def __call__(self, *arguments, text=None, status=0, **options):
        done = subprocess.run(self.words(*arguments, **options), input=text, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    def rows(self, *arguments, **options):
        return list(csv.DictReader(io.StringIO(self(*arguments, **options).stdout)))

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, **options).stdout)


@pytest.fixture(scope="session")
def demo_town():
    return ROOT / "data/demo-town.osm"


@pytest.fixture(scope="session")
def roads(demo_town, tmp_path_factory):
    return chemin.build(demo_town, tmp_path_factory.mktemp("map") / "town.chemin", profile="car,foot")


@pytest.fixture(scope="session")
def command(roads):
    return Command(roads.path)


@pytest.fixture(scope="session")
def http(roads):
    """Asks a server on loopback: by POST if there is a body."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([PROGRAM, "serve", roads.path, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        origin = re.search(r"http:\S+", server.stdout.readline())[0]

        def ask(path, **body):
            data = json.dumps(body, default=np.ndarray.tolist).encode() if body else None
            try:
                return json.load(opener.open(origin + path, data))
            except urllib.error.HTTPError as refusal:
                return json.load(refusal)

        yield ask
        server.terminate()


@pytest.fixture
def scatter():
    """Seeded places in the demo town."""
    dice = np.random.default_rng(1)
    return lambda count: dice.uniform((-20.025, 44.993), (-19.975, 45.007), (count, 2)).round(6)


@pytest.fixture
def save(tmp_path):
    """Writes places as CSV, each with its index as its id."""

    def write(places, name="places.csv", header="lon,lat"):
        rows = (f"{index},{','.join(map(str, place))}\n" for index, place in enumerate(places))
        (tmp_path / name).write_text(f"id,{header}\n" + "".join(rows))
        return tmp_path / name

    return write

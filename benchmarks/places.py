"""The search for names and addresses."""

import random
from pathlib import Path

import chemin

from .analysts import seconds_of
from .harness import CHEMIN, Setup, report, run

EVERY = 10**6


def typed_texts(roads: chemin.Map) -> list[str]:
    """Names and whole addresses, each typed letter by letter, and once with a wrong letter."""
    dice = random.Random(1)
    names = [place.name for kind in ("street", "town", "village", "restaurant") for place in
             roads.search(kind=kind, limit=EVERY)]
    labels = [place.label for place in roads.search(kind="address", limit=EVERY)]
    texts = []
    for name in dice.sample(names, 150) + dice.sample(labels, 150):
        wrong = dice.randrange(len(name))
        texts += [name[:end] for end in range(1, len(name) + 1)] + [name[:wrong] + "x" + name[wrong + 1:]]
    return texts


def milliseconds_of(roads: chemin.Map, texts: list[str]) -> list[float]:
    return [1000 * min(seconds_of(lambda: roads.search(text)) for _ in range(3)) for text in texts]


def geocoding_seconds(roads: chemin.Map, rows: Path) -> float:
    labels = [place.label for place in roads.search(kind="address", limit=EVERY)]
    chosen = random.Random(1).choices(labels, k=100_000)
    rows.write_text("id\taddress\n" + "".join(f"{i}\t{label}\n" for i, label in enumerate(chosen)))
    return run(CHEMIN, "geocode", roads.path, rows).seconds


def search(setup: Setup) -> None:
    for name in ("Malta", "Newport", "Aachen"):
        extract = setup.map(f"{name.lower()}.osm.pbf")
        roads = chemin.build(extract, setup.scratch / f"{name}.chemin")
        texts = typed_texts(roads)
        times = milliseconds_of(roads, texts)
        report(f"a search in {name}, mean", "ms", sum(times) / len(times), "at most", 0.5, 1)
        report(f"the slowest of {len(times):,}", "ms", max(times), "at most", 5, 1)
        report("`chemin geocode` of 100,000 rows", "s", geocoding_seconds(roads, setup.scratch / "rows.csv"),
               "at most", 20, 1)
        sections = run(CHEMIN, "info", roads.path, "--json").json()["sections"]
        added = sum(section["bytes"] for section in sections if section["name"].startswith("/gazetteer"))
        report("what the names add to that map", "%", 100 * added / (roads.path.stat().st_size - added),
               "at most", 20, 1)
    run(setup.tool("make_region.py"), extract, 4, setup.scratch / "region.osm.pbf")
    region = chemin.build(setup.scratch / "region.osm.pbf", setup.scratch / "region.chemin")
    report(f"a search in 16 copies of {name}, over that in one", "×", sum(milliseconds_of(region, texts)) / sum(times),
           "at most", 3, 1)

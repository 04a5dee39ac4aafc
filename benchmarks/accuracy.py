"""How often matched traces and isochrones are right, on Porto and on Malta."""

import re

from .harness import Setup, marked, run

LEAST_MATCHED = {"5 m each second": 98, "15 m each second": 80, "10 m each 15 s": 90}
LEAST_AGREEMENT = 97


def report_shares(work: str, shares: list[float], least: float) -> None:
    cells = (work, *(f"{share:g}%" for share in shares), marked(f"{least}%", min(shares) >= least))
    print(f"| {' | '.join(cells)} |", flush=True)


def accuracy(setup: Setup) -> None:
    print("\n| check | Porto | Malta | aim |\n| --- |" + " ---: |" * 3)
    extracts = [setup.map("porto.osm.pbf"), setup.map("malta.osm.pbf")]
    drives = [run(setup.tool("check_matching.py"), extract, "--count", 200).output for extract in extracts]
    for noise, least in LEAST_MATCHED.items():
        shares = [float(re.findall(rf"\b{noise}: (\d+)%", output)[0]) for output in drives]
        report_shares(f"drives that are matched, with noise of {noise}", shares, least)
    areas = [run("node", "tests/real/isochrones.js", "--least", 0, extract).output for extract in extracts]
    report_shares("isochrones that agree with the table, the worst of car and foot at 5, 15 and 30 minutes",
                  [min(map(float, re.findall(r"([\d.]+)%", output))) for output in areas], LEAST_AGREEMENT)

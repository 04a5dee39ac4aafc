"""Fleets from spreadsheets and VRPLIB, and the files that their plans become."""

import csv
import io
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import PROGRAM, ROOT
from fleet_problems import run

DEPOT = "-20.0254,44.9997"
STOPS = (ROOT / "data/demo-stops.csv").read_text()


@pytest.fixture
def plan(roads, tmp_path):
    def ask(stops, *flags, vans=None, status=0):
        if vans:
            (tmp_path / "vans.csv").write_text(vans)
        own = ["--vehicles", tmp_path / "vans.csv"] if vans else ["--vehicles", 3, "--capacity", 20]
        shift = [] if "--shift" in flags else ["--shift", "08:00-12:00"]
        return run("--stops", "-", "--map", roads.path, "--depot", DEPOT, "--iterations", 2000, *own, *shift, *flags,
                   text=stops, status=status)

    return ask


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def jobs_of(done):
    return {row["id"]: row for row in rows_of(done) if row["type"] == "job"}


def test_stops_from_a_spreadsheet(plan, tmp_path):
    clean = STOPS.replace("Bakery", "=Bakery")
    done = plan(clean)
    rows = jobs_of(done)
    assert len(rows) == 10 and {row["status"] for row in rows.values()} == {"Ok"}
    assert "08:00:00" <= rows["'=Bakery"]["time"] <= "09:00:00" and "10:00:00" <= rows["Florist"]["time"] <= "11:00:00"
    assert rows["Hotel"]["service"] == "900"
    saved = "Monday\r\n\r\n" + clean.replace(",", ";").replace(".", ",").replace("08:00", "8:00 AM")
    saved = saved.replace("lon;", "Longitude;").replace("10:00", "1000").replace("09:30", "930")
    assert plan(saved).stdout == done.stdout

    plan(clean, "-o", tmp_path / "plan.geojson")
    kinds = [feature["geometry"]["type"] for feature in json.loads((tmp_path / "plan.geojson").read_text())["features"]]
    assert (kinds.count("LineString"), kinds.count("Point")) == (3, 16)
    for cell in ("10", "10.30", "1090"):
        assert f"line 5: earliest is '{cell}'" in plan(clean.replace("10:00,11:00", f"{cell},"), status=1).stderr
    assert "line 2: demand is '1.200'" in plan(clean.replace(",4,5,08", ",1.200,5,08"), status=1).stderr


@pytest.mark.parametrize("shift", ["22:00-30:00", "22:00-06:00"])
def test_a_night_shift(plan, shift):
    stops = "name,lon,lat,earliest,latest\nBar,-20.02,45,23:30,00:30\nDairy,-20.01,45,01:00,02:00\nMill,-20,45,04:00,\n"
    rows = jobs_of(plan(stops, "--shift", shift))
    assert "23:30" <= rows["Bar"]["time"] <= "24:30:00" < "25:00" <= rows["Dairy"]["time"] <= "26:00:00"
    assert rows["Mill"]["time"] >= "28:00"


def test_a_morning_stays_a_morning_beside_a_night_shift(plan):
    vans = "name,shift,max_duration,capacity (l),plate\nDay,08:00–16:00,8:00,5,A\nNight,22:00-06:00,,0,B\n"
    done = plan("address,earliest,x1,y1\nFir Street,06:00,x,y\n", vans=vans)
    assert [(row["vehicle"], row["time"][:2]) for row in jobs_of(done).values()] == [("Day", "08")]
    assert "not read: plate" in done.stderr


def test_a_new_stop_is_not_taken_for_a_served_one_of_its_name(plan, tmp_path):
    plan("name,lon,lat\nShop,-20.02,45\n", "--save", tmp_path / "plan.json")
    rows = rows_of(plan("name,lon,lat\nShop,-20.01,45\n", "--plan", tmp_path / "plan.json", "--now", "10:00"))
    assert sorted((row["lon"], row["status"]) for row in rows if row["type"] == "job") == [
        ("-20.01", "Ok"), ("-20.02", "done")]
    rows = jobs_of(plan("name,lon,lat,done\nShop,-20.02,45,no\n", "--plan", tmp_path / "plan.json", "--now", "10:00"))
    assert rows["Shop"]["time"] > "10:00"


def test_vehicles_from_a_spreadsheet(plan):
    vans = ("name,count,profile,capacity,skills,shift,break (min),break_from,break_until,reload (min),end_at,height\n"
            "Van,2,car,8,,08:00-14:00,30,09:00,10:00,10,,2.5\n"
            "Porter,,foot,5,\"Keys, stairs\",09:00-17:00,,,,,anywhere,\n")
    stops = "\n".join(line + ("," if i > 1 else ",stairs" if i else ",skills") for i, line in enumerate(
        re.sub(r"\d\d:\d\d", "", STOPS).splitlines()))
    done = plan(stops, vans=vans)
    rows = rows_of(done)
    assert {row["status"] for row in rows} == {"Ok"} and jobs_of(done)["Bakery"]["vehicle"] == "Porter"
    of_van = [row for row in rows if row["vehicle"] == "Van 1"]
    assert {row["service"] for row in of_van if row["type"] == "reload"} == {"600"}
    assert ["09:00" <= row["time"] <= "10:00:00" for row in of_van if row["type"] == "break"] == [True]
    assert max(float(row["load"]) for row in rows) <= 8
    saved = "Our vans\n\n" + vans.replace(",", ";").replace("2.5", "2,5").replace("name", "Vehicle")
    assert plan(stops, vans=saved.replace("car", "Car")).stdout == done.stdout
    assert "vans.csv, line 2: a break needs" in plan(stops, vans=vans.replace("09:00,10:00", ","), status=1).stderr


def test_prizes_costs_and_an_order_of_stops(plan):
    stops = ("name,lon,lat,prize,after,latest,late_cost\nFar,-19.975,45,0.01,,,\nNear,-20.024,45,,second,,\n"
             "Second,-20.015,45,50,,07:00,1\n")
    rows = rows_of(plan(stops, vans="name,cost_per_km,cost_per_hour\nVan,0.5,20\n"))
    assert [(row["id"], row["status"]) for row in rows if row["type"] == "job"] == [
        ("Second", "late"), ("Near", "Ok"), ("Far", "low prize")]


def test_each_format_keeps_the_text_of_the_stops_as_text(plan, tmp_path):
    stops = "name,lon,lat,<b>note,time\nA&B <script>,-20.02,45,=1+1 <i>,soon\nLost,0,0,,\n"
    for ending in ("csv", "svg", "gpx", "html", "json"):
        plan(stops, "-o", tmp_path / f"plan.{ending}", "--date", "2026-03-04")
    [_, row, *_] = csv.DictReader((tmp_path / "plan.csv").open())
    assert (row["<b>note"], row["stop_time"], row["lon"]) == ("'=1+1 <i>", "soon", "-20.02")
    [route] = json.loads((tmp_path / "plan.json").read_text())["routes"]
    assert route["steps"][1]["columns"][0] == {"name": "<b>note", "value": "=1+1 <i>"}
    picture = ElementTree.parse(tmp_path / "plan.svg")
    assert [title.text for title in picture.findall(".//{*}title")] == ["A&B <script>"]
    gpx = ElementTree.parse(tmp_path / "plan.gpx")
    assert [name.text for name in gpx.findall(".//{*}rtept/{*}name")] == ["Start", "A&B <script>", "End"]
    assert gpx.find(".//{*}time").text.startswith("2026-03-04T") and len(gpx.findall(".//{*}trkpt")) > 3
    html = (tmp_path / "plan.html").read_text()
    assert not re.search("<script|<b>|<i>", html) and "=1+1 &#60;i&#62;" in html
    assert re.findall("<h1>(.*)</h1>", html) == ["Vehicle 1", "Left out"]
    assert "not a .pdf file" in plan(stops, "-o", tmp_path / "plan.pdf", status=1).stderr


def test_python_and_the_server_take_spreadsheets_too(plan, roads, http, tmp_path):
    vans = f'name,count,capacity,shift,depot\nVan,3,20,08:00-12:00,"{DEPOT}"\n'
    sheets = {"stops": STOPS, "vehicles": vans, "iterations": 2000, "date": "2026-03-04"}
    for name in ("csv", "html"):
        printed = plan(STOPS, "--format", name, "--date", "2026-03-04", vans=vans).stdout
        assert roads.fleet(sheets, format=name) == printed
    morning = http("/fleet/v1", **sheets)
    assert morning["routes"] == roads.fleet(sheets | {"vehicles": tmp_path / "vans.csv"})["routes"]
    later = http("/fleet/v1", **sheets, plan=morning, now="09:00")
    assert not later["unassigned"] and later["routes"][0]["steps"][0]["done"]
    assert http("/fleet/v1", **sheets | {"stops": "lon,lat\n1,x\n"})["error"].startswith("stops, line 2: lat")


def test_the_manual_goes_from_spreadsheets_to_sheets_and_plans_again(tmp_path):
    manual = (ROOT / "docs/fleets.md").read_text().split("\n## ")
    script = "".join(re.findall(r"```sh\n(.*?)```", manual[1] + manual[2], re.DOTALL))
    (tmp_path / "data").symlink_to(ROOT / "data")
    path = f"{Path(PROGRAM).resolve().parent}:{os.environ['PATH']}"
    subprocess.run(["bash", "-euc", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    first, second = (json.loads((tmp_path / name).read_text()) for name in ("plan.json", "plan-1030.json"))
    assert not first["unassigned"] and not second["unassigned"] and first["date"] == second["date"]

    def begun(plan):
        return [(route["description"], step["description"], step["arrival"]) for route in plan["routes"]
                for step in route["steps"] if "job" in step and step["arrival"] + step["waiting_time"] < 37_800]

    assert begun(first) and begun(first) == begun(second)
    assert {"transfer", "reload", "position"} <= {step["type"] for route in second["routes"] for step in route["steps"]}
    assert (tmp_path / "sheets.html").read_text().count("<section>") == len(second["routes"])


INSTANCE = """NAME : line
TYPE : MTVRPTWR
DIMENSION : 4
VEHICLES : 1
CAPACITY : 5
SERVICE_TIME : 1
EDGE_WEIGHT_TYPE : EUC_2D
NODE_COORD_SECTION
1 0 0
2 1 1
3 0 3
4 90 0
DEMAND_SECTION
1 0
2 4
3 4
4 1
TIME_WINDOW_SECTION
1 0 500
2 0 50
3 0 10
4 0 500
RELEASE_TIME_SECTION
1 0
2 20
3 0
4 0
PRIZE_SECTION
1 0
2 50
3 50
4 7
VEHICLES_RELOAD_DEPOT_SECTION
1 1
DEPOT_SECTION
1
-1
EOF
"""


def test_an_instance_of_vrplib():
    assert run("-", "--format", "sol", text=INSTANCE.replace("\n", " \r\n")).stdout == "Route #1: 2 0 1\nCost: 158\n"
    listed = "NAME: m\nDIMENSION: 3\nEDGE_WEIGHT_FORMAT: LOWER_ROW\nEDGE_WEIGHT_SECTION\n4 6\n5\n"
    assert json.loads(run("-", text=listed).stdout)["summary"]["cost"] == 15
    for wrong, right, complaint in (("GROUP_SECTION", "PRIZE_SECTION", "does not obey 'group'"),
                                    ("3 0 x", "3 0 3", "line 11"), ("4 0 3", "3 0 3", "line 11 must begin with 3"),
                                    ("GEO", "EUC_2D", "must be EUC_2D")):
        assert complaint in run("-", text=INSTANCE.replace(right, wrong), status=1).stderr

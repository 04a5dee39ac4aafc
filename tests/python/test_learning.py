"""Learning, from the logs of a drawn town whose true times are known."""

import datetime
import gzip
import math
import random
import subprocess
from xml.etree import ElementTree

import chemin
import pytest
from conftest import PROGRAM, Command

SIDE, BLOCK = 12, 200
MONDAY = datetime.datetime(2026, 3, 2)
SLOW_ROW, SIGNAL = 4, (6, 8)


def place(column, row):
    return 8 + column * BLOCK / 111_195 / math.cos(math.radians(48)), 48 + row * BLOCK / 111_195


def town_xml(has_more_nodes=False):
    """A grid of named streets. Far to the east lies one road by itself."""
    nodes = {1 + row * SIDE + column: place(column, row) for row in range(SIDE) for column in range(SIDE)}
    nodes |= {1000: place(200, 0), 1001: place(210, 0)}
    ways = {f"Row {i}": [1 + i * SIDE + j for j in range(SIDE)] for i in range(SIDE)}
    ways |= {f"Column {i}": [1 + j * SIDE + i for j in range(SIDE)] for i in range(SIDE)} | {"Far": [1000, 1001]}
    for column in reversed(range(1, SIDE)) if has_more_nodes else ():
        nodes[2000 + column] = place(column - 0.5, SLOW_ROW)
        ways[f"Row {SLOW_ROW}"].insert(column, 2000 + column)
    text = "".join(f'<node id="{number}" lon="{lon:.7f}" lat="{lat:.7f}"/>' for number, (lon, lat) in nodes.items())
    for number, (name, along) in enumerate(ways.items(), 1):
        text += f'<way id="{number}">' + "".join(f'<nd ref="{node}"/>' for node in along)
        text += f'<tag k="highway" v="residential"/><tag k="name" v="{name}"/></way>'
    return f'<osm version="0.6">{text}</osm>'


def true_seconds(start, end, hour):
    """All take 36 s for a block, and the slow row eastwards three times that in the morning. One junction adds 40 s."""
    is_jammed = start[1] == end[1] == SLOW_ROW and end[0] > start[0] and 7 <= hour < 10
    return 36 * (3 if is_jammed else 1) + (40 if end == SIGNAL else 0)


def drive(dice):
    """Straight along a street: the departure, and each junction with its seconds since then."""
    line, is_row = dice.randrange(SIDE), dice.random() < 0.5
    if dice.random() < 0.15:
        line, is_row = SLOW_ROW, True
    steps = range(dice.randrange(3), SIDE - dice.randrange(3))
    junctions = [(i, line) if is_row else (line, i) for i in (steps if dice.random() < 0.5 else reversed(steps))]
    departure = MONDAY + datetime.timedelta(days=dice.randrange(5), hours=dice.randrange(6, 22), minutes=10)
    times, pace = [0], dice.lognormvariate(0, 0.05)
    for start, end in zip(junctions, junctions[1:]):
        times.append(times[-1] + pace * true_seconds(start, end, departure.hour))
    return departure, junctions, times


def trace_rows(count, seed=1):
    dice, rows = random.Random(seed), ["id,time,lon,lat"]
    for number in range(count):
        departure, junctions, times = drive(dice)
        delay = 0
        for i in range(2 * len(junctions) - 1):
            (a, b), (start, end) = ([values[i // 2], values[(i + 1) // 2]] for values in (junctions, times))
            column, row = ((x + y) / 2 + dice.gauss(0, 0.015) for x, y in zip(a, b))
            # Some make a delivery, and some have a spike.
            for wait in range(0, 900, 60) if i == 9 and number % 5 == 0 else [0]:
                moment = departure + datetime.timedelta(seconds=round((start + end) / 2 + delay + wait))
                lon, lat = place(column, row + (30 if i == 5 and number % 7 == 0 else 0))
                rows.append(f"{number},{moment.isoformat()},{lon:.6f},{lat:.6f}")
            delay += wait
    return rows


def trip_rows(count, seed=2):
    dice, rows = random.Random(seed), ["from_lon,from_lat,to_lon,to_lat,departure,duration"]
    for _ in range(count):
        departure, junctions, times = drive(dice)
        ends = (round(x + dice.gauss(0, 2e-5), 6) for end in (0, -1) for x in place(*junctions[end]))
        seconds = round(times[-1] * (3 if dice.random() < 0.1 else 1))  # Some make a detour.
        rows.append(",".join(map(str, (*ends, departure.isoformat(), seconds))))
    return rows


class Town:
    def __init__(self, folder):
        self.folder = folder
        self.extract = self.write("town.osm", [town_xml()])
        self.map = self.build("default", profile="car,bike")

    def write(self, name, rows):
        (self.folder / name).write_text("\n".join(rows) + "\n")
        return self.folder / name

    def build(self, name, extract=None, **options):
        return chemin.build(extract or self.extract, self.folder / name, **options)

    def learn(self, name, rows, **options):
        speeds = self.folder / f"{name}.speeds"
        return self.map.learn(self.write(f"{name}.csv", rows), speeds, **options), speeds


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return Town(tmp_path_factory.mktemp("town"))


@pytest.fixture(scope="module")
def from_traces(town):
    return town.learn("traces", trace_rows(3000))


def seconds(roads, start, end, hour=None, **options):
    when = {} if hour is None else {"depart_at": MONDAY + datetime.timedelta(days=2, hours=hour, minutes=10)}
    stops = [(start[0] + (end[0] - start[0]) * i / 7, start[1] + (end[1] - start[1]) * i / 7) for i in range(8)]
    return roads.route([place(*stop) for stop in stops], **when, **options).duration


def test_traces_tell_where_and_when_the_time_goes(town, from_traces):
    learning, speeds = from_traces
    assert learning.traces > 2500 and learning.kept_back > 200 and learning.periods <= 11
    assert learning.after.error < 0.08 < 0.15 < learning.before.error
    assert learning.after.ratio == pytest.approx(1, abs=0.03)
    learnt = town.build("learnt", speeds=speeds)
    west, east = (2.5, SLOW_ROW), (8.5, SLOW_ROW)
    assert seconds(learnt, west, east, 8) == pytest.approx(6 * 108, rel=0.15)
    assert seconds(learnt, west, east, 14) == pytest.approx(6 * 36, rel=0.15)
    assert seconds(learnt, east, west, 8) == pytest.approx(6 * 36, rel=0.15)
    assert seconds(learnt, west, east, 14) < seconds(learnt, west, east) < seconds(learnt, west, east, 8)
    assert seconds(learnt, (4.5, 8), (7.5, 8), 14) == pytest.approx(3 * 36 + 40, rel=0.1)
    assert seconds(learnt, (4.5, 9), (7.5, 9), 14) == pytest.approx(3 * 36, rel=0.1)
    assert seconds(learnt, (201, 0), (209, 0), 8) == seconds(town.map, (201, 0), (209, 0), 8)


def test_the_ends_of_trips_are_enough_also_with_detours(town):
    _, speeds = town.learn("trips", trip_rows(2000))
    learnt = town.build("by_trips", speeds=speeds)
    assert seconds(learnt, (1, 1), (10, 1), 14) == pytest.approx(9 * 36, rel=0.07)
    assert seconds(learnt, (1, 8), (10, 8), 14) == pytest.approx(9 * 36 + 40, rel=0.1)


def test_too_few_trips_leave_the_default_almost_as_it_is(town):
    slow = [row.rsplit(",", 1)[0] + ",520" for row in trip_rows(6)[1:]]
    _, speeds = town.learn("few", [trip_rows(0)[0], *slow])
    learnt = town.build("by_few", speeds=speeds)
    for hour in (None, 3, 8):
        usual = seconds(town.map, (1, 1), (10, 1), hour)
        assert seconds(learnt, (1, 1), (10, 1), hour) == pytest.approx(usual, rel=0.04)


def test_the_file_serves_a_later_extract_and_other_vehicles(town, from_traces):
    later = town.write("later.osm", [town_xml(has_more_nodes=True)])
    roads = town.build("later", later, speeds=from_traces[1], profile="car,truck,bike")
    west, east = (2.5, SLOW_ROW), (8.5, SLOW_ROW)
    assert seconds(roads, west, east, 8) == pytest.approx(6 * 108, rel=0.15)
    assert seconds(roads, west, east, 8, profile="truck") >= seconds(roads, west, east, 8)
    usual = seconds(town.map, west, east, profile="bike")
    assert seconds(roads, west, east, 8, profile="bike") == pytest.approx(usual, 1e-3)
    with pytest.raises(chemin.Error, match="learnt for 'car'"):
        town.build("walking", speeds=from_traces[1], profile="foot")


def test_learning_again_on_a_learnt_map_loses_nothing(town, from_traces):
    again = town.folder / "again.speeds"
    town.build("once", speeds=from_traces[1]).learn(town.folder / "traces.csv", again)
    twice = town.build("twice", speeds=again)
    for row in (0, 1, 2, 6, 10):
        assert seconds(twice, (2.5, row), (8.5, row), 14) == pytest.approx(6 * 36, rel=0.05)


def test_each_vehicle_keeps_to_its_own_speeds(town):
    """Riders may beat their profile. A lorry gets no quicker than on empty roads, and no slower than that needs."""
    quick = [f"{row.rsplit(',', 1)[0]},{int(row.rsplit(',', 1)[1]) // 2}" for row in trip_rows(3000)[1:]]
    for profile in ("bike", "car"):
        _, speeds = town.learn("quick", [trip_rows(0)[0], *quick], profile=profile)
        learnt = town.build("quick", speeds=speeds, profile="car,truck,bike")
        assert seconds(learnt, (1, 1), (10, 1), 14, profile=profile) == pytest.approx(9 * 18, rel=0.08)
    empty = seconds(town.build("empty", profile="truck", set={"town.strength": 0}), (1, 1), (10, 1))
    for hour in (None, 3, 8):
        assert empty <= seconds(learnt, (1, 1), (10, 1), hour, profile="truck") < 1.06 * empty


def test_a_noisy_stop_is_not_slow_driving(town):
    dice, rows, last = random.Random(5), trace_rows(1000), None
    for i, (number, time, lon, lat) in enumerate((row.split(",") for row in rows[1:]), 1):
        if (lon, lat) == last:
            rows[i] = f"{number},{time},{dice.gauss(float(lon), 3e-4):.6f},{dice.gauss(float(lat), 2e-4):.6f}"
        last = lon, lat
    learnt = town.build("noisy", speeds=town.learn("noisy", rows)[1])
    assert seconds(learnt, (2.5, 1), (8.5, 1), 14) == pytest.approx(6 * 36, rel=0.08)


def test_one_bad_file_or_time_loses_no_more_than_itself(town):
    rows = trace_rows(20)
    _, _, *first = rows[1].split(",")
    newest_first = town.write("newest.csv", [rows[0], *reversed(rows[2:]), ",".join(["0", "", *first])])
    mixed = town.write("mixed.csv", [row.split(",", 1)[1] for row in rows[:1] + [
        f"0,{1_780_000_000 + 10 * i},{place(i / 2, row)[0]},{place(i, row)[1]}" for i in range(20) for row in (1, 9)]])
    undated = town.write("undated.csv", [*trip_rows(0), "8,48,8.012,48,08:00,200"])
    logs = [town.write("cut.gpx", ["<gpx><trk>"]), newest_first, mixed, undated]
    learning = town.map.learn(logs, town.folder / "partly.speeds")
    assert learning.traces >= 17 and learning.undated == 1
    assert [reason.split()[:3] for reason in learning.skipped] == [
        ["file", "that", "cannot"], ["point", "without", "a"], ["trace", "that", "jumps"]]


def test_logs_as_users_save_them_give_the_same_file(town):
    rows = trip_rows(300)
    expected = town.learn("clean", rows)[1].read_text()
    grouped = [rows[0], *(f'{row},"{int(duration):,}"' for row, duration in (row.rsplit(",", 1) for row in rows[1:]))]
    assert town.learn("grouped", grouped)[1].read_text() == expected
    varied = ["Trips of March", "", "TO_LON;To Lat;from_lon;from_lat;Departure;Arrival"]
    for *ends, departure, duration in (row.split(",") for row in rows[1:]):
        start = datetime.datetime.fromisoformat(departure)
        times = (f"{time:%d.%m.%Y %H:%M:%S}" for time in (start, start + datetime.timedelta(seconds=int(duration))))
        varied.append(";".join([*(cell.replace(".", ",") for cell in ends[2:] + ends[:2]), *times]))
    learning, speeds = town.learn("varied", [*varied, "8;48;8;48;02.03.2026 08:00;02.03.2026 09:00", "8;x;8;48", ";;"])
    assert speeds.read_text() == expected
    assert learning.skipped == {"row without two places": 1, "trip that ends where it starts": 1}


def test_the_command_prints_and_draws_the_errors(town, from_traces):
    packed, speeds, plot = (town.folder / name for name in ("traces.csv.gz", "command.speeds", "errors.svg"))
    packed.write_bytes(gzip.compress((town.folder / "traces.csv").read_bytes()))
    printed = Command(town.map.path)("learn", packed, "-o", speeds, plot=plot, threads=1).stdout
    assert speeds.read_bytes() == from_traces[1].read_bytes()
    assert f"{100 * from_traces[0].before.error:.1f}%" in printed and "kept back" in printed
    assert any("After" in (element.text or "") for element in ElementTree.parse(plot).iter())


@pytest.mark.parametrize("rows, cause", [
    (["lon,lat", "8,48", "8.01,48"], "point without a time"),
    (["from_lon,from_lat,to_lon,to_lat", "8,48,8.01,48"], "need a column duration"),
    (["from_lon,from_lat,to_lon,to_lat,duration", "48,8,48,8.01,200"], "trip without a route"),
    (["a,b"], "no header row"),
])
def test_useless_logs_are_refused_with_the_cause_and_write_nothing(town, rows, cause):
    with pytest.raises(chemin.Error, match=cause):
        town.learn("useless", rows)
    assert not (town.folder / "useless.speeds").exists()


def test_a_damaged_file_is_refused_and_no_log_is_overwritten(town, from_traces):
    lines = from_traces[1].read_text().splitlines()
    for rows, cause in [(lines[:-5], "cut short"), ([*lines[:2], "road,20,7,0,0,1,1", "end"], "line 3"),
                        ([lines[0].replace(",1,", ",2,"), *lines[1:]], "later release")]:
        with pytest.raises(chemin.Error, match=cause):
            town.build("damaged", speeds=town.write("damaged.speeds", rows))
    log = town.folder / "traces.csv"
    assert subprocess.run([PROGRAM, "learn", town.map.path, log, "-o", log], capture_output=True).returncode != 0
    assert log.read_text().startswith("id,time")


def test_a_match_keeps_the_times_and_finds_the_stop(town):
    rows = trace_rows(1)
    command, trace = Command(town.map.path), town.write("one.csv", rows)
    times = [row.split(",")[1] for row in rows[1:]]
    moments = [datetime.datetime.fromisoformat(time).timestamp() for time in times]
    (stop,) = command.rows("match", trace, "--stops")
    assert (stop["point"], stop["time"], float(stop["duration"])) == ("10", times[9], 840)
    points = command.rows("match", trace, "--points")
    assert {row["time"] for row in points if row["status"] == "Ok"} == set(times) - {times[5]}
    assert float(command.rows("match", trace, format="csv")[0]["observed_duration"]) == moments[-1] - moments[0]
    assert command.json("match", trace, "--json")["matchings"][0]["departure"].startswith(times[0])

    match = town.map.match([tuple(map(float, row.split(",")[2:])) for row in rows[1:]], timestamps=moments)
    assert [(stop.first_point, stop.duration) for stop in match.stops] == [(9, 840)]
    assert match.tracepoints[3].timestamp == moments[3]
    assert match.matchings[0].observed_duration == moments[-1] - moments[0]

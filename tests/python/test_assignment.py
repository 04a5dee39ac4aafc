import csv
import heapq
import random
from collections import defaultdict
from xml.etree import ElementTree

import chemin
import numpy as np
import pytest
from conftest import ROOT, Command

NETWORK, TRIPS = (ROOT / f"data/demo-braess-{kind}.tntp" for kind in ("net", "trips"))


def least_costs(links, costs, origin, first_through):
    exits = defaultdict(list)
    for (start, end, *_), cost in zip(links, costs):
        exits[start].append((end, cost))
    settled, queue = {}, [(0, origin)]
    while queue:
        cost, node = heapq.heappop(queue)
        if node not in settled:
            settled[node] = cost
            for end, more in exits[node] if node == origin or node >= first_through else ():
                heapq.heappush(queue, (cost + more, end))
    return settled


def test_a_short_cut_slows_everyone_in_braess_network(tmp_path):
    rows = Command(NETWORK).rows("assign", TRIPS, gap=1e-10, svg=tmp_path / "flows.svg")
    assert [(row["from"], row["to"]) for row in rows] == [("1", "3"), ("3", "2"), ("1", "4"), ("4", "2"), ("3", "4")]
    assert [float(row["flow"]) for row in rows] == pytest.approx([4000, 0, 0, 4000, 4000], abs=1e-3)
    assert [float(row["cost"]) for row in rows] == pytest.approx([45, 50, 50, 45, 1])
    assert len(ElementTree.parse(tmp_path / "flows.svg").findall("{*}path")) == 1 + 3

    tolled = chemin.assign(NETWORK, TRIPS, toll_factor=10, gap=1e-10)
    assert tolled.links["flow"] == pytest.approx([2000, 2000, 2000, 2000, 0], abs=1e-3)
    assert (tolled.total_cost / 4000, chemin.assign(NETWORK, TRIPS).total_cost / 4000) == pytest.approx((75, 91))


@pytest.mark.parametrize("seed", range(20))
def test_a_random_network_comes_to_equilibrium(tmp_path, seed):
    dice = random.Random(seed)
    first_through = dice.choice((1, 4, 7))
    ends = [(dice.randint(1, 25), dice.randint(1, 25)) for _ in range(90)] + [(node, node + 10) for node in range(1, 9)]
    links = [(*pair, dice.uniform(20, 200), dice.uniform(0, 9), dice.choice((0, 1, dice.uniform(1, 9))),
              dice.choice((0, 0.15, 1)), dice.choice((0, 1, 1.5, 4, 4)), 50, dice.choice((0, 5))) for pair in ends]
    trips = {(a, b): dice.uniform(1, 60) for a in range(1, 9) for b in range(1, 9) if a != b}
    (tmp_path / "net").write_text(f"<FIRST THRU NODE> {first_through}\n<END OF METADATA>\n"
                                  + "".join(" ".join(map(str, link)) + ";\n" for link in links))
    (tmp_path / "trips").write_text(
        "<END OF METADATA>\n" + "".join(f"Origin {a}\n{b}:{n};\n" for (a, b), n in trips.items())
    )
    found = chemin.assign(tmp_path / "net", tmp_path / "trips", gap=1e-9, distance_factor=0.1, toll_factor=0.2)

    flows = found.links["flow"]
    costs = [free * (1 + b * (flow / capacity) ** power) + 0.1 * length + 0.2 * toll
             for (_, _, capacity, length, free, b, power, _, toll), flow in zip(links, flows)]
    assert found.links["cost"] == pytest.approx(costs) and flows.min() >= 0
    best = {origin: least_costs(links, costs, origin, first_through) for origin in range(1, 9)}
    assert found.unserved == [i for i, (a, b) in enumerate(trips) if b not in best[a]]
    served = {(a, b): count for (a, b), count in trips.items() if b in best[a]}
    surplus = np.zeros(26)
    for (start, end), flow in [*zip(ends, flows), *(((b, a), count) for (a, b), count in served.items())]:
        surplus[start] -= flow
        surplus[end] += flow
    assert surplus == pytest.approx(0, abs=1e-6)
    assert abs(flows @ costs / sum(count * best[a][b] for (a, b), count in served.items()) - 1) <= 1.01e-9


@pytest.mark.parametrize("file, old, new, complaint", [
    (NETWORK, "3 2 9000", "3 2 many", "line 10: the capacity is 'many'"),
    (NETWORK, "1 3 1000", "1 3 0", "line 9: the capacity is 0"),
    (NETWORK, "50 0 1 0 0 1 ;\n1 4", "50 ;\n1 4", "line 10: B is missing"),
    (NETWORK, "1 4 9000 40", "1 4 9000 -40", "line 11: the length is '-40'"),
    (NETWORK, "LINKS> 5", "LINKS> 6", "line 13: the file has 5 links, but <NUMBER OF LINKS> says 6"),
    (NETWORK, "<END OF METADATA>", "", "line 9: a TNTP file has the line <END OF METADATA>"),
    (TRIPS, "2 : 4000", "9 : 4000", "line 6: no link of the network touches node 9"),
    (TRIPS, "2 : 4000", "2 : nan", "line 6: a count of trips is 'nan'"),
    (TRIPS, "Origin 1", "", "line 6: trips must follow a line such as 'Origin 1'")])
def test_a_bad_tntp_file_is_refused_with_its_line(tmp_path, file, old, new, complaint):
    (tmp_path / "bad").write_text(file.read_text().replace(old, new))
    with pytest.raises(chemin.Error, match=f"bad, {complaint}"):
        chemin.assign(*(tmp_path / "bad" if path == file else path for path in (NETWORK, TRIPS)))


def test_a_tntp_file_is_read_in_any_letter_case_and_without_a_column_of_tolls(tmp_path):
    (tmp_path / "net").write_bytes(NETWORK.read_bytes().upper().replace(b"\n", b"\r\n\r\n").replace(b"TOLL", b"LANES"))
    assert chemin.assign(tmp_path / "net", TRIPS, toll_factor=10).links["flow"][4] == pytest.approx(4000)


def test_a_link_of_infinite_time_is_closed(tmp_path):
    (tmp_path / "net").write_text(NETWORK.read_text().replace("3 4 9000 1 1", "3 4 9000 1 inf"))
    assert chemin.assign(tmp_path / "net", TRIPS).links["flow"] == pytest.approx([2000, 2000, 2000, 2000, 0], abs=0.1)


def two_roads(folder, tags="", restriction="", **settings):
    """From 1 to 2, then straight on to 3 or round by 5, and on to 4. Each road is one way."""
    nodes = {1: (0, 0), 2: (0.01, 0), 3: (0.03, 0), 4: (0.04, 0), 5: (0.02, 0.004)}
    ways = {1: ((1, 2), ""), 2: ((2, 3), tags), 3: ((2, 5, 3), ""), 4: ((3, 4), "")}
    text = "".join(f"<node id='{id}' lon='{x - 20}' lat='{y + 45}'/>" for id, (x, y) in nodes.items())
    for id, (members, more) in ways.items():
        text += f"<way id='{id}'>" + "".join(f"<nd ref='{node}'/>" for node in members)
        text += f"<tag k='highway' v='primary'/><tag k='oneway' v='yes'/>{more}</way>"
    (folder / "roads.osm").write_text(f"<osm version='0.6'>{text}{restriction}</osm>")
    return chemin.build(folder / "roads.osm", folder / "roads.chemin", **settings)


def test_drivers_spread_until_two_roads_take_equally_long(tmp_path):
    roads = two_roads(tmp_path)
    ends = [(-19.995, 45), (-19.965, 45)]
    assert sorted(roads.assign(*ends, 100).links["flow"]) == [0, 100, 100, 100]
    busy = roads.assign(*ends, 3000, gap=1e-8)
    short, long = sorted(
        (link for link in busy.links if (link["from"], link["to"]) == (2, 3)), key=lambda link: -link["flow"]
    )
    assert short["capacity"] == 1200 and short["flow"] + long["flow"] == pytest.approx(3000) and long["flow"] > 1000
    assert 0 <= short["cost"] - long["cost"] < 6  # The turns onto the long road and off it take that much.

    free = roads.route(ends).duration
    assert roads.set_traffic(busy.speeds) == len(busy.speeds) == 5
    assert roads.route(ends).duration > 2 * free


def test_capacity_follows_the_lanes_and_the_profile(tmp_path):
    def capacities(*arguments, **settings):
        return sorted(two_roads(tmp_path, *arguments, **settings).assign((-20, 45), (-19.96, 45)).links["capacity"])

    assert capacities("<tag k='lanes' v='3'/>") == [1200, 1200, 1200, 3600]
    assert capacities(set={"capacity.primary.per_lane": 700, "capacity.primary.lanes": 2}) == [1400] * 4


def test_assigned_traffic_obeys_a_turn_restriction(tmp_path):
    ban = (
        "<relation id='1'><member type='way' ref='1' role='from'/><member type='node' ref='2' role='via'/>"
        "<member type='way' ref='3' role='to'/>"
        "<tag k='type' v='restriction'/><tag k='restriction' v='no_left_turn'/></relation>"
    )
    roads = two_roads(tmp_path, restriction=ban)
    assert sorted(roads.assign((-20, 45), (-19.96, 45), 3000).links["flow"]) == [0, 3000, 3000, 3000]
    assert roads.assign([(-19.997, 45), (-19.993, 45)], [(-19.993, 45), (-19.997, 45)], [5, 7]).unserved == [1]


def test_light_traffic_takes_the_fastest_routes(roads):
    dice = np.random.default_rng(1)
    starts, ends = (dice.uniform((-20.025, 44.992), (-19.975, 45.008), (200, 2)) for _ in range(2))
    found = roads.assign(starts, ends, 0.01)
    assert found.total_cost == pytest.approx(0.01 * np.nansum(roads.batch(starts, ends).durations), rel=1e-4)


def test_no_driver_in_the_demo_town_gains_by_another_route(roads, command, tmp_path):
    """The trips begin and end at junctions, so routes under the written speeds cost what the trips do."""
    dice = np.random.default_rng(2)
    nodes = {node.get("id"): (float(node.get("lon")), float(node.get("lat")))
             for node in ElementTree.parse(ROOT / "data/demo-town.osm").findall("node")}
    used = command.rows("assign", ROOT / "data/demo-trips.csv")
    junctions = np.array([nodes[node] for node in sorted({row["from"] for row in used if float(row["flow"]) > 0})])
    starts, ends = (dice.choice(junctions, 60) for _ in range(2))
    with (tmp_path / "trips.csv").open("w") as file:
        csv.writer(file, delimiter=";").writerows([("Morning",), ("From Lon", "From Lat", "To Lon", "To Lat", "Trips"),
                                                   *((*a, *b, "199,5") for a, b in zip(starts, ends))])
    done = command("assign", tmp_path / "trips.csv", gap=1e-6, write_traffic=tmp_path / "speeds.csv")
    total = float(done.stderr.split()[-1])
    assert total > 1.05 * 199.5 * roads.batch(starts, ends).durations.sum()
    jammed = chemin.Map(roads.path)
    jammed.set_traffic(tmp_path / "speeds.csv")
    assert 199.5 * jammed.batch(starts, ends).durations.sum() == pytest.approx(total, rel=2e-3)


@pytest.mark.parametrize("row, complaint", [
    ("-20,45,-20,x,1", "line 3: to_lat is 'x'"), ("-20,45,-20,45,-1", "line 3: trips is '-1'"),
    ('-20,45,-20,45,"1,200"', "line 3: trips is '1,200', not clear: it may mean 1.2 or 1200")])
def test_a_bad_row_of_trips_is_refused_with_its_line(command, tmp_path, row, complaint):
    (tmp_path / "trips.csv").write_text(f"from_lon,from_lat,to_lon,to_lat,trips\n-20,45,-20.01,45,1\n{row}\n")
    assert complaint in command("assign", tmp_path / "trips.csv", status=1).stderr


def test_walkers_are_not_assigned(roads):
    with pytest.raises(chemin.RequestError, match="a profile that drives"):
        roads.assign((-20, 45), (-20.01, 45), profile="foot")

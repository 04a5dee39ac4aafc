"""Python, the command line and HTTP give the same answers."""

import csv
import datetime
import subprocess

import chemin
import numpy as np
import pytest

WHOLE = {"overview": "full", "geometries": "geojson"}
TOTALS = ("distance", "duration", "price")
with_options = pytest.mark.parametrize("profile, options", [
    ("car", {}),
    ("foot", {"metric": "shortest"}),
    ("car", {"metric": "cheapest", "fuel_price": 2.1, "hour_price": 9, "exclude": "toll", "factors": "primary:2"}),
])


def totals(route):
    return [route["distance"], route["duration"], route["price"]["total"]]


def numbers(rows, *names):
    return np.array([[float(row[name] or "nan") for name in names] for row in rows])


@with_options
def test_route(roads, command, http, scatter, profile, options):
    places = scatter(3)
    options = {**options, "steps": True, "language": "pt", "annotations": "nodes", "depart_at": "2026-03-04T08:00"}
    expected = http(f"/route/v1/{profile}", coordinates=places, **WHOLE, **options)["routes"][0]
    route = roads.route(places, profile=profile, **options)
    assert route.reply == expected
    assert [route.distance, route.duration, route.price] == totals(expected)
    assert route.arrival.isoformat() == expected["arrival"]
    assert route.__geo_interface__ == expected["geometry"]
    spelled = [f"{lon},{lat}" for lon, lat in places]
    assert command.json("route", *spelled, "--json", profile=profile, **options)["routes"][0] == expected


@with_options
def test_table(roads, command, http, scatter, save, profile, options):
    places = scatter(150)
    reply = http(f"/table/v1/{profile}", coordinates=places, sources=list(range(140)),
                 destinations=list(range(140, 150)), annotations=TOTALS, **options)
    files = save(places[:140], "from.csv"), save(places[140:], "to.csv")
    table = roads.table(places[:140], places[140:], profile=profile, **options)
    rows = command.rows("table", *files, "--offsets", profile=profile, **options)
    for name in TOTALS:
        expected = np.array(reply[name + "s"], float)
        np.testing.assert_allclose(getattr(table, name + "s"), expected, atol=1e-4)
        np.testing.assert_allclose(numbers(rows, name).reshape(140, 10), expected, atol=1e-4)
    offsets = [waypoint["distance"] for waypoint in reply["sources"]]
    np.testing.assert_allclose(table.source_offsets, offsets, atol=0.01)
    assert numbers(rows[::10], "from_offset")[:, 0].tolist() == offsets


def test_nearest_destinations(roads, command, scatter, save):
    sources, destinations = scatter(100), scatter(12)
    whole = roads.table(sources, destinations).durations
    few = roads.table(sources, destinations, nearest=3)
    np.testing.assert_array_equal(few.indexes, np.argsort(whole, kind="stable")[:, :3])
    np.testing.assert_array_equal(few.durations, np.sort(whole)[:, :3])
    rows = command.rows("table", save(sources, "from.csv"), save(destinations, "to.csv"), nearest=3)
    np.testing.assert_array_equal(numbers(rows, "to").reshape(100, 3), few.indexes)
    np.testing.assert_allclose(numbers(rows, "duration").reshape(100, 3), few.durations)


@with_options
def test_batch(roads, command, http, scatter, save, profile, options):
    origins, destinations = scatter(3000), scatter(3000)
    batch = roads.batch(origins, destinations, profile=profile, **options)
    found = np.column_stack([batch.distances, batch.durations, batch.prices, batch.from_offsets, batch.to_offsets])
    pairs = save(np.hstack([origins, destinations]), header="from_lon,from_lat,to_lon,to_lat")
    rows = command.rows("batch", pairs, "--offsets", profile=profile, **options)
    assert [row["status"] for row in rows] == batch.statuses.tolist()
    np.testing.assert_allclose(numbers(rows, *TOTALS, "from_offset", "to_offset"), found, atol=0.01)
    for index in range(0, 3000, 150):
        reply = http(f"/route/v1/{profile}", coordinates=[origins[index], destinations[index]], **options)
        offsets = [waypoint["distance"] for waypoint in reply["waypoints"]]
        np.testing.assert_allclose(found[index], totals(reply["routes"][0]) + offsets, atol=0.01)


@with_options
def test_nearest(roads, command, http, scatter, save, profile, options):
    places = scatter(9)
    expected = [(*one["location"], one["distance"], *one["nodes"], one["name"]) for place in places
                for one in http(f"/nearest/v1/{profile}", coordinates=[place], number=2, **options)["waypoints"]]
    assert [(*one.location, one.distance, *one.nodes, one.name) for place in places
            for one in roads.nearest(place, number=2, profile=profile, **options)] == expected
    rows = command.rows("nearest", save(places), number=2, profile=profile, **options)
    values = numbers(rows, "lon", "lat", "offset", "from_node", "to_node")
    assert [(*own, row["name"]) for own, row in zip(values, rows)] == expected


@with_options
def test_trip(roads, command, http, scatter, save, profile, options):
    places = scatter(7)
    reply = http(f"/trip/v1/{profile}", coordinates=places, source="first", **WHOLE, **options)
    trip = roads.trip(places, source="first", profile=profile, **options)
    assert trip.reply == reply["trips"][0]
    assert [reply["waypoints"][index]["waypoint_index"] for index in trip.order] == list(range(7))
    assert command.json("trip", save(places), "--json", source="first", profile=profile, **options) == reply
    stops = command.rows("trip", save(places), format="csv", source="first", profile=profile, **options)
    assert [int(stop["id"]) for stop in stops] == trip.order + [0]
    assert numbers(stops[1:], "duration")[:, 0].tolist() == [leg["duration"] for leg in trip.legs]


@with_options
def test_match(roads, command, http, scatter, save, profile, options):
    trace = np.array(roads.route(scatter(2), profile=profile, **options).__geo_interface__["coordinates"]) + 2e-5
    times = [1_772_611_200 + 30 * index for index in range(len(trace))]
    reply = http(f"/match/v1/{profile}", coordinates=trace, timestamps=times, radiuses=[8] * len(trace), **WHOLE,
                 **options)
    match = roads.match(trace, timestamps=np.array(times, "datetime64[s]"), radiuses=8, profile=profile, **options)
    assert [matching.reply for matching in match.matchings] == reply["matchings"]
    file = save(np.column_stack([trace, times]), header="lon,lat,time")
    lines = command.json("match", file, radiuses=8, profile=profile, **options)["features"]
    assert [line["geometry"] for line in lines] == [matching["geometry"] for matching in reply["matchings"]]
    assert [[line["properties"][name] for name in TOTALS] for line in lines] == list(map(totals, reply["matchings"]))
    points = command.rows("match", file, "--points", radiuses=8, profile=profile, **options)
    assert list(map(tuple, numbers(points, "lon", "lat"))) == [point.location for point in match.tracepoints]


@with_options
def test_isochrone(roads, command, http, scatter, save, profile, options):
    places = scatter(2)
    limits = {"shortest": "700,300", "cheapest": "0.6,0.2"}.get(options.get("metric"), "120,50")

    def shapes(features):
        return [feature["geometry"] for feature in features]

    def expected(centres):
        return shapes(http(f"/isochrone/v1/{profile}", coordinates=centres, limits=limits, **options)["features"])

    assert [area.geometry for area in roads.isochrone(places, limits, profile=profile, **options)] == expected(places)
    arguments, flags = ("isochrone", save(places)), {"limits": limits, "profile": profile, **options}
    assert shapes(command.json(*arguments, **flags)["features"]) == expected(places[:1]) + expected(places[1:])
    assert shapes(command.json(*arguments, "--merge", **flags)["features"]) == expected(places)


def test_compare(roads, http, scatter):
    places = scatter(2)
    runs = http("/compare/v1/car", coordinates=places)["algorithms"]
    assert len(runs) > 2
    assert [(run["name"], run["weight"]) for run in roads.compare(places)] == [(r["name"], r["weight"]) for r in runs]


def test_search(roads, command, http):
    features = http("/search/v1?q=stret&near=-20.02,45&limit=7")["features"]
    expected = [(one["properties"]["name"], one["properties"]["kind"], *one["geometry"]["coordinates"])
                for one in features]
    assert len(expected) == 7
    found = roads.search("stret", near=(-20.02, 45), limit=7)
    assert [(one.name, one.kind, *one.location) for one in found] == expected
    rows = command.rows("search", "stret", near="-20.02,45", limit=7)
    assert [(row["name"], row["kind"], float(row["lon"]), float(row["lat"])) for row in rows] == expected


def test_a_name_stands_for_a_place(roads, command):
    ends = [roads.search(name)[0] for name in ("cafe heron", "7a cedar way")]
    assert [end.kind for end in ends] == ["cafe", "address"]
    done = command("route", "cafe heron", "7a cedar way")
    assert "is Café Héron (cafe, Wendford)" in done.stderr
    assert f"distance  {roads.route(ends).distance / 1000:.2f} km" in done.stdout
    assert roads.route(["cafe heron", "7a cedar way"]) == roads.route(ends)
    assert "no place named 'Atlantis'" in command("route", "Atlantis", "cafe", status=1).stderr


@pytest.mark.parametrize("places, options", [
    ([(-20.02, 45), (45, -19.98)], {}),
    ([(-20.02, 45), (-20, 95)], {}),
    ([(-20.02, 45)], {}),
    ([(-20.02, 45), (-19.98, 45)], {"fuel_price": -1}),
    ([(-20.02, 45), (-19.98, 45)], {"metric": "scenic"}),
    ([(-20.02, 45), (-19.98, 45)], {"colour": "red"}),
])
def test_a_fault_has_the_words_of_http(roads, http, places, options):
    with pytest.raises(chemin.RequestError) as raised:
        roads.route(places, **options)
    assert {"code": raised.value.code, "message": str(raised.value)} == http("/route/v1/car", coordinates=places,
                                                                             **options)


def test_far_points_match_through_a_corridor_as_well_as_by_a_whole_search(roads):
    dice = np.random.default_rng(3)
    errors = {"ch": [], "dijkstra": []}
    for _ in range(60):
        driven = roads.route([(side, dice.uniform(44.992, 45.008)) for side in dice.permutation([-20.024, -19.976])])
        for name, found in errors.items():
            [matching] = roads.match([end.location for end in driven.waypoints], algorithm=name).matchings
            found.append(abs(matching.distance / driven.distance - 1))
    assert np.mean(errors["ch"]) <= np.mean(errors["dijkstra"])


def test_each_row_of_a_batch_has_its_own_time_in_python_and_on_the_command_line(roads, command, tmp_path):
    ends = [(-20.0254, 44.9997), (-19.9746, 45.0003)]
    own = chemin.Map(roads.path)
    nodes = own.route(ends, annotations="nodes").legs[0]["annotation"]["nodes"]
    jam = [(a, b, 5, datetime.date(2026, 3, 4), "2026-03-04") for a, b in zip(nodes, nodes[1:])]
    assert own.set_traffic(jam) > 0
    times = ["2026-03-04T08:00", datetime.datetime(2026, 3, 5, 8), None, "2026/03/04 09:00:00"]
    durations = own.batch([ends[0]] * 4, ends[1], depart_at=times).durations
    usual, jammed = own.route(ends).duration, own.route(ends, depart_at=times[0]).duration
    assert jammed > usual + 60
    assert durations == pytest.approx([jammed, usual, usual, jammed], abs=0.1)

    (tmp_path / "jam.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in jam))
    rows = "".join(f"{time or ''},{ends[0][0]},{ends[0][1]},{ends[1][0]},{ends[1][1]}\n" for time in [*times, "soon"])
    (tmp_path / "pairs.csv").write_text("Depart At,from_lon,from_lat,to_lon,to_lat\n" + rows)
    words = command.words("batch", tmp_path / "pairs.csv", traffic=tmp_path / "jam.csv")
    done = subprocess.run(words, capture_output=True, text=True)
    printed = list(csv.DictReader(done.stdout.splitlines()))
    assert [float(row["duration"]) for row in printed[:4]] == pytest.approx(durations, abs=0.1)
    assert printed[4]["status"] == "InvalidValue" and "line 6" in done.stderr

"""What only Python has: its kinds of input, threads, signals and pickles."""

import datetime
import os
import pickle
import re
import shutil
import signal
import threading
from pathlib import Path

import chemin
import geopandas
import numpy as np
import pandas
import pytest
from chemin._progress import reporting
from shapely.geometry import LineString, Point, box, shape

WEST, EAST = (-20.0254, 44.9997), (-19.9746, 45.0003)
FAR = (100.0, -40.0)


def test_places_come_in_many_forms_and_systems(roads, scatter):
    places = scatter(4)
    points = [Point(place) for place in places]
    frame = geopandas.GeoDataFrame(geometry=points, crs=4326, index=[7, 5, 3, 1])
    utm = frame.to_crs(32627)
    forms = [places.tolist(), map(tuple, places), np.asfortranarray(places), np.column_stack([places, places[:, 0]]),
             points, frame, utm, utm.geometry, utm.buffer(50), LineString(places), frame.__geo_interface__,
             geopandas.GeoSeries([LineString(places)], crs=4326).to_crs(3857),
             pandas.DataFrame({"Latitude": places[:, 1], "Longitude": places[:, 0]})]
    for form in forms:
        np.testing.assert_allclose(roads.places(form), places, atol=1e-7)
    np.testing.assert_allclose(roads.places(list(utm.geometry), crs=32627), places, atol=1e-7)
    np.testing.assert_array_equal(roads.table(utm).durations, roads.table(places).durations)
    np.testing.assert_array_equal(roads.table(places[::-1]).prices, roads.table(places).prices[::-1, ::-1])
    assert np.shares_memory(roads.places(places), places)
    for wrong in ([(1, 2, 3, 4)], np.zeros((2, 5)), [object()], ["Atlantis"], pandas.DataFrame({"a": [1]})):
        with pytest.raises(chemin.RequestError):
            roads.places(wrong)


def test_options_come_as_python_has_them(roads):
    viaduct = box(-20.005, 45.009, -19.995, 45.013)
    avoiding = roads.route([WEST, EAST], avoid=geopandas.GeoSeries([viaduct], crs=4326).to_crs(3857))
    assert avoiding == roads.route([WEST, EAST], avoid=viaduct) == roads.route([WEST, EAST], exclude={"toll"})
    assert shape(roads.route([WEST, EAST])).intersects(viaduct) and not shape(avoiding).intersects(viaduct)
    dear = geopandas.GeoDataFrame({"factor": [50]}, geometry=[viaduct], crs=4326)
    assert roads.route([WEST, EAST], areas=dear, factors={"service": 2}, radiuses=np.inf).distance == avoiding.distance
    eight = datetime.datetime(2026, 3, 4, 8, tzinfo=datetime.timezone.utc)
    assert roads.route([WEST, EAST], depart_at=eight).departure == eight
    areas = roads.isochrone(WEST, [datetime.timedelta(minutes=1), np.float32(120)])
    assert [area.limit for area in areas] == [60, 120] and shape(areas[1]).contains(shape(areas[0]))
    assert "fuel_price: Per litre" in chemin.Map.route.__doc__


def test_no_route_is_none_or_nan(roads):
    cut = {"exclude": "toll,ferry", "weight": 30, "avoid": box(-20.002, 44.9, -19.998, 45.1)}
    assert roads.route([WEST, EAST], **cut) is None
    assert np.isnan(roads.table([WEST], [EAST], **cut).durations).all()
    assert roads.table([WEST], [EAST, WEST], nearest=5, **cut).indexes.tolist() == [[1, -1]]
    assert roads.batch(WEST, [EAST, WEST], **cut).statuses.tolist() == ["NoRoute", "Ok"]
    assert roads.table([], [WEST]).durations.shape == (0, 1) and roads.batch([], []).distances.shape == (0,)
    assert roads.table([WEST], annotations="distance").durations.size == 0


def test_a_bad_place_does_not_stop_the_others(roads):
    places = [WEST, None, FAR, EAST]
    with pytest.warns(chemin.PlaceWarning, match="source 1, source 2"):
        durations = roads.table(places).durations
    np.testing.assert_array_equal(durations[::3, ::3], roads.table([WEST, EAST]).durations)
    assert np.isnan(durations).sum() == 12
    with pytest.warns(chemin.PlaceWarning, match="pair 1, pair 2"):
        assert roads.batch(places, EAST).statuses.tolist() == ["Ok", "InvalidValue", "NoSegment", "Ok"]
    with pytest.raises(chemin.RequestError, match="matching segment"):
        roads.table([WEST, FAR], errors="raise")
    with pytest.raises(chemin.RequestError, match="if swapped"):
        roads.table([WEST[::-1]], [EAST])
    with pytest.raises(chemin.RequestError, match="2 origins, but 3"):
        roads.batch([WEST] * 2, [EAST] * 3)


@pytest.mark.parametrize("service", ["table", "batch"])
def test_a_long_call_lets_threads_run_and_stops_at_ctrl_c(roads, scatter, service):
    """Uninterrupted, the call would take minutes. The signal comes from a thread, which needs the GIL to send it."""
    places = scatter(300_000)
    arguments = {"table": {"nearest": 1}, "batch": {"destinations": places[::-1], "algorithm": "dijkstra"}}[service]
    reports, is_under_way = [], threading.Event()

    def note(stage, fraction):
        reports.append(fraction)
        is_under_way.set()

    interrupter = threading.Thread(target=lambda: is_under_way.wait() and os.kill(os.getpid(), signal.SIGINT),
                                   daemon=True)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        getattr(roads, service)(places, progress=note, profile="foot", **arguments)
    assert 0 <= reports[0] <= reports[-1] < 1
    assert roads.route([WEST, EAST]).duration > 0


@pytest.mark.parametrize("progress, shown", [(True, r"\rtable +\[#{15} {15}\]  50%\r +\r"), (None, "")])
def test_a_bar_is_drawn_and_erased_if_asked_for(capsys, progress, shown):
    with reporting(progress) as report:
        report("table", 0.5)
    assert re.fullmatch(shown, capsys.readouterr().err)


def test_traffic_and_prices(roads, tmp_path):
    own = chemin.Map(roads.path)
    usual = own.route([WEST, EAST], annotations="nodes")
    nodes = usual.legs[0]["annotation"]["nodes"]
    jam = nodes[len(nodes) // 2:][:2]
    assert own.set_traffic([(*jam, 1), (0, 0, 5)]) == 1
    slowed = own.route([WEST, EAST]).duration
    assert slowed > usual.duration
    own.patch_traffic([(*jam, None)])
    assert own.route([WEST, EAST]).duration == usual.duration
    (tmp_path / "jam.csv").write_text(f"{jam[0]};{jam[1]};1\n")
    own.set_traffic(tmp_path / "jam.csv")
    own.set_prices(fuel_price=9)
    own.reload()
    assert own.route([WEST, EAST]).duration == slowed
    assert own.info()["profiles"][0]["fuel_price"] == 9
    with pytest.raises(pickle.PicklingError, match="traffic"):
        pickle.dumps(own)


def test_a_map_pickles_as_its_path(roads):
    pickled = pickle.dumps(roads)
    assert len(pickled) < 500
    assert pickle.loads(pickled).route([WEST, EAST]) == roads.route([WEST, EAST])
    assert pickle.loads(pickle.dumps(chemin.RequestError("why", "NoSegment"))).code == "NoSegment"


def test_building(demo_town, tmp_path):
    built = chemin.build([demo_town], tmp_path / "map", profile=["van"], metric="shortest", set={"fuel_price": 3},
                         data_version="today", hub_labels=True)
    profile = built.info()["profiles"][0]
    assert (built.profiles, profile["fuel_price"], profile["data_version"]) == (["van"], 3, "today")
    assert [metric["name"] for metric in profile["metrics"] if metric.get("hub")] == ["shortest"]
    assert len(built.tile(12, 1820, 1473)) > 100
    chemin.upgrade(built.path, tmp_path / "copy")
    assert chemin.Map(tmp_path / "copy").search("wendford")[0].kind == "town"
    with pytest.raises(chemin.Error, match="No such file"):
        chemin.build(tmp_path / "missing.osm", built.path)
    with pytest.raises(chemin.Error, match="not a Chemin map"):
        chemin.Map(demo_town)


def test_the_code_of_the_manual_runs_on_the_demo_town(demo_town, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    first, *others = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(first.splitlines()) < 30
    shutil.copy(demo_town, tmp_path / "malta.osm.pbf")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    exec(first, names)
    assert (tmp_path / "hospitals.png").read_bytes().startswith(b"\x89PNG")
    assert len(names["hospitals"]) == 2 and np.nanmin(names["minutes"]) < 0.5 < 2 < np.nanmax(names["minutes"]) < 15
    for code in others:
        exec(code, names)

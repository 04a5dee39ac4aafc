"""The command line as a process: pipes, terminals, and files that a GIS opens."""

import contextlib
import os
import pty
import subprocess

import geopandas
import pytest

PAIRS = "from_lon,from_lat,to_lon,to_lat\n"
PAIR = "-20.02,45,-19.98,45.001\n"
MIXED = "name,lon,lat\nWest,-20.02,45\nSwapped,45,-20.01\nTypo,x,45\nBuoy,-20.2,45\n=East,-19.98,45.001\n"


def gpx(*segments):
    spelled = ("".join(f'<trkpt lon="{lon}" lat="{lat}"/>' for lon, lat in points) for points in segments)
    return f"<gpx><trk><name>Ride</name><trkseg>{'</trkseg><trkseg>'.join(spelled)}</trkseg></trk></gpx>"


def test_a_batch_answers_before_its_input_ends(command):
    with subprocess.Popen(["sh", "-c", 'echo "$0"; exec yes -- "$1"', PAIRS, PAIR.strip()],
                          stdout=subprocess.PIPE) as endless:
        with subprocess.Popen(command.words("batch", "-"), stdin=endless.stdout, stdout=subprocess.PIPE) as batch:
            lines = [batch.stdout.readline() for _ in range(3)]
    assert b",Ok," in lines[1] and lines[1] == lines[2]


def test_a_batch_shows_progress_only_on_a_terminal(command, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS + PAIR * 5000)
    assert command("batch", tmp_path / "pairs.csv").stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run(command.words("batch", tmp_path / "pairs.csv"), stdout=subprocess.DEVNULL, stderr=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert b"5000 rows" in shown and b"100%" in shown


def test_a_batch_never_repeats_a_column(command):
    once = command("batch", "-", text=PAIRS + PAIR).stdout
    header, row = command("batch", "-", text=once).stdout.splitlines()
    assert header.endswith("price,status_2,weight_2,distance_2,duration_2,price_2")
    assert row.split(",")[4:9] == row.split(",")[9:]


@pytest.mark.parametrize("arguments", [["nearest"], ["trip", "--format=csv"], ["table", "--nearest=1"],
                                       ["isochrone", "--limits=60", "--format=csv"]])
def test_a_bad_row_gets_its_own_status_and_is_named(command, arguments):
    rows = command.rows(arguments[0], "-", *arguments[1:], text=MIXED)
    assert {row.get("id", row.get("from")): row["status"] for row in rows} == {
        "West": "Ok", "Swapped": "NoSegment", "Typo": "InvalidValue", "Buoy": "Ok", "'=East": "Ok"}
    assert command(arguments[0], "-", *arguments[1:], text=MIXED).stderr.splitlines() == [
        "-, line 3: 'Swapped': 45,-20.01 lies outside the map, but would lie inside if longitude and latitude were "
        "swapped",
        "-, line 4: 'Typo': lon is 'x', not a number",
        "-, line 5: 'Buoy': -20.2,45 lies outside the map; the nearest road is taken"]


def test_a_batch_names_a_place_outside_the_map(command):
    done = command("batch", "-", text="id," + PAIRS + "trip 7,-20.02,45,45,-19.98\n")
    assert "'trip 7': 45,-19.98 lies outside the map, but would" in done.stderr and ",NoSegment," in done.stdout


def test_a_trip_does_not_move_its_start(command):
    assert "cannot do without '1'" in command("trip", "-", text="lon,lat\n9,9\n-20,45\n-20.01,45\n", source="first",
                                              status=1).stderr


def test_each_segment_of_each_file_is_matched(roads, command, scatter, tmp_path):
    routes = [roads.route(scatter(2)) for _ in range(2)]
    lines = [route.__geo_interface__["coordinates"] for route in routes]
    (tmp_path / "ride.gpx").write_text(gpx(lines[0], lines[1][:1], [(9, 9), (9, 9.001)], lines[1]))
    (tmp_path / "cut.gpx").write_text(gpx(lines[0])[:-20])
    rows = command.rows("match", tmp_path / "cut.gpx", tmp_path / "ride.gpx", format="csv")
    assert [(row["segment"], row["status"]) for row in rows] == [
        ("1", "InvalidValue"), ("1", "Ok"), ("2", "NoMatch"), ("3", "NoMatch"), ("4", "Ok")]
    assert [float(rows[i]["distance"]) for i in (1, 4)] == pytest.approx([route.distance for route in routes], abs=5)


@pytest.mark.parametrize("arguments, kind", [(["nearest"], "Point"), (["trip"], "LineString"),
                                             (["isochrone", "--limits=60"], "Polygon")])
def test_gdal_reads_both_formats_alike(command, tmp_path, arguments, kind):
    """QGIS opens files through GDAL."""
    frames = []
    for name in ("out.geojson", "out.csv"):
        command(arguments[0], "-", *arguments[1:], "-o", tmp_path / name, text=MIXED)
        frame = geopandas.read_file(tmp_path / name, X_POSSIBLE_NAMES="lon", Y_POSSIBLE_NAMES="lat")
        frames.append(frame[frame.status == "Ok"].geometry)
    assert len(frames[0]) >= 3 and all(own.endswith(kind) for own in frames[0].geom_type)
    assert frames[0].bounds.to_numpy() == pytest.approx(frames[1].bounds.to_numpy(), abs=1e-6)


def test_a_result_does_not_overwrite_an_input(command, save, scatter):
    places = save(scatter(2))
    before = places.read_text()
    assert "overwrite" in command("nearest", places, "-o", places, status=1).stderr
    assert places.read_text() == before

"""What NumPy, pandas and GeoPandas hand over, and the files that Python writes."""

import datetime
import json
from pathlib import Path

import chemin
import geopandas
import numpy as np
import pandas as pd
import pytest
from shapely.geometry import MultiPolygon, box

DATA = Path(__file__).parents[2] / "data"
MINUTES = np.array([1, 2], "timedelta64[m]")


@pytest.mark.parametrize("limits", [
    MINUTES, MINUTES.astype("timedelta64[ns]"), list(MINUTES.astype("timedelta64[ns]")), pd.Series(MINUTES),
    pd.to_timedelta(MINUTES), [datetime.timedelta(minutes=1), pd.Timedelta("2min")]])
def test_spans_of_time_count_in_seconds(roads, limits):
    assert [area.limit for area in roads.isochrone((-20.02, 45), limits)] == [60, 120]


def test_an_array_of_geometries_is_a_series_of_them(roads, scatter):
    places = scatter(3)
    points = geopandas.points_from_xy(*places.T, crs=4326)
    assert np.array_equal(roads.places(points), places)
    assert np.allclose(roads.places(points.to_crs(3857)), places)
    avoided = geopandas.GeoSeries([box(-20.01, 44.999, -20.005, 45.001)], crs=4326)
    assert roads.route(places, avoid=avoided.values).distance == roads.route(places, avoid=avoided).distance


@pytest.mark.parametrize("order", [1, -1])
def test_a_district_stands_for_its_mainland_in_every_front(roads, command, tmp_path, order):
    mainland = box(-20.03, 44.99, -20.01, 45.01)
    district = MultiPolygon([box(-19.98, 45, -19.979, 45.001), mainland][::order])
    assert np.allclose(roads.places(district), [(-20.02, 45)])
    assert np.allclose(roads.places(geopandas.GeoSeries([district, mainland])), [(-20.02, 45)] * 2)
    (tmp_path / "district.geojson").write_text(json.dumps(district.__geo_interface__))
    [row] = command.rows("nearest", tmp_path / "district.geojson")
    assert (float(row["lon"]), float(row["lat"])) == pytest.approx(roads.nearest((-20.02, 45))[0].location)


def test_a_picture_overwrites_no_map_and_no_input(roads, tmp_path):
    grid = tmp_path / "grid"
    grid.write_bytes((DATA / "demo-warehouse.map").read_bytes())
    for path, cause in ((roads.path, "a map"), (grid, "its own input"), (tmp_path / "plan.pdf", "not a .pdf")):
        with pytest.raises(chemin.Error, match=cause):
            chemin.agents(grid, DATA / "demo-warehouse.scen", count=2, iterations=1, svg=path)

"""GeoTIFFs as GDAL writes them, and archives of tiles."""

import subprocess
import zipfile

import chemin
import numpy as np
import pyproj
import pytest


def road_at(folder, lon, lat):
    """A street of about 100 m from west to east."""
    nodes = "".join(f'<node id="{i + 1}" lon="{lon + i * 0.001}" lat="{lat}"/>' for i in range(2))
    way = '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>'
    (folder / "road.osm").write_text(f'<osm version="0.6">{nodes}{way}</osm>')
    return folder / "road.osm"


def height_at(folder, raster, lon, lat):
    roads = chemin.build(road_at(folder, lon, lat), folder / "map", elevation=raster)
    route = roads.route([(lon, lat), (lon + 0.001, lat)], annotations="elevation")
    return route.legs[0]["annotation"]["elevation"][0]


def geotiff(folder, system, middle, cell, values, *flags):
    """Its middle cell lies at `middle`, in the system's own units."""
    side = len(values)
    head = (f"ncols {side}\nnrows {side}\nxllcorner {middle[0] - side * cell / 2}\n"
            f"yllcorner {middle[1] - side * cell / 2}\ncellsize {cell}")
    np.savetxt(folder / "grid.asc", values, "%.2f", header=head, comments="")
    subprocess.run(["gdal_translate", "-q", "-a_srs", system, *flags, folder / "grid.asc", folder / "dem.tif"],
                   check=True)
    return folder / "dem.tif"


@pytest.mark.parametrize("system, lon, lat", [
    (3857, 8.5, 47.4), (2056, 7.44, 46.95), (21781, 7.44, 46.95), (27700, -0.12, 51.5), (28992, 5.39, 52.16),
    (31370, 4.35, 50.85), (31467, 9.2, 48.8), (5514, 14.4, 50.1), (32632, 9.2, 45.5), (2263, -73.98, 40.75)])
def test_a_projected_raster_lies_where_it_says(tmp_path, system, lon, lat):
    middle = pyproj.Transformer.from_crs(4326, system, always_xy=True).transform(lon, lat)
    steps = np.arange(-50, 51)
    for ramp in (np.tile(steps, (101, 1)), np.tile(steps, (101, 1)).T):
        raster = geotiff(tmp_path, f"EPSG:{system}", middle, 10, 500 + ramp)
        assert height_at(tmp_path, raster, lon, lat) == pytest.approx(500, abs=0.5)


@pytest.mark.parametrize("system, flags, metres", [
    ("EPSG:4326", [], 1000), ("EPSG:4326", ["-a_scale", "0.1", "-a_offset", "-20"], 80),
    ("EPSG:4326+6360", [], 304.8), ("EPSG:4326+8228", [], 304.8), ("EPSG:4326", ["-a_nodata", "1000"], None)])
def test_values_become_metres(tmp_path, system, flags, metres):
    raster = geotiff(tmp_path, system, (8, 48), 0.001, np.full((11, 11), 1000), *flags)
    assert height_at(tmp_path, raster, 8, 48) == (metres and pytest.approx(metres, abs=0.1))


def test_a_band_names_its_unit(tmp_path):
    raster = geotiff(tmp_path, "EPSG:4326", (8, 48), 0.001, np.full((11, 11), 1000))

    def with_unit(unit):
        band = f'<PAMRasterBand band="1"><UnitType>{unit}</UnitType></PAMRasterBand>'
        (tmp_path / "dem.tif.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
        return height_at(tmp_path, raster, 8, 48)

    assert [with_unit(unit) for unit in ("ft", "US survey foot", "cm")] == [304.8, 304.8, 10]
    with pytest.raises(chemin.Error, match="'kelvin'"):
        with_unit("kelvin")


def test_all_rasters_of_an_archive_are_read_also_in_a_folder(tmp_path):
    (tmp_path / "heights").mkdir()
    with zipfile.ZipFile(tmp_path / "heights/region.zip", "w") as archive:
        for east in (7, 8):
            archive.writestr(f"tiles/N48E00{east}.hgt", np.full(121 * 121, 100 * east, ">i2").tobytes())
        archive.writestr("__MACOSX/tiles/._N48E007.hgt", "a twin")
        archive.write(geotiff(tmp_path, "EPSG:4326", (9.5, 48.5), 0.001, np.full((11, 11), 900)), "dem.tif")
    assert [height_at(tmp_path, tmp_path / "heights", east + 0.5, 48.5) for east in (7, 8, 9)] == [700, 800, 900]

"""Addresses in files and tables, through the command line and Python."""

import chemin
import pandas
import pytest

HOUSE = "12 Gorse Street, Wendford"


@pytest.fixture(scope="module")
def house(roads):
    return roads.search(HOUSE)[0]


@pytest.mark.parametrize("text", [
    f'id,address\n007,"{HOUSE}"\n',
    "id;Street;House number;City\n007;Gorse St;12;Wendford\n",
    "Customers\n\nid\tAddress line 1\tTown\n007\t12 gorse street\tWENDFORD\n",
])
def test_a_row_with_an_address_gets_its_place(command, roads, house, tmp_path, text):
    (tmp_path / "rows.csv").write_text(text)
    [row] = command.rows("geocode", tmp_path / "rows.csv")
    assert (row["id"], row["status"], row["housenumber"]) == ("007", "Ok", "12")
    assert (float(row["lon"]), float(row["lat"])) == house.location
    [same] = roads.geocode(tmp_path / "rows.csv")
    assert (same["id"], same["lon"], same["label"]) == ("007", house.location[0], row["label"])
    assert command.rows("nearest", tmp_path / "rows.csv")[0]["name"] == "Gorse Street"


def test_a_row_with_a_place_gets_its_address(command, roads, house, save):
    assert command.rows("geocode", save([house.location]))[0]["label"] == house.label
    assert roads.geocode([house.location])[0]["label"] == house.label
    assert roads.reverse(house.location)[0].housenumber == "12"


def test_a_guess_gets_no_place_and_fails_no_other_row(roads, house):
    frame = pandas.DataFrame({"address": [HOUSE, "12 Upper Gorse Street", None, "Zimtav"], "kg": [1, 2, 3, 4]},
                             index=list("wxyz"))
    found = roads.geocode(frame)
    assert found["status"].tolist() == ["Ok", "Guess", "InvalidValue", "NoMatch"]
    assert found["lon"].notna().tolist() == [True, False, False, False]
    assert found[["address", "kg"]].equals(frame)
    with pytest.warns(chemin.PlaceWarning):
        durations = roads.table(frame, [house.location]).durations
    assert pandas.notna(durations[:, 0]).tolist() == [True, False, False, False]


def test_a_route_refuses_a_guess_and_lists_the_candidates(command, roads):
    assert "12 Gorse Street" in command("route", "12 Upper Gorse Street", HOUSE, status=1).stderr.replace(
        "Gorse Street 12", "12 Gorse Street")
    with pytest.raises(chemin.RequestError, match="No place is a sure match.*Gorse Street"):
        roads.route(["12 Upper Gorse Street", HOUSE])


def test_pairs_and_stops_may_be_addresses(command, roads, tmp_path):
    (tmp_path / "pairs.csv").write_text(f"from_address;to_address\n{HOUSE};Wendford Infirmary\n")
    expected = roads.route([HOUSE, "Wendford Infirmary"]).duration
    assert float(command.rows("batch", tmp_path / "pairs.csv")[0]["duration"]) == pytest.approx(expected, abs=0.1)

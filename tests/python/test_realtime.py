"""docs/realtime.md, on a line with a few runs."""

import math
import random
import time

import chemin
import pytest
from conftest import Command
from gtfs_realtime import message, text
from plain_transit import stamp
from small_feeds import arrivals, at, build, far_apart, feed, journeys, rides, stop, told, trip

NOW = stamp(at("07:50"))
EARLY = {"trip_id": "early", "start_date": "20260304"}
PLANNED = ["08:00", "08:10/08:11", "08:20", "08:30"]
IN_TOWN = {"a": (-20.0254, 44.99971), "d": (-19.974601, 45.00029)}


def timetable():
    stops = far_apart("abcdxy") + [stop("station", 0, location_type=1), stop("one", 0, parent_station="station"),
                                   stop("two", 0, 20, parent_station="station")]
    for row in stops:
        row.update(zip(("stop_lon", "stop_lat"), IN_TOWN.get(row["stop_id"], ())))
    return feed(stops, [
        trip("early", "a 08:00, b 08:10/08:11, c 08:20, d 08:30", route_id="L", direction_id=0, block_id="B"),
        trip("late", "a 09:00, b 09:10/09:11, c 09:20, d 09:30", route_id="L", direction_id=0),
        trip("back", "d 08:00, a 08:30", route_id="L", direction_id=1),
        trip("sequel", "d 08:35, y 08:45", block_id="B"),
        trip("link", "c 08:22, one 08:40", wheelchair_accessible=2),
        trip("shuttle", "x 06:00, y 06:05")], routes={"link": {"route_type": 2}},
        frequencies=[{"trip_id": "shuttle", "start_time": "08:00:00", "end_time": "09:00:00", "headway_secs": 1200}])


@pytest.fixture
def line(tmp_path):
    return build(tmp_path, timetable())


def send(roads, *updates, alerts=(), **options):
    counts = roads.set_realtime(message(NOW, updates, alerts), max_age=math.inf, **options)
    return counts["trips"], counts["alerts"], counts["unknown"]


def call(sequence, **events):
    """An event is a delay in seconds, or a time of day."""
    known = {name: {"delay": value} if isinstance(value, int) else {"time": stamp(at(value))}
             for name, value in events.items() if name in ("arrival", "departure") and not isinstance(value, dict)}
    return ({"stop_sequence": sequence} if sequence else {}) | events | known


def update(*calls, trip=EARLY, **more):
    return {"trip": trip, "stop_time_update": list(calls)} | more


def late_by(seconds, trip=EARLY):
    return update(call(1, arrival=seconds, departure=seconds), trip=trip)


def first_ride(roads, start="a", goal="d", *arguments, **options):
    return rides(journeys(roads, start, goal, *arguments, **options)[0])[0]


def times(roads):
    return ["/".join(dict.fromkeys(told(one[key]) for key in ("arrival", "departure")))
            for one in first_ride(roads)["stops"]]


@pytest.mark.parametrize("given, expected", [
    (update(call(2, arrival=120)), ["08:00", "08:12/08:13", "08:22", "08:32"]),
    (update(call(2, arrival="08:12")), ["08:00", "08:12/08:13", "08:22", "08:32"]),
    (update(call(2, arrival=-120)), ["08:00", "08:08/08:09", "08:18", "08:28"]),
    (update(call(2, arrival=60, departure="08:16")), ["08:00", "08:11/08:16", "08:25", "08:35"]),
    (update(call(3, arrival={"delay": 600, "time": stamp(at("08:21"))})), [*PLANNED[:2], "08:21", "08:31"]),
    (update(call(2, arrival=300), call(4, arrival=60)), ["08:00", "08:15/08:16", "08:25", "08:31"]),
    (update(call(2, arrival=300), call(3, schedule_relationship="NO_DATA")), ["08:00", "08:15/08:16", *PLANNED[2:]]),
    (update(delay=180), ["08:03", "08:13/08:14", "08:23", "08:33"]),
    (update(call(3, arrival=60), delay=180), ["08:03", "08:13/08:14", "08:21", "08:31"]),
    # Times never run backward.
    (update(call(2, arrival=900), call(3, arrival=0)), ["08:00", "08:25", "08:25", "08:30"]),
    # A stop's id finds the call, also where the sequence is that of another timetable.
    (update(call(None, stop_id="c", arrival=60)), [*PLANNED[:2], "08:21", "08:31"]),
    (update(call(2, stop_id="c", arrival=60)), [*PLANNED[:2], "08:21", "08:31"]),
])
def test_the_times_of_a_run(line, given, expected):
    assert times(line) == PLANNED
    assert send(line, given) == (1, 0, 0)
    assert times(line) == expected


def test_the_sequence_tells_two_calls_at_one_stop_apart(tmp_path):
    roads = build(tmp_path, feed(far_apart("abcd"), [trip("early", "a 08:00, b 08:10, c 08:20, b 08:30, d 08:40")]))
    send(roads, update(call(4, stop_id="b", arrival=60)))
    assert times(roads) == ["08:00", "08:10", "08:20", "08:31", "08:41"]


def test_a_leg_shows_what_was_planned(line):
    send(line, late_by(120))
    ride = first_ride(line)
    assert ride["realtime"] is True
    assert [told(ride[key]) for key in ("departure", "arrival", "planned_departure", "planned_arrival")] == [
        "08:02", "08:32", "08:00", "08:30"]
    assert [told(ride["stops"][1][key]) for key in ("planned_arrival", "planned_departure")] == ["08:10", "08:11"]
    for other in (first_ride(line, "a", "d", "08:30"), first_ride(line, date="2026-03-05")):
        assert not other.get("realtime") and "planned_departure" not in other


@pytest.mark.parametrize("given", [
    late_by(120, {"route_id": "L", "direction_id": 0, "start_time": "08:00:00", "start_date": "20260304"}),
    late_by(120, {"trip_id": "early"}),
])
def test_the_run_is_found(line, given):
    assert send(line, given) == (1, 0, 0)
    assert arrivals(line, "a", "d") == [(0, "08:32")]
    assert arrivals(line, "a", "d", date="2026-03-05") == arrivals(line, "d", "a") == [(0, "08:30")]


def test_without_a_date_the_times_come_before_the_timestamp(line):
    send(line, update(call(4, arrival={"time": stamp(at("08:33", "2026-03-05"))}), trip={"trip_id": "early"}))
    assert [arrivals(line, "a", "d", date=date) for date in ("2026-03-04", "2026-03-05")] == [
        [(0, "08:30")], [(0, "08:33")]]


def test_an_update_replaces_the_nearest_run_of_a_headway(line):
    shuttle = {"trip_id": "shuttle", "start_date": "20260304"}
    assert send(line, late_by(60, shuttle)) == (0, 0, 1)
    assert send(line, update(call(1, arrival="08:23", departure="08:23"), trip=shuttle | {"start_time": "08:23:00"})
                ) == (1, 0, 0)
    assert [arrivals(line, "x", "y", start) for start in ("07:55", "08:01", "08:24")] == [
        [(0, "08:05")], [(0, "08:28")], [(0, "08:45")]]


def test_updates_that_fit_nothing_are_counted(line):
    assert send(line, late_by(60), late_by(60, {"trip_id": "ghost"}),
                late_by(60, {"route_id": "L", "direction_id": 0, "start_time": "03:33:00"})) == (1, 0, 2)


def test_a_delay_breaks_a_change_and_lets_a_latecomer_board(line):
    assert arrivals(line, "a", "station") == [(1, "08:40")]
    send(line, late_by(121))
    assert arrivals(line, "a", "station") == []
    assert arrivals(line, "a", "d", "08:02") == [(0, "08:32:01")]
    assert line.journeys(stops=["a", "d"], arrive_by=at("08:32"), max_duration=3600) == []


def test_a_run_that_is_overtaken_is_not_taken(line):
    send(line, update(call(3, arrival=5400)))
    assert [arrivals(line, "a", goal) for goal in "bd"] == [[(0, "08:10")], [(0, "09:30")]]


def test_nobody_gets_on_or_off_at_a_skipped_stop(line):
    send(line, update(call(1, arrival=60, departure=60), call(2, schedule_relationship="SKIPPED")))
    assert [arrivals(line, *ends) for ends in ("ab", "bd", "ad")] == [[(0, "09:10")], [(0, "09:30")], [(0, "08:31")]]
    assert [bool(one.get("skipped")) for one in first_ride(line)["stops"]] == [False, True, False, False]


@pytest.mark.parametrize("relation", ["CANCELED", "DELETED"])
def test_a_cancelled_run_is_gone(line, relation):
    assert arrivals(line, "a", "y") == [(0, "08:45")]
    send(line, *(update(trip=EARLY | {"trip_id": name, "schedule_relationship": relation})
                 for name in ("back", "sequel")))
    assert arrivals(line, "d", "a") == arrivals(line, "a", "y") == []
    assert arrivals(line, "d", "a", date="2026-03-05") == [(0, "08:30")]


@pytest.mark.parametrize("relation, name, to_b", [
    ("NEW", "extra", "08:10"), ("ADDED", "extra", "08:10"), ("REPLACEMENT", "early", "09:10")])
def test_a_run_with_its_own_stops(line, relation, name, to_b):
    calls = [call(None, stop_id=stop_id, arrival=when, departure=when)
             for stop_id, when in (("a", "08:04"), ("x", "08:09"), ("d", "08:15"))]
    run = EARLY | {"trip_id": name, "route_id": "L", "schedule_relationship": relation}
    assert send(line, update(*calls, trip=run)) == (1, 0, 0)
    assert times(line) == ["08:04", "08:09", "08:15"]
    assert [first_ride(line)[key] for key in ("trip_id", "line", "realtime")] == [name, "L", True]
    assert arrivals(line, "a", "b") == [(0, to_b)]
    assert arrivals(line, "a", "x", exclude_lines=["L"]) == []


def test_a_duplicated_trip_runs_twice(line):
    copy = {"trip_id": "copy", "start_date": "20260304", "start_time": "08:20:00"}
    send(line, update(call(4, arrival=60), trip=EARLY | {"schedule_relationship": "DUPLICATED"}, trip_properties=copy))
    assert [arrivals(line, "a", "d", start) for start in ("07:55", "08:01")] == [[(0, "08:30")], [(0, "08:51")]]
    assert first_ride(line, "a", "d", "08:01")["trip_id"] == "copy"


def test_another_platform(line):
    send(line, update(call(2, arrival=0, stop_time_properties={"assigned_stop_id": "two"}),
                      trip=EARLY | {"trip_id": "link"}))
    assert first_ride(line, "c", "station")["to"]["id"] == "two"
    assert arrivals(line, "c", "one", max_walk=0) == []


def test_other_rules_for_getting_on_and_off(line):
    send(line, update(call(2, arrival=0, stop_time_properties={"pickup_type": 1}),
                      call(3, arrival=0, stop_time_properties={"drop_off_type": 1})))
    assert [arrivals(line, *ends)[0][1] for ends in ("ab", "bd", "ac", "cd")] == ["08:10", "09:30", "09:20", "08:30"]


def test_another_vehicle_may_or_may_not_take_a_wheelchair(line):
    def reached():
        return [arrivals(line, *ends, wheelchair=True) for ends in (("a", "d"), ("c", "station"))]

    assert reached() == [[(0, "08:30")], []]
    send(line, late_by(0) | {"vehicle": {"wheelchair_accessible": "WHEELCHAIR_INACCESSIBLE"}},
         late_by(0, EARLY | {"trip_id": "link"}) | {"vehicle": {"wheelchair_accessible": "WHEELCHAIR_ACCESSIBLE"}})
    assert reached() == [[(0, "09:30")], [(0, "08:40")]]


def test_tables_and_isochrones_obey(line):
    asked = {"transit": True, "depart_at": at("07:55"), "max_walk": 200}

    def reach():
        [area] = line.isochrone([IN_TOWN["a"]], [2400], **asked)
        return line.table([IN_TOWN["a"]], [IN_TOWN["d"]], **asked).durations[0, 0], area.geometry

    seconds, area = reach()
    send(line, late_by(600))
    assert reach()[0] == seconds + 600 and reach()[1] != area


def alert(*entities, **more):
    return {"informed_entity": list(entities), "header_text": text(en="Works")} | more


def period(start, end):
    return {"active_period": {"start": stamp(at(start)), "end": stamp(at(end))}}


@pytest.mark.parametrize("given, is_shown", [
    (alert({"agency_id": "A"}), True),
    (alert({"route_type": 2}), True),
    (alert({"route_type": 3}), False),
    (alert({"route_id": "link"}), True),
    (alert({"route_id": "L"}), False),
    (alert({"trip": {"trip_id": "link"}}), True),
    (alert({"trip": {"trip_id": "late"}}), False),
    (alert({"stop_id": "c"}), True),
    (alert({"stop_id": "station"}), True),
    (alert({"stop_id": "x"}), False),
    # All fields of one entity must fit, but any entity may.
    (alert({"route_id": "L", "stop_id": "c"}), False),
    (alert({"route_id": "L"}, {"stop_id": "c"}, {"stop_id": "one"}), True),
    (alert({"route_id": "link"}, **period("08:30", "08:35")), True),
    (alert({"route_id": "link"}, **period("07:00", "08:15")), False),
    (alert({"route_id": "link"}, **period("08:45", "09:00")), False),
])
def test_a_leg_has_the_alerts_that_concern_it(line, given, is_shown):
    assert send(line, alerts=[given]) == (0, 1, 0)
    assert [one["header"] for one in first_ride(line, "c", "station").get("alerts", [])] == ["Works"] * is_shown


def test_an_alert_informs_in_the_language_asked_for_and_closes_nothing(line):
    send(line, alerts=[alert({"route_id": "L"}, header_text=text(en="Strike", pt="Greve"), cause="STRIKE",
                             description_text=text(en="All day"), url=text(en="https://example.org"),
                             effect="NO_SERVICE", severity_level="WARNING")])
    assert arrivals(line, "a", "d") == [(0, "08:30")]
    [shown] = first_ride(line, language="pt")["alerts"]
    assert [shown[key] for key in ("header", "description", "url")] == ["Greve", "All day", "https://example.org"]
    assert [shown[key].upper() for key in ("cause", "effect", "severity")] == ["STRIKE", "NO_SERVICE", "WARNING"]
    assert first_ride(line)["alerts"][0]["header"] == "Strike"


def state(roads):
    ride = first_ride(roads)
    return told(ride["arrival"]), len(ride.get("alerts", []))


def test_updates_and_alerts_replace_only_their_own_kind(line):
    works = alert({"route_id": "L"})
    send(line, late_by(60))
    send(line, alerts=[works, works | {"header_text": text(en="More works")}])
    assert state(line) == ("08:31", 2)
    send(line, alerts=[works])
    send(line, late_by(60, EARLY | {"trip_id": "late"}))
    assert state(line) == ("08:30", 1)
    send(line, late_by(120))
    send(line)
    assert state(line) == ("08:32", 1)
    line.set_realtime(None)
    assert state(line) == ("08:30", 0)


def test_a_message_older_than_the_one_in_force_is_refused(line):
    now = int(time.time())
    line.set_realtime(message(now, [late_by(120)]))
    with pytest.raises(chemin.RequestError, match="later timestamp"):
        line.set_realtime(message(now - 60, [late_by(900)]))
    with pytest.raises(chemin.RequestError, match="not in seconds"):
        line.set_realtime(message(1000 * now, [late_by(900)]))
    assert state(line) == ("08:32", 0)


def test_a_cancellation_without_a_date_is_of_the_run_to_come(line):
    cancelled = update(trip={"trip_id": "early", "schedule_relationship": "CANCELED"})
    line.set_realtime(message(stamp(at("08:00")) - 13 * 3600, [cancelled]), max_age=math.inf)
    assert first_ride(line)["trip_id"] == "late"


def test_a_message_goes_to_the_feed_that_is_named_or_knows_it(tmp_path):
    first = feed(far_apart("pq"), [trip("early", "p 08:00, q 08:30")])
    roads = build(tmp_path, first, timetable())
    send(roads, late_by(60), late_by(60, EARLY | {"trip_id": "late"}))
    assert [arrivals(roads, *ends, max_walk=0) for ends in ("pq", "ad")] == [[(0, "08:30")], [(0, "08:31")]]
    send(roads, late_by(120), feed="feed0")
    assert [arrivals(roads, *ends, max_walk=0) for ends in ("pq", "ad")] == [[(0, "08:32")], [(0, "08:31")]]
    with pytest.raises(chemin.RequestError, match="nameless"):
        send(roads, late_by(60), feed="nameless")


def test_a_message_lapses(line):
    with pytest.raises(chemin.RequestError):
        line.set_realtime(message(int(time.time()) - 700, [late_by(60)]))
    assert state(line) == ("08:30", 0)
    line.set_realtime(message(int(time.time()) - 500, [late_by(60)]))
    assert state(line) == ("08:31", 0)
    sent = int(time.time())
    line.set_realtime(message(sent, [late_by(120)], [alert({"route_id": "L"})]), max_age=2)
    # On a busy machine it may have lapsed already.
    assert state(line) == ("08:32", 1) or time.time() >= sent + 2
    time.sleep(max(0, sent + 3.05 - time.time()))
    assert state(line) == ("08:30", 0)


def test_updates_carry_over_to_a_reloaded_map(line, tmp_path):
    (tmp_path / "next").mkdir()
    tables = timetable()
    # In another order, so that only ids can tell what an update is for.
    other = build(tmp_path / "next", tables | {name: tables[name][::-1] for name in ("stops", "routes", "trips")})
    send(line, update(call(None, stop_id="c", arrival=60)), alerts=[alert({"stop_id": "a"})])
    line.reload(other.path)
    assert state(line) == ("08:31", 1) and state(other) == ("08:30", 0)


def test_bad_bytes_are_refused_and_change_nothing(line):
    good = message(NOW, [late_by(120)])
    send(line, late_by(60))
    for bad in (b"<html>Not found</html>", good[:-1], b"\x0a" + b"\xff" * 20, b"\x12\xff\xff\xff\xff\x0f"):
        with pytest.raises(chemin.Error):
            line.set_realtime(bad, max_age=math.inf)
        assert state(line) == ("08:31", 0)


def test_a_damaged_message_never_makes_time_run_backward(line):
    dice, taken = random.Random(1), 0
    good = message(NOW, [update(call(2, arrival="08:12", departure=200), call(3, stop_id="c", arrival=-60))])
    for _ in range(300):
        damaged = bytearray(good)
        damaged[dice.randrange(len(good))] = dice.randrange(256)
        try:
            taken += line.set_realtime(bytes(damaged), max_age=math.inf)["trips"]
        except chemin.Error:
            continue
        for journey in journeys(line, "a", "d"):
            stamps = [stamp(one[key]) for one in rides(journey)[0]["stops"] for key in ("arrival", "departure")]
            assert stamps == sorted(stamps)
    assert taken


def test_files_in_python_and_on_the_command_line(line, tmp_path):
    files = tmp_path / "updates.pb", tmp_path / "alerts.pb"
    files[0].write_bytes(message(NOW, [late_by(60)]))
    files[1].write_bytes(message(NOW, alerts=[alert({"route_id": "L"})]))
    command, asked = Command(line.path), {"stops": "a;d", "depart_at": at("07:55")}
    reply = command.json("journey", "--json", "--realtime", *files, **asked)
    for file in files:
        line.set_realtime(file, max_age=math.inf)
    assert state(line) == ("08:31", 1) and reply["journeys"][0]["legs"] == journeys(line, "a", "d")[0].legs
    versions = [command.json("journey", "--json", "--realtime", *own, **asked)["realtime_version"]
                for own in (files, files[:1])]
    assert versions[0] == reply["realtime_version"] != versions[1]
    files[0].write_text("<html>Not found</html>")
    assert "updates.pb" in command("journey", "--realtime", *files, status=1, **asked).stderr

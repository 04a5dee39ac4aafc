import random
from xml.etree import ElementTree

import chemin
import pytest
from conftest import ROOT, Command
from grid_checkers import check_plan, check_tracks, distances, free_cells, least_cost

SIDING = [".......", "@@@.@@@"]


@pytest.fixture
def grid(tmp_path):
    def write(rows):
        path = tmp_path / "grid.map"
        path.write_text(f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n")
        return path
    return write


def random_problem(seed, width, height, count, walls):
    """In the largest part of a grid that hangs together."""
    dice = random.Random(seed)
    rows = ["".join("@" if dice.random() < walls else "." for _ in range(width)) for _ in range(height)]
    free = free_cells(rows)
    cells = sorted(max((distances(free, cell) for cell in dice.sample(sorted(free), 3)), key=len))
    count = min(count, len(cells))
    return rows, [(*a, *b) for a, b in zip(dice.sample(cells, count), dice.sample(cells, count))]


def example(name):
    grid, scenario = (ROOT / f"data/{name}.{kind}" for kind in ("map", "scen"))
    tasks = [tuple(map(int, line.split()[4:8])) for line in scenario.read_text().splitlines()[1:]]
    return grid, scenario, grid.read_text().splitlines()[4:], tasks


def by_agent(rows):
    lines = {}
    for row in rows:
        lines.setdefault(int(row["agent"]), []).append((float(row["x"]), float(row["y"])))
    return [lines[agent] for agent in range(len(lines))]


def test_two_agents_pass_at_a_siding(grid):
    tasks = [(0, 0, 6, 0), (6, 0, 0, 0)]
    plan = chemin.agents(grid(SIDING), tasks)
    # One steps aside and back, and the other waits one step for that.
    assert (check_plan(SIDING, tasks, plan.paths), plan.cost, plan.lower_bound, plan.is_optimal) == (15, 15, 12, True)


@pytest.mark.parametrize("seed", range(40))
def test_a_few_agents_get_the_best_plan_or_a_proof_that_there_is_none(grid, seed):
    rows, tasks = random_problem(seed, 4, 3, 3, 0.25)
    best = least_cost(rows, tasks)
    if best is None:
        with pytest.raises(chemin.Error, match="it is proved"):
            chemin.agents(grid(rows), tasks, iterations=1)
    else:
        assert check_plan(rows, tasks, chemin.agents(grid(rows), tasks, iterations=1).paths) == best


@pytest.mark.parametrize("seed", range(12))
def test_many_agents_never_collide_and_search_improves_their_plan(grid, seed):
    rows, tasks = random_problem(seed, 13 + seed, 19, 50, 0.12)
    first, later, again = (chemin.agents(grid(rows), tasks, iterations=count, seed=seed) for count in (1, 2000, 2000))
    on_all_cores = chemin.agents(grid(rows), tasks, seconds=0.5) if seed < 3 else later
    for plan in (first, later, on_all_cores):
        assert check_plan(rows, tasks, plan.paths) == plan.cost
    assert later.lower_bound == sum(distances(free_cells(rows), task[2:])[task[:2]] for task in tasks)
    assert later.lower_bound <= later.cost < first.cost
    assert [path.tolist() for path in again.paths] == [path.tolist() for path in later.paths]


def test_agents_change_their_order_in_long_corridors(grid):
    rows = ["." * 31] + ["@" * 15 + "." + "@" * 15] * 12
    tasks = [(x, 0, 30 - x, 0) for x in (0, 1, 2, 3, 27, 28, 29, 30)]
    assert check_plan(rows, tasks, chemin.agents(grid(rows), tasks, iterations=100).paths) > 8 * 27


def test_a_search_that_runs_out_of_time_claims_no_proof(grid):
    rows = ["." * 20] * 8 + ["@" * 20, "." * 20]
    tasks = [(x, 0, x, 7) for x in range(20)] + [(0, 9, 19, 9), (19, 9, 0, 9)]
    with pytest.raises(chemin.Error, match="time ran out after 0.1 s, and one may still exist"):
        chemin.agents(grid(rows), tasks, seconds=0.1)


@pytest.mark.parametrize("name", ["agents", "crowd"])
@pytest.mark.parametrize("line, complaint", [
    ("0 m 7 2 0 0 5 0 5", "line 3: agent 1 starts at 0,0, as agent 0 does"),
    ("0 m 7 2 1 1 5 0 5", "line 3: agent 1 starts in a wall, at 1,1"),
    ("0 m 7 2 1 0 5 1 5", "line 3: agent 1 ends in a wall, at 5,1"),
    ("0 m 7 2 1 0 9 0 5", "line 3: agent 1 ends at 9,0, outside the grid of 7 by 3 cells"),
    ("0 m 7 2 1 0 0 2 5", "line 3: agent 1 has no way to its goal"),
    ("0 m 7 2 1 x 5 0 5", "line 3: the start's y is 'x'"),
    ("0 m 7 2 1 0 5", "line 3: a task has"),
    ("", "the file has 1 tasks, not 2")])
def test_a_bad_task_is_named(grid, tmp_path, name, line, complaint):
    (tmp_path / "tasks").write_text(f"version 1\n0 m 7 2 0 0 6 0 6\n{line}\n")
    done = Command(grid([*SIDING, ".@@@@@@"]))(name, tmp_path / "tasks", count=2, status=1)
    assert complaint in done.stderr and done.stdout == ""


def test_only_a_crowd_may_share_a_goal(grid):
    tasks = [(0, 0, 6, 0), (1, 0, 6, 0)]
    with pytest.raises(chemin.Error, match="agent 1 ends at 6,0, as agent 0 does"):
        chemin.agents(grid(SIDING), tasks)
    assert check_tracks(SIDING, tasks, chemin.crowd(grid(SIDING), tasks).tracks) > 0


def test_a_scenario_is_read_as_editors_save_it(grid, tmp_path):
    (tmp_path / "tasks").write_bytes(b"\xef\xbb\xbfVersion 1.0\r\n\r\n0\tmy map.map\t7\t2\t0\t0\t6\t0\t6,0\r\n")
    assert chemin.agents(grid(SIDING), tmp_path / "tasks").cost == 6


def test_sizes_have_limits(grid):
    with pytest.raises(chemin.Error, match="from 1 to 20000 agents"):
        chemin.agents(grid(SIDING), [(0, 0, 6, 0)] * 20_001)
    with pytest.raises(chemin.Error, match="exceed the limit of 400000000"):
        chemin.agents(grid(["." * 1200] * 1200), [(x, y, x, y) for x in range(1000) for y in range(20)])
    with pytest.raises(chemin.Error, match="radius must be a number from 0.05 to 4"):
        chemin.crowd(grid(SIDING), [(0, 0, 6, 0)], radius=0)
    with pytest.raises(chemin.Error, match="agent 0 starts too near a wall"):
        chemin.crowd(grid(SIDING), [(0, 0, 6, 0)], radius=0.6)


def test_two_discs_pass_head_on(grid):
    rows, tasks = ["." * 11] * 3, [(0, 1, 10, 1), (10, 1, 0, 1)]
    alone = check_tracks(rows, tasks[:1], chemin.crowd(grid(rows), tasks[:1]).tracks)
    assert alone == 7.5  # 9.7 cells at 1.3 a second, in whole steps.
    assert alone <= check_tracks(rows, tasks, chemin.crowd(grid(rows), tasks).tracks) <= 1.15 * alone


@pytest.mark.parametrize("width", [1, 2, 4])
def test_two_groups_pass_in_a_corridor(grid, width):
    rows = ["." * 30 if 3 <= y < 3 + width else "." * 9 + "@" * 12 + "." * 9 for y in range(8)]
    tasks = [(x, y, 29 - x, y) for x in (0, 1, 2, 27, 28, 29) for y in range(1, 7)]
    assert check_tracks(rows, tasks, chemin.crowd(grid(rows), tasks).tracks) < 150


def test_a_crowd_splits_between_two_doors():
    grid, scenario, rows, tasks = example("demo-hall")
    spread, straight = (chemin.crowd(grid, scenario, shortest_paths=flag).tracks for flag in (False, True))
    assert check_tracks(rows, tasks, spread) < 0.9 * check_tracks(rows, tasks, straight)
    assert sum(track[:, 1].max() > 14 for track in spread) > 10 + sum(track[:, 1].max() > 14 for track in straight)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_crowd_arrives_without_overlap(grid, seed):
    rows, tasks = random_problem(seed, 16, 14, 40, 0.2)
    settings = {
        "radius": (0.3, 0.15, 0.45)[seed % 3],
        "speed": (1.3, 3)[seed % 2],
        "step": (0.25, 0.1, 1, 0.5)[seed % 4],
    }
    moved = chemin.crowd(grid(rows), tasks, **settings)
    assert moved.stuck == [] and check_tracks(rows, tasks, moved.tracks, **settings) > 0


def test_a_wide_disc_takes_the_door_that_it_fits(grid):
    rows = ["." * 21 if y in (2, 9, 10, 11) else "." * 10 + "@" + "." * 10 for y in range(14)]
    tasks = [(2, 2, 18, 2), (18, 5, 2, 5)]
    tracks = chemin.crowd(grid(rows), tasks, radius=0.9).tracks
    assert check_tracks(rows, tasks, tracks, radius=0.9) > 0 and tracks[0][:, 1].max() > 9


def test_discs_that_cannot_pass_are_reported_as_stuck(grid, tmp_path):
    (tmp_path / "tasks").write_text("0 m 40 1 3 0 30 0 27\n0 m 40 1 4 0 0 0 4\n0 m 40 1 2 0 39 0 37\n")
    done = Command(grid(["." * 40]))("crowd", tmp_path / "tasks", status=1)
    assert "that are stuck after" in done.stderr and done.stdout.startswith("agent,time,x,y\n")


def test_the_commands_print_what_python_returns_and_draw_it(tmp_path):
    def discs():
        return ElementTree.parse(tmp_path / "picture.svg").findall("{*}circle/{*}animateMotion")

    grid, scenario, rows, tasks = example("demo-warehouse")
    printed = Command(grid).rows("agents", scenario, count=30, iterations=500, svg=tmp_path / "picture.svg")
    assert (
        check_plan(rows, tasks[:30], by_agent(printed)) == chemin.agents(grid, scenario, count=30, iterations=500).cost
    )
    assert [row["step"] for row in printed[:2]] == ["0", "1"] and len(discs()) == 30

    printed = Command(grid).rows("crowd", scenario, count=20, svg=tmp_path / "picture.svg")
    last = check_tracks(rows, tasks[:20], by_agent(printed), slack=0.002)
    assert (
        float(printed[-1]["time"]) == last == check_tracks(rows, tasks[:20], chemin.crowd(grid, tasks, count=20).tracks)
    )
    assert len(discs()) == 20

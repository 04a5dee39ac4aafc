"""Checks plans and tracks on grids, with nothing of Chemin's. A grid is a list of rows, and a task (x, y, x, y)."""

import heapq
import itertools
import math

import numpy as np


def free_cells(rows):
    return {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "."}


def moves(free, cell):
    x, y = cell
    return [near for near in (cell, (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if near in free]


def distances(free, goal):
    found, queue = {goal: 0}, [goal]
    for cell in queue:
        for near in moves(free, cell):
            if near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def collide(before, after):
    steps = {(a, b) for a, b in zip(before, after) if a != b}
    return len(set(after)) < len(after) or any((b, a) in steps for a, b in steps)


def check_plan(rows, tasks, paths):
    """Returns the sum of arrivals."""
    free = free_cells(rows)
    paths = [[tuple(cell) for cell in np.asarray(path).tolist()] for path in paths]
    assert [(*path[0], *path[-1]) for path in paths] == [tuple(task) for task in tasks]
    assert all(b in moves(free, a) for path in paths for a, b in itertools.pairwise(path))
    steps = [[path[min(step, len(path) - 1)] for path in paths] for step in range(max(map(len, paths)))]
    assert not any(collide(before, after) for before, after in itertools.pairwise(steps))
    return sum(max((step + 1 for step, cell in enumerate(path) if cell != path[-1]), default=0) for path in paths)


def least_cost(rows, tasks):
    """By Dijkstra's algorithm over all agents' cells, and the set of those who will not move again. None if no plan."""
    free, goals = free_cells(rows), [tuple(task[2:]) for task in tasks]
    queue, seen = [(0, tuple(tuple(task[:2]) for task in tasks), ())], set()
    while queue:
        cost, cells, done = heapq.heappop(queue)
        if len(done) == len(tasks):
            return cost
        if (cells, done) in seen:
            continue
        seen.add((cells, done))
        for agent, cell in enumerate(cells):
            if cell == goals[agent] and agent not in done:
                heapq.heappush(queue, (cost, cells, tuple(sorted((*done, agent)))))
        for after in itertools.product(*([cell] if i in done else moves(free, cell) for i, cell in enumerate(cells))):
            if not collide(cells, after) and (after, done) not in seen:
                heapq.heappush(queue, (cost + len(tasks) - len(done), after, done))
    return None


def check_tracks(rows, tasks, tracks, radius=0.3, speed=1.3, step=0.25, slack=1e-6):
    """Returns when the last arrives."""
    walls = np.array([(x + 0.5, y + 0.5) for y in range(-1, len(rows) + 1) for x in range(-1, len(rows[0]) + 1)
                      if not (0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == ".")])
    for task, track in zip(tasks, map(np.asarray, tracks), strict=True):
        assert math.dist(track[0], np.add(task[:2], 0.5)) <= slack
        assert math.dist(track[-1], np.add(task[2:], 0.5)) <= radius + slack
        assert np.all(np.linalg.norm(np.diff(track, axis=0), axis=1) <= speed * step + slack)
        assert np.linalg.norm(np.maximum(np.abs(track[:, None] - walls) - 0.5, 0), axis=2).min() >= radius - slack
    last = max(map(len, tracks)) - 1
    for frame in range(last + 1):
        places = np.array([track[frame] for track in tracks if frame < len(track)])
        apart = np.linalg.norm(places[:, None] - places, axis=2)[np.triu_indices(len(places), 1)]
        assert np.all(apart >= 2 * radius - slack)
    return last * step

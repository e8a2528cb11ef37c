"""The built-in simulations, each against the same arithmetic in NumPy."""

import numpy as np
import pytest


@pytest.fixture
def simulate(wavegrid, tmp_path):
    """Runs an example, and gives the resources named. It must draw no note but the one with its time."""

    def run(name, steps, saved, *flags):
        saves = [word for each in saved for word in ("--save", f"{each}={each}-out.npy")]
        result = wavegrid("kernel", name, "--steps", steps, *saves, *flags)
        assert result.stderr.count("\n") == 1, result.stderr
        return [np.load(tmp_path / f"{each}-out.npy") for each in saved]

    return run


def given(folder, name, values):
    np.save(folder / f"{name}.npy", values.astype(np.float32))
    return f"{name}={name}.npy"


def around(grid, mode):
    padded = np.pad(grid, [(1, 1), (1, 1)] + [(0, 0)] * (grid.ndim - 2), mode)
    return padded[2:, 1:-1] + padded[:-2, 1:-1] + padded[1:-1, 2:] + padded[1:-1, :-2]


def test_ripples(simulate):
    y, x = np.mgrid[:96, :96]
    now = before = 0.4 * np.exp(-((x - 40) ** 2 + (y - 54) ** 2) / 24)
    touch = 0.3 * np.exp(-((x + 0.5 - 72) ** 2 + (y + 0.5 - 24) ** 2) / 6)
    for step in range(120):
        free = now + 0.997 * (now - before) + 0.2 * (around(now, "edge") - 4 * now)
        now, before = free + touch * (0.2 * np.sin(9 * step / 60) - free), now
    [got] = simulate("ripples", 120, ["now"], "--set", "mouse=0.75,0.25,0,0")
    assert np.abs(got.reshape(96, 96) - now).max() < 1e-4


def test_life(simulate, tmp_path):
    board = np.random.default_rng(1).random((21, 30)) < 0.4
    [got] = simulate("life", 9, ["now"], "--image", given(tmp_path, "now", board), "--image", "next=30x21")
    for _ in range(9):
        count = sum(np.roll(board, (y, x), (0, 1)).astype(int) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y)
        board = (count == 3) | (board & (count == 2))
    assert board.any() and np.array_equal(got, board)


def test_reaction_diffusion(simulate):
    y, x = (np.mgrid[:130, :150] + 0.5) / [[[130]], [[150]]] - 0.5
    c = np.where((abs(np.hypot(x, y) - 0.2) < 0.03)[..., None], [0.5, 0.25], [1.0, 0.0])
    for _ in range(2 * 16):
        u, v = c[..., 0], c[..., 1]
        c = (
            c
            + [0.2, 0.1] * (around(c, "wrap") - 4 * c)
            + np.stack([0.0545 * (1 - u) - u * v * v, u * v * v - 0.1165 * v], -1)
        )
    [got] = simulate("reaction-diffusion", 2, ["now"], "--image", "now=150x130", "--image", "next=150x130")
    assert c[..., 1].max() > 0.1 and np.abs(got - c).max() < 1e-4


def test_n_body(simulate, tmp_path):
    stars = np.random.default_rng(2).uniform(-1, 1, (150, 8))
    stars[:, 3] = (stars[:, 3] + 1) / 50
    [got] = simulate("n-body", 10, ["stars"], "--buffer", given(tmp_path, "stars", stars), "--buffer", "moved=150")
    position, mass, velocity = stars[:, :3], stars[:, 3:4], stars[:, 4:7]
    for _ in range(10):
        towards = position[None] - position[:, None]
        velocity = velocity + (mass * towards / ((towards**2).sum(-1, keepdims=True) + 0.15**2) ** 1.5).sum(1) / 60
        position = position + velocity / 60
    assert np.abs(got - np.c_[position, mass, velocity, np.linalg.norm(velocity, axis=1)]).max() < 1e-4


def test_boids(simulate, tmp_path):
    birds = np.random.default_rng(3).uniform(-0.9, 0.9, (200, 9))
    [got] = simulate("boids", 5, ["birds"], "--buffer", given(tmp_path, "birds", birds), "--buffer", "turns=200")
    position, velocity = birds[:, :3], birds[:, 3:6]
    for _ in range(5):
        towards = position[None] - position[:, None]
        squared = (towards**2).sum(-1, keepdims=True)
        weight = np.clip(1 - squared / 0.3**2, 0, 1)
        turn = (weight * ((4 - 0.08 / (squared + 1e-4)) * towards + 3 * (velocity[None] - velocity[:, None]))).sum(1)
        heading = velocity + (turn / weight.sum(1) - 8 * (position - position.clip(-0.8, 0.8))) / 60
        heading /= np.linalg.norm(heading, axis=1, keepdims=True)
        velocity = 0.6 * heading
        position = position + velocity / 60
    assert np.abs(got - np.c_[position, velocity, 0.55 + 0.45 * heading]).max() < 1e-4


def test_prefix_sum(simulate):
    values, sums = simulate("prefix-sum", 2, ["values", "sums"], "--buffer", "values=3001", "--buffer", "sums=3001")
    assert set(values) == set(range(10)) and np.array_equal(sums, np.cumsum(values))

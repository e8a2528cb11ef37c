"""Formulas of many mins and maxes, which are pruned tile by tile: against NumPy, and against the compiled formula."""

import json
import random
from collections.abc import Callable
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from ray_cast import View, cast, cast_cubes, light, positions, read
from test_implicit_pictures import cells_on_surface, differing, draw, norm

Field = Callable[..., np.ndarray]
Shape = tuple[str, Field]  # as it is typed, and in NumPy
STANDARD = View()


def random_shape(rng: random.Random) -> Shape:
    centre = [round(rng.uniform(-0.8, 0.8), 3) for _ in "xyz"]
    sizes = [round(rng.uniform(0.08, 0.3), 3) for _ in "xyz"]
    offsets = [f"{axis}{-at:+}" for axis, at in zip("xyz", centre)]
    if rng.random() < 0.5:
        return f"hypot({','.join(offsets)})-{sizes[0]}", lambda *p: norm(*map(np.subtract, p, centre)) - sizes[0]
    sides = ",".join(f"abs({offset})-{size}" for offset, size in zip(offsets, sizes))
    return f"max({sides})", lambda *p: np.max([abs(c - at) - size for c, at, size in zip(p, centre, sizes)], 0)


def union(*shapes: Shape) -> Shape:
    return f"min({','.join(text for text, _ in shapes)})", lambda *p: reduce(np.minimum, (f(*p) for _, f in shapes))


def difference(kept: Shape, cut: Shape) -> Shape:
    return f"max({kept[0]},-{cut[0]})", lambda *p: np.maximum(kept[1](*p), -cut[1](*p))


def model(rounds: int) -> Shape:
    """Each round adds fourteen shapes, and then cuts six out of all that there is."""
    rng = random.Random(rounds)
    made = []
    for _ in range(rounds):
        joined = union(*made, *(random_shape(rng) for _ in range(14)))
        made = [difference(joined, union(*(random_shape(rng) for _ in range(6))))]
    return made[0]


SMALL, LARGE = model(1), model(10)


def is_pruned(wavegrid: Callable, formula: str, *flags: object) -> bool:
    report = wavegrid("bench", "-e", formula, *View(size=(8, 8)).flags(), *flags, "--frames", 1, "--json")
    return "prune" in json.loads(report.stdout)["passes_ms"]


def test_only_long_chains_are_pruned_and_fused_turns_it_off(wavegrid: Callable) -> None:
    assert is_pruned(wavegrid, f"{SMALL[0]} = 0")
    assert not is_pruned(wavegrid, f"{SMALL[0]} = 0", "--source", "fused")
    assert not is_pruned(wavegrid, "max(abs(x),abs(y),abs(z)) = 0.5")


# ---- Against NumPy ----

INSIDE_BOX = View(eye=(0.1, -0.97, 0.3), fov=100)
ALONG_AXIS = View(eye=(0, -4, 0), size=(129, 97))  # the middle rays run along the walls of tiles


@pytest.mark.parametrize(
    ("shape", "relation", "view"),
    [(LARGE, "=", View(size=(64, 48))), (SMALL, "<", STANDARD), (SMALL, "=", INSIDE_BOX), (SMALL, "=", ALONG_AXIS)],
    ids=["200 shapes", "solid", "from inside", "along an axis"],
)
def test_each_pixel_shows_the_first_point_of_the_surface(
    wavegrid: Callable, tmp_path: Path, shape: Shape, relation: str, view: View
) -> None:
    text, field = shape
    picture, notes = draw(wavegrid, tmp_path, f"{text} {relation} 0", *view.position_flags())
    expected, ended = cast(view, field if relation == "<" else lambda *p: abs(field(*p)))
    assert np.isfinite(expected[..., 0]).mean() > 0.1 and ended.mean() > 0.995
    assert (differing(positions(view, picture), expected, 2 / 255) & ended).sum() <= 2
    assert notes == ""


def test_lists_that_outgrow_their_room_lose_nothing(wavegrid: Callable, tmp_path: Path) -> None:
    # No tile can drop the sum, and 4,096 copies of it do not fit. It is also long enough to be rolled into a loop.
    terms = "+".join(f"sin({k}x+{k})/{20 * k**2}" for k in range(1, 201))
    formula = f"min({SMALL[0]} + 5, hypot(x,y,z) - 0.7 + {terms}) = 0"
    view, k = View(size=(32, 24)), np.arange(1, 201)[:, None]
    picture, _ = draw(wavegrid, tmp_path, formula, *view.position_flags())
    expected, ended = cast(view, lambda x, y, z: (norm(x, y, z) - 0.7 + sum(np.sin(k * x + k) / (20 * k**2))) / 1.3)
    assert np.isfinite(expected[..., 0]).sum() > 50 and ended.all()
    assert not differing(positions(view, picture), expected, 2 / 255).any()


def test_light_follows_the_normal(wavegrid: Callable, tmp_path: Path) -> None:
    text, field = SMALL
    picture, _ = draw(wavegrid, tmp_path, f"{text} = 0", *STANDARD.flags(), "--color", "white")
    points, _ = cast(STANDARD, lambda *p: abs(field(*p)))
    slopes = [field(*(points + step).T).T - field(*(points - step).T).T for step in 1e-8 * np.eye(3)]
    wrong = abs(picture[..., 0] - light(STANDARD, np.stack(slopes, -1))) > 2
    assert wrong[np.isfinite(points[..., 0])].sum() <= 2


@pytest.mark.parametrize(("renderer", "count"), [("compute", 9), ("compute", 101), ("instanced", 37)])
def test_cubes_are_the_cells_with_a_change_of_sign(
    wavegrid: Callable, tmp_path: Path, renderer: str, count: int
) -> None:
    text, field = SMALL
    flags = ["--style", "cubes", "-r", count, "--renderer", renderer]
    picture, _ = draw(wavegrid, tmp_path, f"{text} = 0.0001", *STANDARD.position_flags(), *flags)
    first = cast_cubes(STANDARD, cells_on_surface(lambda *p: field(*p) - 0.0001, count))
    expected = np.where(first >= 0, (first + 0.5) * 2 / count - 1, np.nan)
    most = 1 if renderer == "compute" else 0.015 * (first[..., 0] >= 0).sum()
    assert differing(positions(STANDARD, picture), expected, 2 / 255).sum() <= most


def test_validate_compares_the_pruned_formula_with_doubles(wavegrid: Callable) -> None:
    ranges = [word for axis in "xyz" for word in (f"--{axis}-range", "-1:1")]
    rays = json.loads(wavegrid("validate", "-e", f"{SMALL[0]} = 0", *ranges, "-r", 40, "--json").stdout)["rays"]
    assert rays["hits"] > 200 and rays["wrong"] == 0


# ---- Against the compiled formula ----

# Two dozen planes that cut a corner off the box, so that a short formula is pruned too.
CORNER = "min(" + ",".join(f"x+{1 + k / 64}y+z+{2.8 + k / 72:.3f}" for k in range(25)) + ")"


def balls(*radii: str) -> str:
    """Nine to a layer. Each radius is a function of @, which runs from 0.1 to 0.9 across its ball."""
    shapes = []
    for k, radius in enumerate(radii):
        x, y, z = (f"({axis}{0.6 - 0.6 * (k // 3**i % 3):+.1f})" for i, axis in enumerate("xzy"))
        shapes.append(f"hypot({x},{y},{z})-0.2-0.06({radius.replace('@', f'(0.5+0.4sin(3{x}+4{z}))')})")
    return f"min(CORNER,{','.join(shapes)}) = 0"


FORMULAS = {
    "smooth union": "s(a,b) = min(a,b)-max(0.3-abs(a-b),0)^2/1.2; "
    "min(CORNER, s(s(hypot(x-0.4,y,z)-0.3, hypot(x+0.3,y,z)-0.35), hypot(x,y,z-0.55)-0.2)) = 0",
    "hole in a dropped branch": "min(CORNER, hypot(x,y,z)-0.7, 5+sqrt(x+0.2)) = 0",
    "solid with a hole": "min(CORNER, hypot(x,y,z)-0.7, 5+ln(0.3-z)) < 0",
    "pole": "min(CORNER, 4-1/(x^2+y^2+z^2-0.25)) = 0",
    "jumps": "min(CORNER, max(floor(3z)/3+x, hypot(x,y,z)-0.8)) < 0",
    "choice": "min(CORNER, if(x < 0.1, hypot(x,y,z)-0.7, max(abs(x),abs(y),abs(z))-0.4)) < 0",
    "constant branch": "max(min(CORNER, hypot(x,y,z)-0.7, 0.05), -0.05) = 0",
    "sum and time": "min(CORNER, hypot(x,y,z)-0.6-sum(sin(3k x+k t)/(9k), k, 1, 4)) = 0",
    "arcs": balls("asin(@)", "acos(@)", "atan(3@)", "atan2(@,0.4+z^2)", "asinh(2@)", "acosh(1+@)", "atanh(@)"),
    "powers": balls("sinh(@)", "cosh(@)", "tanh(2@)", "exp(@)/2", "ln(@)", "log2(@)/2", "log10(@)", "cbrt(@)", "@^@"),
    "special": balls("erf(2@)", "erfc(2@)", "gamma(@+1)", "lgamma(@)", "besselj(1,4@)", "mod(@,2+x)", "fract(@)"),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_pruning_changes_no_picture(wavegrid: Callable, tmp_path: Path, name: str) -> None:
    formula = FORMULAS[name].replace("CORNER", CORNER)
    flags = [*STANDARD.flags(), "--time", 0.7]
    assert is_pruned(wavegrid, formula)
    pruned, whole = (draw(wavegrid, tmp_path, formula, *flags, "--source", each)[0] for each in ("auto", "fused"))
    assert (whole[..., 3] > 0).sum() > 400
    assert (abs(pruned - whole) > 2).any(-1).sum() <= 3


def test_pruned_cubes_are_the_same_bytes(wavegrid: Callable, tmp_path: Path) -> None:
    # Cubes depend only on the signs at corners, whereas two searches may end 1/64 of a pixel apart on a smooth surface.
    flags = [f"{SMALL[0]} = 0", *STANDARD.flags(), "--style", "cubes", "-r", 101, "--renderer", "compute", "--source"]
    pruned, whole = (draw(wavegrid, tmp_path, *flags, each)[0] for each in ("auto", "fused"))
    assert (whole[..., 3] > 0).sum() > 400 and (pruned == whole).all()


def test_shadows_and_layers_use_the_tiles_too(wavegrid: Callable, tmp_path: Path) -> None:
    flags = [f"{SMALL[0]} = 0", *STANDARD.flags(), "--shadows", "on", "--opacity", 0.6, "--source"]
    pruned, whole = (draw(wavegrid, tmp_path, *flags, each)[0] for each in ("auto", "fused"))
    assert (abs(pruned - whole) > 2).any(-1).mean() < 0.001


def test_a_frame_does_not_depend_on_the_frames_before_it(wavegrid: Callable, tmp_path: Path) -> None:
    flags = ["-e", f"min({SMALL[0]}, hypot(x-sin(2t),y,z)-0.5) = 0", *STANDARD.flags()]
    wavegrid("render", *flags, "--duration", 1.5, "--fps", 2, "-o", "frame%d.png")
    wavegrid("render", *flags, "--time", 1, "-o", "alone.png")
    frames = [read(path) for path in sorted(tmp_path.glob("frame*.png"))]
    assert (frames[2] == read(tmp_path / "alone.png")).all() and (frames[2] != frames[1]).any()

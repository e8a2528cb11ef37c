"""Data files as heights and as points."""

import io

import numpy as np
import pytest
from PIL import Image
from test_marks import BLUE, RED, SCALE, X, Y, assert_within, from_above, has, pixels_from  # noqa: F401

NAN = np.nan


@pytest.fixture
def read(wavegrid, tmp_path):
    """The points that a file gives, by way of an export."""

    def run(content, *args, name="d.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        wavegrid("export", "--add", name, *args, "-o", "out.npy")
        return np.load(tmp_path / "out.npy")

    return run


def grid(x, y, heights):
    points = np.stack([*np.meshgrid(x, y), heights], axis=-1).astype(np.float32)
    return np.where(np.isnan(points[..., 2:]), NAN, points)


def assert_same(found, expected):
    np.testing.assert_array_equal(found, np.asarray(expected, np.float32))


def npy(array):
    out = io.BytesIO()
    np.save(out, array)
    return out.getvalue()


HEIGHTS = [[1, 2.5, 3, 4], [5, NAN, 7, NAN], [NAN, 10, 11, -12]]


@pytest.mark.parametrize(
    "content",
    [
        "1,2.5,3,4\n5,,7,\n,10,11,-12\n",
        "\ufeffDepths\r\n\r\n1;2,5;3;4\r\n5;#N/A;7;\r\n;10;11;\u221212\r\n;;;\r\n",
        "a\tb\tc\td\n1\t2.5\t3\t4\n5\t\t7\t\n\t10\t11\t-12",
        "# made by numpy\n1 2.5 3 4 \n5 nan 7 inf\nnan 10 11 -12\n",
        ",1,2.5,3,4,\n,5,,7,,checked\n,,10,11,-12,\n",
        '"","V1","V2","V3","V4"\n"1",1,2.5,3,4\n"2",5,NA,7,NA\n"3",NA,10,11,-12\n',
        "site,a,b,c,d\nnorth,1,2.5,3,4\nmiddle,5,,7,\nsouth,,10,11,-12\n",
        "1,2.5,3,4\n5,,7,\n,10,11,-12\n".encode("utf-16"),
        npy(np.asfortranarray(HEIGHTS, dtype=">f2")),
        npy(np.array(HEIGHTS)[..., None]),
    ],
    ids=range(10),
)
def test_a_matrix_is_heights_over_its_indices(read, content):
    assert_same(read(content), grid(range(4), range(3), HEIGHTS))


@pytest.mark.parametrize("corner", ["", "y\\x", '"depth (m)"'])
def test_a_row_of_x_and_a_column_of_y(read, corner):
    content = f"{corner},0,0.5,2,10\n9,1,2.5,3,4\n7,5,,7,\n,,,,\n-1,,10,11,-12\n"
    assert_same(read(content), grid([0, 0.5, 2, 10], [9, 7, -1], HEIGHTS))


def test_a_hole_in_the_corner_is_no_heading(read):
    for corner, second in ("nan", 2), ("", 9):
        found = read(f"{corner},{second},3,4\n5,6,7,8\n9,10,11,12\n")
        assert_same(found, grid(range(4), range(3), [[NAN, second, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]))


def test_three_columns_are_a_surface_if_they_form_a_grid_and_else_points(read):
    x, y = [0, 1, 3, 4, 8], [-2, 0, 1, 5]
    heights = np.multiply.outer(y, x) + 0.5
    heights[1, 2] = NAN
    points = np.random.default_rng(1).permutation(grid(x, y, heights).reshape(-1, 3))
    points = points[~np.isnan(points[:, 0])]
    lines = "".join(f"{k},{c:g},{a:g},{b:g},ok\n" for k, (a, b, c) in enumerate(points))
    assert_same(read(",Z (m),x,y,remark\n-,-,-,-,-\n" + lines), grid(x, y, heights))
    assert_same(read(None, "--kind", "points"), points)
    assert_same(read(npy(points[:8]), name="d.npy"), points[:8])
    assert_same(
        read("1,2,3\n4,5,6\n7,8,9\n", "--kind", "heights"), grid(range(3), range(3), np.arange(1, 10).reshape(3, 3))
    )


def test_an_export_reads_back(read, wavegrid):
    wavegrid("export", "-e", "z = sqrt(1.5 - x^2 - y^2)", "-r", 9, "--sampling", "ends", "-o", "a.csv")
    wavegrid("export", "-f", "torus", "-r", 6, "-o", "a.npy")
    steps = np.linspace(-1, 1, 9)
    with np.errstate(invalid="ignore"):
        expected = grid(steps, steps, np.sqrt(1.5 - np.add.outer(steps**2, steps**2)))
    np.testing.assert_allclose(read(None, name="a.csv"), expected, atol=1e-6)
    assert read(None, name="a.npy").shape == (6, 6, 3)


def test_a_picture_gives_its_grey_values_upright(read, tmp_path):
    deep = np.array([[1, 300, 65535], [40000, 2, 257]], np.uint16)
    Image.fromarray(deep).save(tmp_path / "deep.png")
    assert_same(read(None, name="deep.png"), grid(range(3), [1, 0], deep))
    Image.fromarray(np.array([[(255, 0, 0, 255), (9, 9, 9, 0)], [(0, 100, 0, 9), (7, 7, 7, 255)]], np.uint8)).save(
        tmp_path / "c.png"
    )
    np.testing.assert_allclose(read(None, name="c.png"), grid([0, 1], [1, 0], [[54.213, NAN], [71.52, 7]]), rtol=1e-6)
    Image.new("L", (16, 8), 90).save(tmp_path / "flat.JPG", "JPEG")
    found = read(None, "--u-range", "-3:3", "--y-range", "10:24", name="flat.JPG")
    np.testing.assert_allclose(
        found, grid(np.linspace(-3, 3, 16), np.linspace(24, 10, 8), np.full((8, 16), 90)), atol=1e-6
    )


def test_a_resolution_thins_a_grid(read):
    heights = np.arange(36.0).reshape(4, 9)
    assert_same(read(npy(heights), "-r", 5, name="d.npy"), grid(range(0, 9, 2), range(4), heights[:, ::2]))


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_a_sheet_has_the_files_places_holes_and_cliffs(from_above, tmp_path, renderer):  # noqa: F811
    # Far from the origin, as map coordinates are, and with more rows than columns.
    x, y = [-1, -0.8, -0.1, 0.2, 0.9], [-1.1, -0.7, -0.3, 0, 0.3, 0.4, 0.5, 0.6]
    heights = np.tile([0, 0.01, 0.02, 3, 3.01], (8, 1))
    heights[2, 1] = NAN
    rows = [["", *(5e7 + a for a in x)], *([b, *row] for b, row in zip(y, heights))]
    (tmp_path / "d.csv").write_text("\n".join(",".join(map(str, row)).replace("nan", "") for row in rows))
    picture = from_above("--data", "d.csv", "--renderer", renderer, "--color", "(z/3.01, 0, 0)", middle=(5e7, 0))
    outside = np.maximum(abs(X + 0.05) - 0.95, abs(Y + 0.25) - 0.85)
    hole = np.maximum(abs(X + 0.55) - 0.45, abs(Y + 0.35) - 0.35)
    assert_within(picture[..., 3] > 0, np.maximum(outside, -hole) * SCALE, 0)
    drawn = picture[..., 3] > 0
    assert abs(picture[drawn][:, 0] - 255 * np.interp(X[drawn], x, heights[0]) / 3.01).max() < 1.5


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_an_image_lies_flat_in_its_own_colours_or_a_maps(from_above, read, tmp_path, renderer):  # noqa: F811
    pixels = np.random.default_rng(3).integers(0, 256, (3, 5, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "p.png")
    (tmp_path / "m.csv").write_text("10,30,10,10\n30,10,10,30\n")
    picture = from_above("--kind", "image", "--renderer", renderer, "--u-range", "-1:1", "--add", "p.png", "--v-range", "0:1",
                         "--add", "m.csv", "--v-range", "-1:-0.5", projection="perspective")  # fmt: skip
    inside = (abs(X) < 1) & (abs(Y - 0.5) < 0.5)
    assert_same(
        picture[inside][:, :3], pixels[np.rint(2 - 2 * Y[inside]).astype(int), np.rint(2 * X[inside] + 2).astype(int)]
    )
    inside = (abs(X) < 1) & (abs(Y + 0.75) < 0.25)
    is_high = np.array([[0, 1, 0, 0], [1, 0, 0, 1]])[
        (Y[inside] > -0.75) * 1, np.rint(1.5 * X[inside] + 1.5).astype(int)
    ]
    assert_same(picture[inside][:, :3], np.array([(68, 1, 84), (253, 231, 37)])[is_high])
    assert not read(None, "--kind", "image", name="m.csv")[..., 2].any()


def test_points_are_balls_or_a_curve(from_above, tmp_path):  # noqa: F811
    points = np.random.default_rng(2).uniform((-1, 0.2, -1), 1, (7, 3))
    np.savetxt(tmp_path / "p.csv", points, delimiter=",")
    (tmp_path / "c.csv").write_text("-1,-1\n0,-1\n0,-0.2\n,\n0.3,nan\n0.5,-0.5\n1,-0.5\n")
    picture = from_above(
        "--width", 8, "--add", "p.csv", "--color", "red", "--add", "c.csv", "--kind", "curve", "--color", "blue"
    )
    assert_within(has(picture, RED), pixels_from(points[:, 0], points[:, 1]), 4)
    path = np.vstack(
        [np.linspace(a, b, 200) for a, b in [((-1, -1), (0, -1)), ((0, -1), (0, -0.2)), ((0.5, -0.5), (1, -0.5))]]
    )
    assert_within(has(picture, BLUE), pixels_from(*path.T), 4)


def test_columns_in_different_units_are_no_sliver(wavegrid, tmp_path):
    (tmp_path / "d.csv").write_text(",0,1.5\n10,1,2\n40,2,1\n")
    wavegrid("render", "--data", "d.csv", "--view", "top", "--size", "64x64", "--samples", 1, "--background", "transparent",
             "-o", "a.png")  # fmt: skip
    drawn = np.asarray(Image.open(tmp_path / "a.png"))[..., 3] > 0
    assert abs(drawn.any(axis=0).sum() - drawn.any(axis=1).sum()) <= 2 and drawn.sum() > 400


def test_a_saved_scene_keeps_the_file_and_all_its_points(wavegrid, tmp_path):
    (tmp_path / "scenes").mkdir()
    np.save(tmp_path / "d.npy", np.ones((2, 300)))
    wavegrid("export", "--data", "d.npy", "--save-scene", "scenes/a.ini", "-o", "a.csv")
    assert "data = ../d.npy" in (tmp_path / "scenes/a.ini").read_text()
    assert wavegrid("export", "scenes/a.ini", "-o", "-").stdout.count("\n") == 601
    assert "would overwrite" in wavegrid("export", "scenes/a.ini", "-o", "d.npy", status=2).stderr
    assert "no reference" in wavegrid("validate", "scenes/a.ini", status=2).stderr


@pytest.mark.parametrize(
    "content, words",
    [
        ("1,2,3,4\n5,6,7\n", "line 2 has 3 cells, but the table has 4 columns"),
        ("1,2,3,4\n5,six,7,8\n", "line 2, column 2: 'six' is not a number"),
        ("1,2,3,4 m\n5,6,7,8 m\n", "without units"),
        ("t,a,b\n1.5 s,2,3\n4 s,5,6\n", "line 2, column 1: '1.5 s' is not a number"),
        ("1.234;2\n3;4\n", "a decimal mark or a thousands separator"),
        ("nan,nan\nnan,nan\n", "nothing but holes"),
        ("1,2\n3,-3.4e38\n", "write nan"),
        ("", "no numbers"),
        ("y/x,1,,3\n1,4,5,6\n2,7,8,9\n", "do not both rise or fall"),
        (npy(np.ones((2, 2, 5))), "3 axes"),
    ],
    ids=range(10),
)
def test_a_faulty_file_is_refused_with_its_cause(wavegrid, tmp_path, content, words):
    (tmp_path / "d.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    messages = wavegrid("render", "--data", "d.csv", "-o", "a.png", status=2).stderr
    assert "d.csv" in messages and words in messages

"""An empty picture, and a flag that does nothing, get a note with the reason."""

import pytest

SMALL = ["--size", "64x48", "--samples", "1", "-o", "a.png"]


@pytest.mark.parametrize("look", [[], ["--axes", "on"], ["--axes", "on", "--renderer", "compute"],
                                  ["--background", "transparent"]], ids=str)  # fmt: skip
def test_only_an_empty_picture_gets_the_note(wavegrid, look):
    assert "nothing is drawn" not in wavegrid("render", "-r", 9, *SMALL, *look).stderr
    away = wavegrid("render", "-r", 9, "--eye", "0,0,5", "--target", "0,0,9", *SMALL, *look).stderr
    assert "nothing is drawn: it lies behind the camera's view, around (0, 0, 0)" in away


@pytest.mark.parametrize(
    "args, reason",
    [
        (["-e", "z = sqrt(-1 - x^2)"], "it has no point within its ranges"),
        (["-e", "z = x sqrt(t - 1)"], "at time 0, none of the grid's points is defined"),
        (["-e", "x y", "-r", 1, "--style", "surface"], "a smooth surface needs a resolution of 2 or more"),
        (["--eye", "0,0,5", "--target", "9,0,0", "--fov", 5], "it lies outside the camera's view"),
        (["--eye", "1e6,1e6,1e6"], "no larger than a pixel"),
        (["-e", "(u + v, 0, 0)", "--style", "surface"], "the surface has no area"),
        (["-e", "z = x^2 + y^2", "--z-range", "5:6"], "it lies outside the box, between (-1, -1, 0) and (1, 1, 2)"),
        (["-e", "x y", "--add", "z = x + 10", "--z-range", "-2:2"], "object 2: it lies outside the box"),
        (["-e", "z = 1/x^2", "--z-range", "-2:-1"], "none of its points lies inside the box"),
        (["-e", "z = ln(-1 - x^2)", "--add", "z = sqrt(-2 - y^2)"], "object 2: nothing is drawn: it has no point"),
    ],
)
def test_the_reason_is_named(wavegrid, args, reason):
    assert reason in wavegrid("render", "-r", 9, *args, *SMALL).stderr


def test_a_run_of_empty_frames_gets_one_note(wavegrid):
    run = wavegrid("render", "-e", "z = x sqrt(t - 1)", "-r", 9, *SMALL, "--duration", 0.1, "-o", "a%d.png")
    assert run.stderr.count("nothing is drawn") == 1


@pytest.mark.parametrize(
    "args, said",
    [
        (["validate", "--size", "9x9", "--color", "magma"], "'validate' ignores --color, --size"),
        (["export", "-o", "a.csv", "--axes", "on", "--renderer", "plain"], "'export' ignores --renderer, --axes"),
        (["render", *SMALL, "--vsync", "off"], "'render' ignores --vsync"),
        (["render", *SMALL, "--hold", 2], "--hold is ignored: it times a --morph"),
        (["render", *SMALL, "--seed", 2], "--seed is ignored"),
    ],
)
def test_an_ignored_flag_is_named_unless_it_is_saved(wavegrid, args, said):
    assert said in wavegrid(*args, "-r", 4).stderr
    assert wavegrid(*args, "-r", 4, "--save-scene", "s.ini").stderr == ""


@pytest.mark.parametrize("command", [["validate"], ["export", "-o", "a.csv"]], ids=str)
@pytest.mark.parametrize("flag", [["--color", "viridas"], ["--size", "big"], ["--color", "(1, 2)"]], ids=str)
def test_a_bad_value_is_refused_all_the_same(wavegrid, command, flag):
    wavegrid(*command, *flag, "-r", 4, status=2)


def test_a_range_of_no_width_is_for_a_variable_that_is_not_used(wavegrid):
    rows = wavegrid("export", "-e", "z = 3x", "--v-range", "2:2", "-r", 2, "-o", "-").stdout.splitlines()[1:]
    assert [[float(cell) for cell in row.split(",")] for row in rows] == 2 * [[-1, 2, -3], [0, 2, 0]]
    assert "must differ" in wavegrid("export", "-e", "z = x y", "--v-range", "2:2", "-o", "-", status=2).stderr


def test_one_name_with_two_meanings_gets_a_note(wavegrid, tmp_path):
    section = "[{}]\ndefine = c = 1; f(x) = {}\nparam = k={}\nformula = z = k c f(x)\n"
    (tmp_path / "s.ini").write_text("version = 2\n" + section.format("a", "x^2", 1) + section.format("b", "-x", 2))
    said = wavegrid("validate", "s.ini", "-r", 2).stderr
    assert "s.ini:7: define: 'f' belongs to the whole scene" in said and "s.ini:8: param: 'k' belongs" in said
    assert "'c'" not in said
    flags = ["validate", "-r", 2, "--param", "k=1", "-e", "k x", "--param", "k=2"]
    assert wavegrid(*flags).stderr == ""
    assert "--param: 'k' belongs" in wavegrid(*flags, "--add", "k y", "--param", "k=3").stderr

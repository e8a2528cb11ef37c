"""The exported page, opened from disk in one headless Chromium."""

import csv
from urllib.parse import parse_qs, urlencode

import numpy as np
import pytest
from chromium import Browser, block_of, decode_png
from conftest import SOURCE
from PIL import Image

PLAIN = ["--samples", 1, "--shadows", "off", "--background", "transparent"]
BUMP = ["-e", "z = a exp(-4(x^2 + y^2))", "--param", "a=0.5:0:1:0.25", "--style", "surface", "-r", 24, *PLAIN]
MARKUP = '</script><img src=x onerror=alert(1)><!-- {{scene}} "&amp; θ'


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("chromium"))
    yield started
    started.close()


@pytest.fixture
def page(chromium, wavegrid, tmp_path):
    """Exports a page and opens it. Afterwards nothing but that file may have been asked for."""

    def show(*args, **options):
        wavegrid("export", *args, "-o", "a.html", checked="--kernel" in args)
        chromium.open(tmp_path / "a.html", **options)
        return chromium

    yield show
    assert {url for url in chromium.requests if not url.startswith(("data:", "blob:"))} == {
        (tmp_path / "a.html").as_uri()
    }
    assert chromium.complaints == []


def difference(a, b):
    return np.abs(a - b).max(axis=2).mean()


def native_picture(wavegrid, tmp_path, like, *args):
    wavegrid("render", *args, "--size", f"{like.shape[1]}x{like.shape[0]}", "-o", "a.png", checked=False)
    return decode_png((tmp_path / "a.png").read_bytes())


def assert_alike(found, native, name):
    drawn, wanted = found[..., 3] > 0, native[..., 3] > 0
    both = drawn & wanted
    assert wanted.mean() > 0.01, name
    assert both.sum() >= 0.95 * max(wanted.sum(), drawn.sum()), name
    assert (np.abs(found - native).max(axis=2)[both] <= 12).mean() > 0.9, name


def compare_scenes(browser, wavegrid, tmp_path, scenes):
    """Each exported scene is put into the page that is open, which saves starting another."""
    for name, args in scenes.items():
        wavegrid("export", *PLAIN, *args, "-o", "b.html", checked=False)
        assert (
            browser.run("return page.change('open', values[0])", block_of(tmp_path / "b.html", "scene").decode()) == ""
        )
        found = browser.picture()
        assert browser.text("#status") == "", name
        assert_alike(found, native_picture(wavegrid, tmp_path, found, *PLAIN, *args), name)


def scene_in_link(browser):
    browser.wait_for("location.hash.includes('scene=')")
    return parse_qs(browser.run("return location.hash")[1:])["scene"][0]


def camera_of(browser):
    lines = dict(
        line.split(" = ", 1)
        for line in browser.run("return page.core.call('scene_text', 0)").splitlines()
        if " = " in line
    )
    return [np.array(lines[key].split(","), float) for key in ("eye", "target")]


# ---- Points and pictures ----

POINTS = """
    return values[0].map(scene => page.core.call("open", scene) || page.core.call("begin", 8, 8, 1, 1, 0, 0) ||
                                  Array.from(page.core.points(0), String));"""


def test_the_devices_points_are_those_of_the_formula_cases(page):
    with open(SOURCE / "tests/data/formula_cases.tsv", encoding="utf-8", newline="") as file:
        cases = sorted(list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:])

    def starting_at(value):
        return f"{value}:{float(value) + max(abs(float(value)), 1) / 1024!r}"

    scenes = [f"formula = {z}\nu-range = {starting_at(x)}\nv-range = {starting_at(y)}\ntime = {t}\nresolution = 1\nevaluate = gpu\n"
              for z, x, y, t, *_ in cases]  # fmt: skip
    browser = page(*BUMP)
    browser.picture()
    found = [point for k in range(0, len(scenes), 20) for point in browser.run(POINTS, scenes[k : k + 20])]

    def is_right(point, expected):
        if isinstance(point, str) or expected == "refused":
            return isinstance(point, str) and expected == "refused"
        return float(point[2]) == pytest.approx(float(expected), rel=1e-4, abs=1e-4, nan_ok=True)

    assert len(found) > 400
    wrong = [f"{case}: {point}" for case, point in zip(cases, found) if not is_right(point, case[4])]
    assert not wrong, "\n".join(wrong)


def test_what_floats_cannot_hold_is_evaluated_in_doubles(page):
    browser = page("-e", "z = (1e6 + x y) - 1e6 cos(x/1e5)", "-r", 16, "--sampling", "ends", *PLAIN)
    browser.picture()
    x, y, z = np.array(browser.run("return Array.from(page.core.points(0))")).reshape(16, 16, 3).transpose(2, 0, 1)
    assert np.allclose(x[0], np.linspace(-1, 1, 16), atol=1e-6)
    assert np.abs(z - (1e6 + x * y - 1e6 * np.cos(x / 1e5))).max() < 1e-5
    assert "evaluated in doubles" in browser.text("#notes")


def test_the_gallery_is_as_the_program_draws_it(page, wavegrid, tmp_path):
    names = [path.stem for path in (SOURCE / "assets/gallery").glob("*.ini")]
    assert len(names) >= 20
    compare_scenes(
        page(*BUMP, size=(220, 100)), wavegrid, tmp_path, {name: ["-f", name, "-r", 48] for name in sorted(names)}
    )


def test_each_kind_and_look_is_as_the_program_draws_it(page, wavegrid, tmp_path):
    sheet = ["--style", "surface", "-r", 24]
    scenes = {
        "morphing cubes": ["--morph", "cycle", "-t", 1.5, "-r", 16],
        "implicit cubes": ["-e", "x^2 + y^2 + z^2 = 1", "--style", "cubes", "-r", 12],
        # With branches for its choices, SwiftShader does not finish compiling this.
        "many choices": ["-e", "x^2/a + y^2/(2a) + z^2/(3a) + x y/(5a) + y z/(7a) + abs(x)^2.5 = 1", "--param", "a=1.1"],
        "rims and jumps": [*sheet, "-e", "z = floor(2x)/4 + sqrt(1 - x^2 - y^2)", "--z-range", "-1:0.9", "--grid-lines", 4],
        "layers": [*sheet, "-e", "z = x y", "--color", "red", "--opacity", 0.5, "--add", "x^2 + y^2 + z^2 < 0.6", "--color", "blue",
                   "--opacity", 0.4, "--add", "z = -0.3", "--color-by", "x", "--contours", 3, "--projection", "orthographic"],
        "marks": ["-e", "(-y, x, z/3)", "-r", 3, "--add", "(cos 3u, sin 3u, u)", "--color", "(u, 1, 0)", "--add", "(0, 0, 1)"],
        "shadows": [*sheet, "-e", "z = -1", "--add", "z = x/3 + 0 sqrt(0.4 - x^2 - y^2)", "--shadows", "on"],
    }  # fmt: skip
    compare_scenes(page(*BUMP, size=(300, 140)), wavegrid, tmp_path, scenes)


def test_a_sheet_in_doubles_leaves_out_the_cells_that_jump(page, wavegrid, tmp_path):
    scene = ["-e", "z = floor(2x)/2 + floor(2y)/2", "--style", "surface", "-r", 48, "--evaluate", "cpu", *PLAIN]
    found = page(*scene).picture()
    drawn, wanted = found[..., 3] > 0, native_picture(wavegrid, tmp_path, found, *scene)[..., 3] > 0
    assert wanted[drawn].mean() > 0.98 and drawn[wanted].mean() > 0.8


def test_data_and_a_kernels_still_travel_with_the_page(page, wavegrid, tmp_path):
    np.save(tmp_path / "heights.npy", np.sin(np.arange(35).reshape(5, 7)) / 4 - 1.5)
    (tmp_path / "points.csv").write_text("0,0,2\n1,0.5,1.5\n-1,0.3,1.8\n0.2,-1,1.2\n")
    scene = ["--kernel", SOURCE / "assets/kernels/wave.comp", "-r", 16, "--add", "heights.npy", "--u-range", "-1:1",
             "--v-range", "-1:1", "--add", "points.csv", "--width", 9, "-t", 0.4, *PLAIN]  # fmt: skip
    browser = page(*scene)
    found = browser.picture()
    assert_alike(found, native_picture(wavegrid, tmp_path, found, *scene), "attachments")
    assert "does not hold 'other.csv'" in browser.run("return page.change('add', 'other.csv')")


def test_a_simulation_and_a_picture_keep_their_own_colours(page, wavegrid, tmp_path):
    (tmp_path / "ramp.comp").write_text(
        """#version 450
        layout(local_size_x = 8) in;
        layout(binding = 0) buffer Heights { float heights[]; };
        void main() { heights[gl_GlobalInvocationID.x] += 0.01 * float(gl_GlobalInvocationID.x % 7); }"""
    )
    Image.fromarray((np.arange(90).reshape(5, 6, 3) * 37 % 256).astype(np.uint8)).save(tmp_path / "photo.png")
    simulation = ["--kernel", "ramp.comp", "--buffer", "heights=8x6", "--step", "main", "--color", "heights", "-t", 0.1]
    for scene in simulation, ["--data", "photo.png", "--kind", "image"]:
        found = page(*scene, *PLAIN).picture()
        assert_alike(found, native_picture(wavegrid, tmp_path, found, *scene, *PLAIN), scene)


def test_axes_and_labels_stand_where_the_program_puts_them(page, wavegrid, tmp_path):
    scene = [*BUMP, "--axes", "on", "--title", "A bump", "--color", "viridis"]
    found = page(*scene, size=(640, 300)).picture()
    drawn, wanted = found[..., 3] > 20, native_picture(wavegrid, tmp_path, found, *scene)[..., 3] > 20

    def widened(mask):
        return np.any([np.roll(mask, (y, x), (0, 1)) for x in range(-2, 3) for y in range(-2, 3)], axis=0)

    assert drawn[:25].any() and widened(drawn)[wanted].mean() > 0.99 and widened(wanted)[drawn].mean() > 0.99


# ---- Controls ----


def test_changes_show_and_the_link_and_files_keep_them(page, wavegrid, tmp_path):
    browser = page(*BUMP)
    first = browser.picture()
    browser.run(
        """window.compiled = 0;
                   const link = page.gl.linkProgram;
                   page.gl.linkProgram = program => (compiled++, link.call(page.gl, program));
                   $('input[type=range]').focus();"""
    )
    browser.press("ArrowRight")
    slid = browser.picture()
    assert difference(first, slid) > 1 and browser.run("return [compiled, $('input[type=number]').value]") == [
        0,
        "0.75",
    ]

    browser.enter(".object textarea", "z = a sin(3x")
    assert "(" in browser.text(".object .error") and difference(slid, browser.picture()) == 0
    browser.enter(".object textarea", "z = a sin(3x)")
    assert browser.text(".object .error") == "" and difference(slid, browser.picture()) > 1
    assert browser.run("return compiled") > 0
    browser.run("$('summary').click()")
    browser.enter("#new-param", "b=1:0:2")
    browser.enter("#new-object", "(0, 0, b)")
    browser.run("$('#view').focus()")
    browser.press("ArrowLeft")
    edited = browser.picture()
    browser.wait_for("location.hash.includes('eye')")
    assert "formula = z = a sin(3x)\n" in scene_in_link(browser) and "param = b=1:0:2\n" in scene_in_link(browser)

    assert difference(edited, decode_png(browser.download("#save-picture", "a.png").read_bytes())) == 0
    assert_alike(
        edited, native_picture(wavegrid, tmp_path, edited, browser.download("#save-scene", "a.ini")), "saved scene"
    )
    browser.open(tmp_path / "a.html", browser.run("return location.hash"))
    assert difference(edited, browser.picture()) == 0
    browser.run("$('#revert').click()")
    assert difference(first, browser.picture()) == 0


def test_objects_are_hidden_removed_and_missed(page):
    browser = page(*BUMP, "--add", "z = x - 1", "-r", 8, "--eye", "3,3,3", "--target", "0,0,0")
    both = browser.picture()
    browser.run("$('.object:last-child input').click()")
    one = browser.picture()
    browser.run("$('.object:last-child input').click(); $('.object:last-child button').click()")
    assert difference(both, one) > 1 and difference(one, browser.picture()) == 0
    browser.enter(".object textarea", "z = sqrt(-1 - x^2)")
    assert browser.picture()[..., 3].max() == 0 and "no point within its ranges" in browser.text("#status")


def test_time_runs_and_pauses(page):
    browser = page("-r", 8, "--samples", 1, fragment="")
    browser.wait_for("page.player.seconds > 0.1")
    browser.run("$('#view').focus()")
    browser.press(" ")
    browser.wait_for("location.hash.includes('paused')")
    browser.picture()
    seconds, address, points = browser.run(
        "return [page.player.seconds, location.hash, Array.from(page.core.points(0))]"
    )
    x, y, z = np.array(points).reshape(-1, 3).T
    assert float(address.split("=")[1]) == seconds and np.abs(y - np.sin(np.pi * (x + z + seconds))).max() < 1e-4


def test_the_mouse_and_keys_move_the_camera(page):
    browser = page(*BUMP, "--eye", "0,-4,0", "--target", "0,0,0", "--aspect", "true", "--fov", 90, size=(600, 200))

    def drag(button, x, y):
        buttons = {"left": 1, "right": 2}[button]
        for kind, at in (
            ("mousePressed", (100, 100)),
            ("mouseMoved", (100 + x, 100 + y)),
            ("mouseReleased", (100 + x, 100 + y)),
        ):
            browser.send(
                "Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], button=button, buttons=buttons, clickCount=1
            )

    # The picture's height is half a turn, or 8 units at the target.
    drag("left", 100, 0)
    assert np.allclose(camera_of(browser), [[-4, 0, 0], [0, 0, 0]], atol=1e-6)
    drag("right", 0, 25)
    assert np.allclose(camera_of(browser), [[-4, 0, 1], [0, 0, 1]], atol=1e-6)
    browser.send("Input.dispatchMouseEvent", type="mouseWheel", x=165, y=100, deltaX=0, deltaY=-100)
    browser.wait_for("!page.core.call('scene_text', 0).includes('eye = -4')")
    assert -3.8 < camera_of(browser)[0][0] < -3
    browser.press("Home")
    browser.press("-")
    assert np.allclose(camera_of(browser), [[0, -4.6, 0], [0, 0, 0]], atol=1e-6)


def test_it_fits_a_phone_and_answers_to_fingers(page):
    browser = page(*BUMP, "--eye", "0,-4,0", "--target", "0,0,0", "--aspect", "true", "--title", "W" * 90, "--name", "n" * 90,
                   size=(360, 640), is_phone=True)  # fmt: skip
    sides = browser.run(
        """$('#more').open = true;
                           return [...document.querySelectorAll('#view, h1, button, input, textarea')]
                               .map(element => element.getBoundingClientRect()).flatMap(box => [box.left, box.right])"""
    )
    assert min(sides) >= 0 and max(sides) == 360 == browser.run("return innerWidth")

    def touch(*moments):
        for kind, fingers in zip(("touchStart", "touchMove", "touchEnd"), (*moments, [])):
            points = [{"x": x, "y": 180, "id": k} for k, x in enumerate(fingers)]
            browser.send("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        browser.run("await new Promise(requestAnimationFrame)")
        return np.subtract(*camera_of(browser))

    assert np.allclose(touch([90], [270]), [-4, 0, 0], atol=1e-3)
    assert np.allclose(touch([140, 220], [100, 260]), [-2, 0, 0], atol=1e-3)


def test_tab_reaches_every_control(page):
    browser = page(*BUMP, "--define", "f(x) = x", "--add", "z = f(x) t", "-r", 4)
    controls = "[...document.querySelectorAll('#view, button, input, textarea, summary')]"
    for index in range(browser.run(f"return {controls}.length")):
        browser.press("Tab")
        assert browser.run(f"return {controls}.indexOf(document.activeElement)") == index


# ---- Text, and trouble ----


def test_text_stays_text(page, tmp_path):
    def assert_is_text(browser):
        assert browser.run("return [document.title, $('h1').textContent, $('.object span').textContent]") == [
            MARKUP
        ] * 2 + ["<b>x"]
        assert browser.run("return [document.querySelectorAll('img, b').length, document.scripts.length]") == [0, 4]

    browser = page(*BUMP, "--title", MARKUP, "--x-label", MARKUP, "--axes", "on", "--name", "<b>x")
    assert_is_text(browser)
    scene = block_of(tmp_path / "a.html", "scene").decode()
    browser.run("location.hash = values[0]", urlencode({"scene": scene.replace("exp(", "sin(")}))
    browser.wait_for("$('.object textarea').value.includes('sin(')")
    assert_is_text(browser)
    browser.run("location.hash = values[0]", urlencode({"scene": "<img src=x> = 1"}))
    browser.wait_for("$('#link-error').textContent")
    assert "unknown key '<img src'" in browser.text("#link-error")
    assert_is_text(browser)
    assert browser.picture()[..., 3].max() == 255


def test_a_lost_context_is_reported_and_recovered(page):
    browser = page(*BUMP)
    browser.enter(".object textarea", "z = a x y")
    before = browser.picture()
    browser.run("window.loser = page.gl.getExtension('WEBGL_lose_context'); loser.loseContext()")
    browser.wait_for("$('#status').textContent.includes('taken the GPU away')")
    browser.run("loser.restoreContext()")
    browser.wait_for_load()
    assert difference(before, browser.picture()) == 0 and browser.text("#status") == ""
    browser.complaints = [each for each in browser.complaints if "CONTEXT_LOST" not in str(each)]


def test_without_webgl2_it_says_so(page, chromium):
    source = "HTMLCanvasElement.prototype.getContext = () => null"
    script = chromium.send("Page.addScriptToEvaluateOnNewDocument", source=source)
    try:
        browser = page(*BUMP)
        assert "no WebGL2" in browser.text("#status") and "z = a exp(-4(x^2 + y^2))" in browser.text("#panel")
    finally:
        chromium.send("Page.removeScriptToEvaluateOnNewDocument", **script)

"""The pointer moves the camera. Saved scenes say where it went, and the geometry is checked here."""

import signal

import numpy as np
import pytest

WIDTH, HEIGHT, FOV = 160, 120, 40
EYE = np.array([2.6, 2.2, 3.4])
SIZE = ["--size", f"{WIDTH}x{HEIGHT}", "--fov", FOV]
PLACED = [*SIZE, "--speed", 0, "--eye", "2.6,2.2,3.4", "--target", "0,0,0"]


def camera(view):
    scene = view.save_scene()
    return [np.array(scene[key].split(","), float) for key in ("eye", "target")]


def project(point, eye, target):
    """The pixel at which a point shows, with y up."""
    forward = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(forward, [0, 1, 0])
    right /= np.linalg.norm(right)
    seen = point - eye
    pixels = HEIGHT / 2 / np.tan(np.radians(FOV / 2)) / (seen @ forward)
    return np.array([WIDTH / 2 + pixels * (seen @ right), HEIGHT / 2 - pixels * (seen @ np.cross(right, forward))])


def test_drags_orbit_and_pan_and_r_resets(window):
    view = window(*PLACED, "-r", 10)
    view.drag((100, 90), (130, 90))
    eye, target = camera(view)
    assert np.allclose(target, 0) and np.allclose([np.linalg.norm(eye), eye[1]], [np.linalg.norm(EYE), EYE[1]])
    assert project(EYE * [0.1, 0, 0.1], eye, target)[0] > WIDTH / 2 + 3, "the near side follows the pointer"

    view.drag((100, 5), (100, 115))
    eye, target = camera(view)
    assert 0.999 < eye[1] / np.linalg.norm(eye) < 1, "it stops short of the pole"

    for button, modifier in [(3, None), (2, None), (1, "shift")]:
        view.key("r")
        if modifier:
            view.xdotool("keydown", modifier)
        view.drag((100, 90), (130, 70), button)
        if modifier:
            view.xdotool("keyup", modifier)
        eye, target = camera(view)
        assert np.allclose(eye - target, EYE)
        assert np.allclose(project(np.zeros(3), eye, target), [WIDTH / 2 + 30, HEIGHT / 2 - 20])


def test_zoom_ends_on_single_cubes_under_the_pointer(window):
    resolution = 1048576
    view = window(*PLACED, "-e", "y = -x/2", "--aspect", "true", "-r", resolution)
    aim = np.array([0.5, -0.25, -0.25])
    x, y = project(aim, EYE, np.zeros(3)).astype(int)

    def cubes_above():
        eye, _ = camera(view)
        return (eye[1] + eye[0] / 2) / (2 / resolution)

    def staircase(shown):
        """Only from close by are there large flat faces of two shades: tops and sides."""
        shades, counts = np.unique(shown.sum(axis=2), return_counts=True)
        common = shades[counts > shown[..., 0].size / 10]
        return common.size >= 2 and np.ptp(common) > 20 and (np.diff(shown.sum(axis=2)) != 0).mean() < 0.1

    assert not staircase(view.pixels())
    view.click(x, y, button=4, times=80)  # 0.8 to this power would end far inside a cube
    view.wait_pixels(staircase, "single cubes")
    view.wait(lambda: cubes_above() < 4, "the camera to close in")
    view.click(x, y, button=4, times=10)
    assert 0.75 < cubes_above() < 4, "the eye stays outside the cubes"
    assert np.linalg.norm(camera(view)[0] - aim) < 0.08, "within a pixel or two of the first picture"

    view.click(x, y, button=5, times=40)
    view.wait(lambda: cubes_above() > 8, "the camera to back away")


def test_orthographic_zoom_keeps_the_point_under_the_pointer(window):
    view = window(*PLACED, "-e", "y = -x/2", "--aspect", "true", "-r", 20, "--style", "surface", "--sampling", "ends",
                  "--projection", "orthographic")  # fmt: skip
    aim = np.array([-0.8, 0.4, -0.6])

    def place(eye, target):
        """It shows where perspective would put it if it were as far away as the target."""
        forward = (target - eye) / np.linalg.norm(target - eye)
        return project(aim - forward * ((aim - target) @ forward), eye, target)

    before = place(EYE, np.zeros(3))
    view.wait_pixels(lambda shown: np.ptp(shown.sum(axis=2)) > 100, "the sheet")
    view.click(*before.astype(int), button=4, times=3)
    view.wait(lambda: np.linalg.norm(np.subtract(*camera(view))) < 0.52 * np.linalg.norm(EYE), "three notches")
    eye, target = camera(view)
    assert np.linalg.norm(eye - target) == pytest.approx(0.8**3 * np.linalg.norm(EYE))
    assert np.abs(place(eye, target) - before).max() < 1
    assert abs((aim - target) @ EYE) < 0.3, "it now turns about that point's depth"


def test_scrolls_and_keys_that_arrive_together_act_in_order(window):
    view = window(*PLACED, "-r", 10)
    view.process.send_signal(signal.SIGSTOP)
    view.click(WIDTH // 2, HEIGHT // 2, button=5, times=2)
    view.key("ctrl+s", "r")
    view.process.send_signal(signal.SIGCONT)
    view.wait_message("saved wavegrid-001.ini")
    assert "eye = 2.6,2.2,3.4" not in (view.folder / "wavegrid-001.ini").read_text().splitlines()
    assert np.allclose(camera(view)[0], EYE)


def test_a_moved_camera_outlasts_a_change_of_function(window):
    view = window(*SIZE, "-r", 10)
    assert "eye" not in view.save_scene()
    view.drag((100, 90), (130, 80))
    moved = camera(view)
    view.key("Right", "Up")
    view.wait_title("multi-wave | 400 cubes")
    assert np.array_equal(camera(view), moved)


def test_orbit_turns_the_camera(window):
    view = window(*PLACED, "-r", 10, "--orbit", 60)
    view.wait(lambda: abs(camera(view)[0][0] - EYE[0]) > 0.05, "a turn")
    view.key("space")
    eye, _ = camera(view)
    assert eye[1] == pytest.approx(EYE[1]) and np.linalg.norm(eye) == pytest.approx(np.linalg.norm(EYE))
    assert np.cross(EYE, eye)[1] > 0, "anticlockwise, seen from above"

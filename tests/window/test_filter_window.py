"""`wavegrid filter` without -o."""

import numpy as np
from PIL import Image

COLORS = np.array(
    [[[255, 0, 0], [0, 255, 0], [0, 0, 255], [200, 100, 50]], [[9, 9, 9], [255] * 3, [0, 90, 90], [0] * 3]]
)
GRAYS = np.repeat(np.round(COLORS @ [0.2126, 0.7152, 0.0722])[..., None], 3, axis=2)


def shows(view, image, zoom, left, top):
    """The image, enlarged by `zoom`, stands at this place in a plain margin."""

    def matches(shown):
        expected = np.full_like(shown, 20)
        large = image.repeat(zoom, 0).repeat(zoom, 1)
        expected[top : top + large.shape[0], left : left + large.shape[1]] = large
        return np.abs(shown - expected).max() <= 1

    view.wait_pixels(matches, "the image")


def test_it_flips_and_keeps_proportions(window, tmp_path):
    Image.fromarray(COLORS.astype(np.uint8)).save(tmp_path / "in.png")
    view = window("filter", "in.png")
    assert view.box()[2:] == [512, 256]
    shows(view, GRAYS, 128, 0, 0)
    view.key("space")
    view.wait_title("original")
    view.resize(200, 300)
    shows(view, COLORS, 50, 0, 100)
    view.key("space")
    view.resize(400, 60)
    shows(view, GRAYS, 30, 140, 0)
    view.key("Escape")
    view.finish()


def test_a_large_image_is_averaged_down(window, tmp_path):
    stripes = np.zeros((100, 2560, 3), np.uint8)
    stripes[:, ::2] = 200
    Image.fromarray(stripes).save(tmp_path / "in.png")
    view = window("filter", "in.png")
    assert view.box()[2] == 1280
    shows(view, np.full((50, 1280, 3), 100), 1, 0, 7)


def test_frames_and_screenshot(wavegrid, desktop, tmp_path):
    Image.fromarray(COLORS.astype(np.uint8)).save(tmp_path / "in.png")
    wavegrid("filter", "in.png", "--frames", 3, "--screenshot", "shot.png", env=desktop.env)
    assert np.abs(np.asarray(Image.open(tmp_path / "shot.png").convert("RGB")) - GRAYS).max() <= 1
    assert "no display" in wavegrid("filter", "in.png", status=3, env={"DISPLAY": "", "WAYLAND_DISPLAY": ""}).stderr

"""An independent picture of an implicit surface: NumPy, doubles, and no bounds.

A surface is given by a lower bound on the distance to it, written by hand, and each ray steps by that bound.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image


@dataclass
class View:
    """A camera with z up, and a box from -reach to reach."""

    eye: tuple = (2.6, -3.4, 2.2)
    target: tuple = (0, 0, 0)
    fov: float = 40
    reach: float = 1
    size: tuple = (128, 96)

    def flags(self):
        ranges = [word for axis in "xyz" for word in (f"--{axis}-range", f"{-self.reach}:{self.reach}")]
        eye, target = (",".join(map(str, point)) for point in (self.eye, self.target))
        size = f"{self.size[0]}x{self.size[1]}"
        camera = ["--eye", eye, "--target", target, "--fov", self.fov, "--size", size]
        return [*ranges, *camera, "--samples", 1, "--shadows", "off", "--background", "transparent"]

    def position_flags(self):
        """Makes each pixel's colour the position that it shows."""
        parts = ", ".join(f"{axis}/{2 * self.reach} + 0.5" for axis in "xyz")
        return [*self.flags(), "--lighting", "off", "--color", f"({parts})"]

    def rays(self):
        """Unit directions, with the shape (rows, columns, 3)."""
        forward = unit(np.subtract(self.target, self.eye))
        right = unit(np.cross(forward, (0, 0, 1)))
        down = np.cross(forward, right)
        columns, rows = np.meshgrid(*(np.arange(count) + 0.5 - count / 2 for count in self.size))
        pixel = 2 * np.tan(np.radians(self.fov) / 2) / self.size[1]
        return unit(forward + pixel * (columns[..., None] * right + rows[..., None] * down))

    def through_box(self, rays):
        ends = np.stack([(wall - np.array(self.eye)) / rays for wall in (-self.reach, self.reach)])
        return np.maximum(ends.min(0).max(-1), 0), ends.max(0).min(-1)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def cast(view, distance, close=1e-6):
    """The points that the rays meet, NaN for none; and which rays came to an end."""
    rays = view.rays().reshape(-1, 3)
    along, end = view.through_box(rays)
    points = np.full(rays.shape, np.nan)
    going = np.flatnonzero(along < end)
    for _ in range(3000):
        at = view.eye + along[going, None] * rays[going]
        step = distance(*at.T)
        points[going[step < close]] = at[step < close]
        along[going] += step
        going = going[(step >= close) & (along[going] < end[going])]
        if going.size == 0:
            break
    ended = np.ones(len(rays), bool)
    ended[going] = False
    return points.reshape(*view.size[::-1], 3), ended.reshape(view.size[::-1])


def cast_cubes(view, cells):
    """The same for cubes, where cells[i, j, k] says that there is one. Gives the indices of each ray's first, or -1."""
    count = len(cells)
    rays = view.rays().reshape(-1, 3)
    # Between two crossings of the lattice's planes, a ray is in one cell.
    planes = np.linspace(-view.reach, view.reach, count + 1)
    crossings = np.sort(((planes[:, None] - view.eye)[None] / rays[:, None]).reshape(len(rays), -1))
    middles = (crossings[:, 1:] + crossings[:, :-1]) / 2
    places = (view.eye + middles[..., None] * rays[:, None] + view.reach) * (count / (2 * view.reach))
    indices = np.clip(np.floor(places).astype(int), 0, count - 1)
    met = ((places > 0) & (places < count)).all(-1) & (crossings[:, :-1] > 0) & cells[tuple(indices.transpose(2, 0, 1))]
    first = np.where(met.any(1)[:, None], indices[np.arange(len(rays)), met.argmax(1)], -1)
    return first.reshape(*view.size[::-1], 3)


def light(view, normals):
    """The sRGB grey, 0 to 255, of a white surface in the documented light, with no shadows."""
    rays = view.rays()
    normals = unit(normals) * -np.sign((normals * rays).sum(-1, keepdims=True))
    key, fill = unit(np.array([-1.0, -1, 2])), unit(np.array([0.9, -0.3, -0.1]))
    facing = np.maximum(normals @ key, 0)
    gloss = 0.2 * np.minimum(4 * facing, 1) * np.maximum((normals * unit(key - rays)).sum(-1), 0) ** 60
    linear = np.minimum(0.27 + 0.09 * normals[..., 2] + 0.22 * np.maximum(normals @ fill, 0) + 0.76 * facing + gloss, 1)
    return 255 * (1.055 * linear ** (1 / 2.4) - 0.055)


def read(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(float)


def positions(view, picture):
    """From a picture made with position_flags; NaN where it is empty."""
    return np.where(picture[..., 3:] > 0, (picture[..., :3] / 255 - 0.5) * 2 * view.reach, np.nan)

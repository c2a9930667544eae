"""Each printed part is one closed solid that prints unsupported, and everything fits inside."""

import math
import re
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from hardware.diagrams.pinmap import HARDWARE

PRINTED = ["console shell", "console base", "pod shell", "pod base"]
# Lettering only removes plastic, and is most of the work.
ROUGH = ["labels=false", "$fn=12"]
FITS = {
    "console overlaps, full": [*ROUGH, "energy_buttons=true", "stage_display=true"],
    "console overlaps, Zero": [*ROUGH, 'pi_model="zero"'],
    "pod overlaps, plain": ROUGH,
    "pod overlaps, buttons": [*ROUGH, "pod_buttons=6"],
}
TOO_BIG = {"pod overlaps, big reader": [*ROUGH, "pn532_board=[80,40]"]}


@pytest.fixture(scope="module")
def exported(program, tmp_path_factory):
    """For each job: OpenSCAD's log, and the triangles."""
    openscad, jobs = program("openscad"), {**FITS, **{name: [] for name in PRINTED}, **TOO_BIG}
    folder = tmp_path_factory.mktemp("meshes")

    def export(job):
        model, part = job.split(",")[0].split()
        mesh, defines = folder / f"{job}.stl", [f"-D{each}" for each in (f'part="{part}"', *jobs[job])]
        command = [openscad, "--export-format=asciistl", "-o", mesh, *defines, f"{model}.scad"]
        log = subprocess.run(command, cwd=HARDWARE / "enclosure", capture_output=True, text=True).stderr
        found = re.findall(r"vertex (\S+) (\S+) (\S+)", mesh.read_text() if mesh.exists() else "")
        points = [tuple(map(float, point)) for point in found]
        return log, [points[n : n + 3] for n in range(0, len(points), 3)]

    with ThreadPoolExecutor(3) as pool:
        return dict(zip(jobs, pool.map(export, jobs), strict=True))


def edges(triangles):
    return Counter((corners[n - 1], corners[n]) for corners in triangles for n in range(3))


def pieces(triangles):
    neighbours, count = defaultdict(list), 0
    for start, end in edges(triangles):
        neighbours[start].append(end)
    while neighbours:
        count, reached = count + 1, [next(iter(neighbours))]
        while reached:
            reached += neighbours.pop(reached.pop(), [])
    return count


def overhangs(triangle):
    a, b, c = triangle
    u, v = ([point[n] - a[n] for n in range(3)] for point in (b, c))
    normal = [u[n - 2] * v[n - 1] - u[n - 1] * v[n - 2] for n in range(3)]
    area = math.hypot(*normal) / 2
    return area > 0.01 and -normal[2] / (2 * area) > math.sin(math.radians(46))


@pytest.mark.long
@pytest.mark.parametrize("part", PRINTED)
def test_a_part_is_one_closed_solid(exported, part):
    log, triangles = exported[part]
    assert not re.search("WARNING|ERROR", log)
    directed = edges(triangles)
    assert all(count == 1 and directed[end, start] == 1 for (start, end), count in directed.items())
    assert pieces(triangles) == 1


@pytest.mark.parametrize("part", PRINTED)
def test_a_part_lies_on_a_small_bed_and_needs_no_support(exported, part):
    _, triangles = exported[part]
    xs, ys, zs = zip(*(point for triangle in triangles for point in triangle), strict=True)
    assert min(zs) == pytest.approx(0, abs=1e-6)
    assert max(max(xs) - min(xs), max(ys) - min(ys)) <= 180
    # What hangs above the lettering must be a short bridge: a vent's end, or the crown of a hole.
    hanging = [each for each in triangles if overhangs(each) and max(z for *_, z in each) > 0.61]
    for triangle in hanging:
        assert min(math.dist(triangle[n - 1], triangle[n]) for n in range(3)) < 3, triangle


@pytest.mark.parametrize("build", FITS)
def test_nothing_overlaps(exported, build):
    log, triangles = exported[build]
    assert not triangles
    assert "top level object is empty" in log
    assert not re.search("WARNING|ERROR", log)


def test_a_part_that_does_not_fit_is_noticed(exported):
    _, triangles = exported["pod overlaps, big reader"]
    assert triangles

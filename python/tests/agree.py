"""Checks that the package which Python imports gives the command's results, to the bit.

The tests call these functions. scripts/try-python runs this file where the package is installed:
agree.py PROGRAM
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import raywalk

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BRACKET = EXAMPLES / "solids/bracket.glsl"
PICTURES = [
    (EXAMPLES / "armillary.glsl", {"time": 2.5, "samples": 2}, "--time 2.5 --samples 2"),
    (EXAMPLES / "dunes.twigl", {"frame": 30}, "--frame 30"),
    (
        BRACKET,
        {"eye": (60, 50, 90), "floor": True, "lamps": [(0, 70, 0, 5, 9, 9, 9)], "sun_size": 3},
        "--eye 60,50,90 --floor --lamp 0,70,0,5,9,9,9 --sun-size 3",
    ),
]


def decode(path):
    """The bytes of a picture or a film as RGBA, by ffmpeg and not by raywalk."""
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def run(*words):
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def compare_picture(program, folder, source, keywords, options):
    run(program, "render", source, "--size", "64x36", *options.split(), "-o", folder / "a.png")
    picture = raywalk.render(source, size=(64, 36), **keywords)
    assert picture.shape == (36, 64, 4)
    assert len(np.unique(picture)) > 20
    assert picture.tobytes() == decode(folder / "a.png")


def compare_floats(program, folder):
    source = EXAMPLES / "armillary.glsl"
    options = "--size 64x36 --time 1 --alpha --bits 32"
    run(program, "render", source, *options.split(), "-o", folder / "a.npy")
    shader = raywalk.Shader(source, size=(64, 36), alpha=True, dtype=np.float32)
    shader.save(folder / "b.npy", time=1, bits=32)
    assert shader.render(time=1).tobytes() == np.load(folder / "a.npy").tobytes()
    assert (folder / "a.npy").read_bytes() == (folder / "b.npy").read_bytes()


def compare_values(program, folder):
    points = np.random.default_rng(1).uniform(-30, 30, (1000, 3)).astype(np.float32)
    np.save(folder / "in.npy", points)
    table = folder / "out.npy"
    run(program, "eval", BRACKET, "--points", folder / "in.npy", "--gradient", "-o", table)
    distances, normals = raywalk.Function(BRACKET, gradient=True)(points)
    assert np.column_stack([distances, normals]).tobytes() == np.load(table).tobytes()


def compare_meshes(program, folder):
    run(program, "mesh", BRACKET, "--cell", "1", "-o", folder / "a.stl")
    vertices, faces = raywalk.mesh(BRACKET, cell=1, path=folder / "b.stl")
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    corners = np.fromfile(folder / "a.stl", facet, offset=84)["corners"]
    assert len(faces) > 100
    assert vertices[faces].tobytes() == corners.tobytes()
    assert (folder / "a.stl").read_bytes() == (folder / "b.stl").read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for case in PICTURES:
            compare_picture(sys.argv[1], Path(name), *case)
        compare_floats(sys.argv[1], Path(name))
        compare_values(sys.argv[1], Path(name))
        compare_meshes(sys.argv[1], Path(name))
    print(f"raywalk {raywalk.__version__} in {raywalk.__path__[0]}, with NumPy {np.__version__}:")
    print(f"{len(PICTURES) + 1} pictures, a table and a mesh equal the command's to the bit")

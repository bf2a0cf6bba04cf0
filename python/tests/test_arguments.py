"""Unusual arrays give the same results as clean ones, and what is wrong is named."""

import copy
import pickle

import numpy as np
import pytest

import raywalk
from raywalk import Error, Function, Shader
from shaders import BALL, COPY, PLACE

CLEAN = np.random.default_rng(2).random((5, 7, 3), np.float32)
LAYOUTS = {
    "strided": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "fortran": np.asfortranarray,
    "float64": lambda a: a.astype(np.float64),
    "big-endian": lambda a: a.astype(">f4"),
    "big-endian fortran float64": lambda a: np.asfortranarray(a.astype(">f8")),
    "unaligned and read-only": lambda a: np.frombuffer(
        b"." + a.tobytes(), a.dtype, offset=1
    ).reshape(a.shape),
    "list": lambda a: a.tolist(),
}


@pytest.fixture(scope="module")
def ball():
    return Function(BALL)


@pytest.fixture(scope="module")
def copier():
    return Shader(COPY, size=(7, 5), dtype=np.float32, textures={0: CLEAN})


@pytest.fixture(scope="module")
def twice():
    return Function("ivec2 twice(ivec2 n) { return 2 * n; }", "twice")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same(ball, copier, layout):
    odd = LAYOUTS[layout](CLEAN)
    assert ball(odd).tobytes() == ball(CLEAN).tobytes()
    assert np.allclose(ball(odd), np.linalg.norm(CLEAN, axis=-1) - 1, atol=1e-6)
    copier.set_texture(0, np.zeros_like(CLEAN))
    copier.set_texture(0, odd)
    assert np.array_equal(copier.render()[..., :3], CLEAN)


@pytest.mark.parametrize("dtype", [">i4", ">i8", "u1", "<u8"])
def test_whole_numbers_of_any_type(twice, dtype):
    assert twice(np.array([[1, 3], [2, 4]], dtype).T).tolist() == [[2, 4], [6, 8]]


@pytest.mark.parametrize(
    ("points", "kind", "words"),
    [
        (np.zeros((4, 2)), ValueError, r"`p` is a vec3, .* \(\.\.\., 3\), not \(4, 2\)"),
        (1.0, ValueError, "`p` is a vec3"),
        ([[1, 2, 3], [1]], ValueError, "`p` is not an array"),
        (np.zeros(3, complex), TypeError, "`p` must hold numbers, not complex"),
        (["a", "b", "c"], TypeError, "`p` must hold numbers"),
        (None, TypeError, "`p` must hold numbers"),
    ],
)
def test_bad_points(ball, points, kind, words):
    with pytest.raises(kind, match=words):
        ball(points)


def test_bad_calls(ball, twice):
    with pytest.raises(TypeError, match=r"map\(vec3 p\) takes 1 argument, but was given 2"):
        ball(CLEAN, CLEAN)
    with pytest.raises(TypeError, match="whole numbers"):
        twice([0.5, 1])
    with pytest.raises(ValueError, match="not 4294967296"):
        twice([2**32, 1])
    with pytest.raises(ValueError, match=r"`a` \(2,\) and `b` \(3,\)"):
        Function("float f(float a, float b) { return a + b; }", "f")([1, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("texture", "kind", "words"),
    [
        (np.zeros(4), ValueError, "shape"),
        (np.zeros((2, 2, 5)), ValueError, "shape"),
        (np.zeros((0, 2)), ValueError, "shape"),
        (np.zeros((2, 2), np.int64), TypeError, "uint8 or floats, not int64"),
        (np.zeros((1, 20000)), Error, "sides from 1 to 16384"),
    ],
)
def test_a_bad_texture_changes_nothing(copier, texture, kind, words):
    copier.set_texture(0, CLEAN)
    with pytest.raises(kind, match=words):
        copier.set_texture(0, texture)
    assert np.array_equal(copier.render()[..., :3], CLEAN)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"size": (0, 4)}, ValueError, "`size` must be from 1"),
        ({"size": (2**32 + 4, 4)}, ValueError, "`size` must be from 1"),
        ({"size": (4.5, 4)}, TypeError, "`size` must be a whole number"),
        ({"size": (1, 2, 3)}, ValueError, "`size` must have 2 items"),
        ({"size": (70000, 4)}, Error, "65536 pixels a side"),
        ({"time": float("nan")}, ValueError, "`time` must be finite"),
        ({"time": 1, "frame": 1}, ValueError, "give one of them"),
        ({"frame": -1}, ValueError, "`frame` must be from 0"),
        ({"dtype": np.float64}, ValueError, "uint8 or float32"),
        ({"timeout": 0}, ValueError, "`timeout` must be above 0"),
        ({"device": "tpu"}, ValueError, "auto, cpu, gpu, interp"),
        ({"sampels": 2}, TypeError, "did you mean `samples`"),
        ({"sdf": "a\0b"}, ValueError, "zero character"),
        ({"include_folders": "lib"}, TypeError, "a list"),
        ({"uniforms": [1]}, TypeError, "a dict"),
        ({"shade": "lambret"}, Error, "did you mean 'lambert'"),
        ({"eye": (1, 2)}, Error, "`eye` cannot be"),
        ({"sun_size": 500}, Error, "`sun_size` cannot be"),
        ({"lamps": [(1, 2, 3)]}, Error, "`lamps` cannot be"),
        ({"textures": {0: np.zeros((512, 512))}, "max_memory": 1000}, Error, "`max_memory` sets"),
    ],
)
def test_bad_options(options, kind, words):
    with pytest.raises(kind, match=words):
        raywalk.render(COPY, **options)


def test_bad_files(copier, tmp_path):
    with pytest.raises(Error, match=r"missing\.glsl") as caught:
        raywalk.render(tmp_path / "missing.glsl")
    assert caught.value.code == "cannot-read"
    with pytest.raises(TypeError, match="a path or the text"):
        raywalk.render(CLEAN)
    with pytest.raises(Error, match="`resume` need numbered frames"):
        copier.save(tmp_path / "a.png", resume=True)
    with pytest.raises(Error, match=r"a\.xyz"):
        raywalk.mesh(BALL, path=tmp_path / "a.xyz")
    with pytest.raises(Error, match="outside"):
        copier.probe(7, 0)
    assert not list(tmp_path.iterdir())


def test_an_error_carries_its_diagnostics_between_processes():
    with pytest.raises(Error) as caught:
        Shader("void mainImage(out vec4 c, vec2 at) {\n  c = colour;\n}")
    error = pickle.loads(pickle.dumps(caught.value))
    first = error.diagnostics[0]
    assert (error.code, first.severity, first.line, first.column) == ("undeclared", "error", 2, 7)
    assert "c = colour;" in str(error)
    assert "^" in str(error)


def test_a_warning_is_given_at_the_callers_line():
    with pytest.warns(raywalk.ShaderWarning, match="draws itself") as caught:
        shader = Shader(PLACE, size=(1, 1), eye=(1, 2, 3))
    assert caught[0].filename == __file__
    assert shader.diagnostics[0].code == "no-effect"


def test_what_is_closed_raises(tmp_path):
    with Shader(PLACE, size=(2, 2)) as shader, Function(BALL) as function:
        frames = shader.frames(2)
        with pytest.raises(TypeError, match="cannot be copied"):
            copy.copy(shader)
    shader.close()
    for use in (
        shader.render,
        lambda: next(frames),
        lambda: shader.uniforms,
        lambda: shader.set("a", 1),
        lambda: shader.set_texture(0, CLEAN),
        lambda: shader.save(tmp_path / "a.png"),
        lambda: shader.probe(0, 0),
        lambda: function(CLEAN),
    ):
        with pytest.raises(ValueError, match="is closed"):
            use()

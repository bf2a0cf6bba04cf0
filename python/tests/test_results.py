"""What pictures, films, probes, functions and meshes hold."""

import numpy as np
import pytest

import agree
import raywalk
from raywalk import Function, Shader
from shaders import BALL, COPY, GAIN, PLACE


@pytest.mark.parametrize("case", agree.PICTURES, ids=lambda case: case[0].name)
def test_a_picture_equals_the_commands(program, tmp_path, case):
    agree.compare_picture(program, tmp_path, *case)


def test_floats_values_and_meshes_equal_the_commands(program, tmp_path):
    agree.compare_floats(program, tmp_path)
    agree.compare_values(program, tmp_path)
    agree.compare_meshes(program, tmp_path)


def test_the_top_row_is_first_from_text_and_from_a_file(tmp_path):
    path = tmp_path / "a{1};.glsl"
    path.write_text(PLACE)
    for source in (PLACE, path, str(path)):
        picture = raywalk.render(source, size=(3, 2), time=0.5, dtype=np.float32, alpha=True)
        assert picture.shape == (2, 3, 4)
        assert picture[0, 2].tolist() == [2.5, 1.5, 0.5, 30]


def test_frames_follow_the_start_and_the_rate():
    shader = Shader(PLACE, size=(1, 1), fps=4, start=1, dtype="float32")
    assert [frame[0, 0, 2] for frame in shader.frames(3)] == [1, 1.25, 1.5]
    assert [frame[0, 0, 2] for frame in shader.frames([8, 4])] == [3, 2]


def test_defines_and_the_mouse():
    text = "void mainImage(out vec4 c, vec2 at) { c = vec4(iMouse.xy, ON ? N : 0, 1); }"
    options = {"size": (1, 1), "dtype": "f4", "defines": {"N": 7, "ON": True}}
    assert raywalk.render(text, mouse=(3, 4), **options)[0, 0].tolist() == [3, 4, 7, 1]


def test_uniforms_and_constants_are_set():
    shader = Shader(GAIN, size=(1, 1), dtype=np.float32, uniforms={"tint": (1, 2, 3)})
    assert shader.render()[0, 0, :3].tolist() == [2, 4, 6]
    shader.set("tint", np.array([3, 2, 1]))
    shader.set("GAIN", 10)
    with pytest.raises(raywalk.Error, match="tint"):
        shader.set("tint", (1, 2))
    with pytest.raises(raywalk.Error, match="tnit"):
        shader.set("tnit", 1)
    assert shader.uniforms == {"tint": (3, 2, 1)}
    assert shader.render()[0, 0, :3].tolist() == [30, 20, 10]


def test_textures_are_copied_and_replaced():
    pixels = np.random.default_rng(1).integers(0, 256, (4, 6, 4), np.uint8)
    given = pixels.copy()
    shader = Shader(COPY, size=(6, 4), alpha=True, textures={0: given})
    given[:] = 0
    assert np.array_equal(shader.render(), pixels)
    shader.set_texture("iChannel0", pixels[::-1])
    assert np.array_equal(shader.render(), pixels[::-1])
    shader.set_texture(("image", 0), np.full((8, 8), 0.2))
    assert (shader.render() == (51, 51, 51, 255)).all()


def test_a_film_and_numbered_frames_hold_the_frames(tmp_path):
    shader = Shader(agree.EXAMPLES / "dunes.twigl", size=(32, 16), fps=2)
    frames = [frame.tobytes() for frame in shader.frames(3)]
    assert len(set(frames)) == 3
    files = shader.save(tmp_path / "f%02d.png", frames=range(1, 3))
    assert [agree.decode(file) for file in files] == frames[1:]
    [film] = shader.save(tmp_path / "film.mov", duration=1.5, ffmpeg_options=["-f", "mov"])
    assert len(agree.decode(film)) == sum(map(len, frames))


def test_jupyter_gets_the_picture_as_it_is_now(tmp_path):
    shader = Shader(GAIN, size=(4, 2))
    shader.set("tint", (0.1, 0.2, 0.3))
    (tmp_path / "shown.png").write_bytes(shader._repr_png_())
    assert agree.decode(tmp_path / "shown.png") == shader.render().tobytes()
    assert shader.render()[0, 0, 0] == 51


def test_a_probe_has_values_loops_and_the_fault():
    text = """void mainImage(out vec4 c, vec2 at) {
        float sum = 0.0;
        for (int i = 0; i < 3; i++) sum += at.x;
        c = vec4(sum, sqrt(-at.y), 0, 1);
    }"""
    probe = Shader(text, size=(4, 4)).probe(2, 0, watch=["sum"])
    assert probe.colour[0] == 7.5
    assert [row.value for row in probe.watched] == [(0,), (2.5,), (5,), (7.5,)]
    assert [(loop.line, loop.turns) for loop in probe.loops] == [(3, 3)]
    assert [value.last for value in probe.values if value.name == "sum"] == [(0,), (7.5,)]
    assert ":4: sqrt(-0.5)" in probe.fault


def test_a_function_broadcasts():
    ball = Function("float ball(vec3 p, float r) { return length(p) - r + iTime; }", "ball")
    assert ball((3, 4, 0), 1) == 4
    assert ball((3, 4, 0), 1, time=2) == 6
    assert ball([[[3, 4, 0]], [[0, 0, 2]]], [1, 2, 3]).tolist() == [[4, 3, 2], [1, 0, -1]]
    assert ball(np.empty((0, 3)), 1).shape == (0,)


def test_a_function_has_all_kinds_of_values():
    text = """vec3 f(mat2x3 m, int i, bool b, out bool odd, inout uvec2 u) {
        odd = i % 2 == 1; u += 1u; return b ? m[i] : -m[i];
    }"""
    columns, odd, counts = Function(text, "f")([[1, 2, 3], [4, 5, 6]], [0, 1], [2, 0], [1, 2**31])
    assert columns.tolist() == [[1, 2, 3], [-4, -5, -6]]
    assert (odd.dtype, odd.tolist()) == (bool, [False, True])
    assert counts.tolist() == [[2, 2**31 + 1]] * 2


def test_a_gradient_has_a_row_for_each_result():
    function = Function("vec2 f(vec3 p) { return vec2(p.x * p.y, p.z); }", "f", gradient=True)
    assert function([[2, 3, 4]])[1].tolist() == [[[3, 2, 0], [0, 0, 1]]]


def test_a_function_takes_uniforms_and_textures():
    text = "uniform float k; float f(int x) { return k * texelFetch(iChannel0, ivec2(x, 0), 0).r; }"
    function = Function(text, "f", uniforms={"k": 1}, textures={0: [[1.0, 2.0]]})
    function.set("k", 10)
    function.set_texture(0, [[3.0, 4.0]])
    assert function([0, 1]).tolist() == [30, 40]


def test_a_mesh_is_cut_and_coloured():
    red = BALL + "vec3 material(vec3 p) { return vec3(1, 0, 0); }"
    half = raywalk.mesh(red, cell=0.1, bounds=[(0, -2, -2), (2, 2, 2)], triangles=300)
    assert half.volume == pytest.approx(2 * np.pi / 3, rel=0.02)
    assert 100 < len(half.faces) <= 300
    assert (half.colours == (255, 0, 0, 255)).all()

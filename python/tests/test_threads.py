"""Threads, forks, interrupts and time limits. What could hang runs in an interpreter of its own."""

import os
import pickle
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import raywalk
from raywalk import Function, Shader
from shaders import BALL, FOR_EVER, PLACE, SPINNING_PICTURE, SPINNING_SOLID

PREAMBLE = """
import os, signal, sys, threading, time
import raywalk
from raywalk._calls import process
from shaders import *

def wait_for_drawing():
    while not any(call._budget for call in process.running.copy()):
        time.sleep(0.01)
"""


def run_script(text):
    """Gives what it prints. The time limit only turns a hang into a failure."""
    with subprocess.Popen(
        [sys.executable, "-c", PREAMBLE + textwrap.dedent(text)],
        env=os.environ | {"PYTHONPATH": f"{raywalk.__path__[0]}/..:{Path(__file__).parent}"},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as child:
        try:
            printed, _ = child.communicate(timeout=200)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            raise
    assert child.returncode == 0
    return printed


def test_threads_share_objects_and_have_their_own():
    shader = Shader(PLACE, size=(64, 64), dtype=np.float32)
    ball = Function(BALL)

    def work(n):
        own = raywalk.render(PLACE, size=(64, 64), dtype=np.float32, frame=n)
        return np.array_equal(shader.render(frame=n), own), ball(np.tile((n, 0, 0), (999, 1))).max()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(12))) == [(True, n - 1) for n in range(12)]


def test_closing_under_other_threads():
    shader = Shader(PLACE, size=(64, 64))

    def work(n):
        if n == 20:
            shader.close()
        try:
            return shader.render().shape
        except ValueError as error:
            return str(error)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(40))) == {(64, 64, 4), "this Shader is closed"}


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: raywalk.render(SPINNING_PICTURE, **options),
        lambda **options: raywalk.mesh(SPINNING_SOLID, **options),
        lambda **options: Function(SPINNING_SOLID, **options)((1, 2, 3)),
        lambda **options: Shader(SPINNING_PICTURE, **options).probe(0, 0),
        lambda **options: Shader(SPINNING_PICTURE, **options).save("never.png"),
    ],
    ids=["render", "mesh", "function", "probe", "save"],
)
def test_a_timeout_ends_endless_work(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TimeoutError, match=r"0\.2 s, which `timeout` sets") as caught:
        call(timeout=0.2, **FOR_EVER)
    assert pickle.loads(pickle.dumps(caught.value)).code == "timeout"
    assert not list(tmp_path.iterdir())


# The thread that sends the signal can run only if the GIL is released.
def test_ctrl_c_stops_a_drawing_and_leaves_the_shader_usable():
    script = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        shader = raywalk.Shader(SPINNING_PICTURE, size=(8, 8), dtype="f4", **FOR_EVER)
        def interrupt():
            wait_for_drawing()
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=interrupt).start()
        try:
            shader.render()
        except KeyboardInterrupt:
            shader.set("spin", 0)
            print(shader.render()[0, 3, 0])
    """
    assert run_script(script) == "3.5\n"


def test_a_forked_child_uses_old_and_new_objects():
    script = """
        import multiprocessing
        shader = raywalk.Shader(GAIN, size=(256, 256), threads=4)
        shader.set("tint", (0.1, 0, 0))
        shader.render()
        unused = raywalk.Function(BALL, threads=4)
        def work(n):
            unused.close()
            return int(shader.render()[0, 0, 0]), int(raywalk.Function(BALL)((n, 0, 0)))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, [5, 6]), unused((3, 0, 0)))
    """
    assert run_script(script) == "[(51, 4), (51, 5)] 2.0\n"


# Both processes also end while the parent's daemon thread is drawing.
def test_a_fork_during_a_call_is_refused_in_the_child():
    script = """
        shader = raywalk.Shader(SPINNING_PICTURE, size=(8, 8), **FOR_EVER)
        threading.excepthook = lambda _: None
        threading.Thread(target=shader.render, daemon=True).start()
        wait_for_drawing()
        if child := os.fork():
            sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        try:
            shader.render()
        except raywalk.Error as error:
            print(error)
        shader.close()
    """
    assert "forked while another thread was using raywalk" in run_script(script)


def test_a_caller_may_have_a_small_stack():
    script = """
        threading.stack_size(128 << 10)
        deep = "float f(float x) { return " + "(1.0 + " * 100 + "x" + ")" * 100 + "; }"
        threading.Thread(target=lambda: print(raywalk.Function(deep, "f")(1))).start()
    """
    assert run_script(script) == "101.0\n"

"""Runs work in the library on another thread, so that the caller can stop it.

Python handles Ctrl-C only between its own instructions. So the caller waits in Python, and
cancels the work's budget when it is interrupted or out of time.
"""

import atexit
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeVar

from ._errors import Diagnostic, Error, Timeout, error_from, read_log, warn_of
from ._library import lib

T = TypeVar("T")

# Loading a shader needs 2 MiB, whatever the program has chosen for its own threads.
_STACK_BYTES = 8 << 20
# An interrupt that is not a signal to the main thread does not end a wait.
_POLL_SECONDS = 0.05


class Call:
    """One piece of work: its log, and the means to stop it."""

    def __init__(self) -> None:
        self.log = 0
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self.is_stopped = False
        self.ended = threading.Event()
        self._budget: int | None = None
        self._guard = threading.Lock()

    def check(self, result: T) -> T:
        """Raises what the log says if a function gave NULL or false."""
        if not result:
            raise error_from(read_log(self.log))
        return result

    def stop(self) -> None:
        with self._guard:
            self.is_stopped = True
            lib.rw_budget_cancel(self._budget)

    @contextmanager
    def spending(self, budget: int) -> Iterator[None]:
        """Within this, stopping the call cancels the budget."""
        with self._guard:
            self._budget = budget
            if self.is_stopped:
                lib.rw_budget_cancel(budget)
        try:
            yield
        finally:
            with self._guard:
                self._budget = None

    @contextmanager
    def holding(self, lock: threading.Lock) -> Iterator[None]:
        """Takes a lock, unless the call is stopped first."""
        while not lock.acquire(timeout=_POLL_SECONDS):
            if self.is_stopped:
                raise Error("the call was cancelled", "cancelled")
        try:
            yield
        finally:
            lock.release()


class Process:
    """What a fork or the interpreter's end must know."""

    def __init__(self) -> None:
        self.running: set[Call] = set()
        self.idle_workers: list[SimpleQueue[Callable[[], None]]] = []
        self.starting = threading.Lock()
        self.refusal: str | None = None  # why the library cannot be entered any more
        self.may_have_gpu = False
        self.has_lost_gpu = False

    def after_fork(self) -> None:
        # A thread that was in the library may have held a lock of LLVM's or of GLib's.
        if self.running:
            self.refusal = (
                "this process was forked while another thread was using raywalk, so it cannot "
                "use raywalk; start processes with multiprocessing's 'spawn' or 'forkserver'"
            )
        self.running = set()
        self.idle_workers = []
        self.starting = threading.Lock()
        self.has_lost_gpu = self.may_have_gpu

    def before_exit(self) -> None:
        # LLVM's static destructors must not run under a daemon thread's work.
        self.refusal = "the interpreter is ending"
        calls = self.running.copy()
        for call in calls:
            call.stop()
        for call in calls:
            call.ended.wait()


process = Process()
os.register_at_fork(after_in_child=process.after_fork)
atexit.register(process.before_exit)


@contextmanager
def inside_library(call: Call) -> Iterator[None]:
    process.running.add(call)
    try:
        yield
    finally:
        process.running.discard(call)
        call.ended.set()


def _serve(tasks: SimpleQueue[Callable[[], None]]) -> None:
    while True:
        tasks.get()()


def _take_worker() -> SimpleQueue[Callable[[], None]]:
    with process.starting:
        if process.idle_workers:
            return process.idle_workers.pop()
        tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        usual = threading.stack_size(_STACK_BYTES)
        try:
            threading.Thread(target=_serve, args=(tasks,), name="raywalk", daemon=True).start()
        finally:
            threading.stack_size(usual)
        return tasks


def _wait(call: Call, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        if call.ended.wait(min(left, _POLL_SECONDS)):
            return True
    return False


def run(work: Callable[[Call], T], timeout: float = math.inf) -> T:
    """Gives the work's result, or raises its exception, and passes on its warnings.

    The work must own all that the library reads or writes, since a second Ctrl-C leaves it behind.
    """
    call = Call()
    # The worker lets go of it before the call ends, so that objects die on the caller's thread.
    pending = [work]
    results: list[T] = []
    failures: list[BaseException] = []

    def task() -> None:
        with inside_library(call):
            try:
                if process.refusal:
                    raise Error(process.refusal, "system")
                call.log = lib.rw_log_create()
                results.append(pending.pop()(call))
                call.diagnostics = read_log(call.log)
            except BaseException as failure:
                failures.append(failure)
            if call.log:
                lib.rw_log_destroy(call.log)
            process.idle_workers.append(worker)

    worker = _take_worker()
    try:
        worker.put(task)
        is_in_time = _wait(call, timeout)
    except BaseException:
        call.stop()
        _wait(call, math.inf if call in process.running else _POLL_SECONDS)
        raise
    if not is_in_time:
        call.stop()
        _wait(call, math.inf)
    if failures and not is_in_time:
        message = f"timed out: the call passes the limit of {timeout:g} s, which `timeout` sets"
        raise Timeout(message, "timeout", getattr(failures[0], "diagnostics", ()))
    if failures:
        raise failures.pop()
    warn_of(call.diagnostics)
    return results.pop()

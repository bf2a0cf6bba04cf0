"""Stills, films, numbered frames and sounds, which the library's jobs write."""

import os
from ctypes import c_double, c_int32, pointer
from pathlib import Path

from . import _arguments as check
from . import _structs as c
from ._calls import Call, run
from ._library import lib
from ._source import Source, mouse_at


def _span(frames: object) -> c.Span:
    span = frames if isinstance(frames, range) else range(check.whole("frames", frames))
    if span.step != 1 or not span:
        raise ValueError(f"`frames` must have a step of 1, and one frame or more, not {span}")
    return c.Span(*(check.whole("frames", end, 0, check.INT32_MAX) for end in (span[0], span.stop)))


def describe_job(
    path: object,
    *,
    time: object,
    frame: object,
    duration: object,
    frames: object,
    mouse: object,
    loop: object,
    resume: object,
    bits: object,
    quality: object,
    linear: object,
    ffmpeg_options: object,
) -> c.JobDesc:
    job = c.JobDesc(
        mouse=mouse_at(mouse),
        is_looped=check.flag("loop", loop),
        resumes=check.flag("resume", resume),
    )
    job.output.path = check.text("path", path)
    job.output.is_linear = check.flag("linear", linear)
    job.output.ffmpeg_options = check.texts("ffmpeg_options", ffmpeg_options)
    if bits not in (None, 8, 16, 32):
        raise ValueError(f"`bits` must be 8, 16 or 32, not {bits!r}")
    if bits is not None:
        job.output.bits = check.whole("bits", bits)
    if quality is not None:
        job.output.quality = check.whole("quality", quality, 1, 100)
    if time is not None:
        job.time = pointer(c_double(check.real("time", time)))
    if frame is not None:
        job.frame = pointer(c_int32(check.whole("frame", frame, 0, check.INT32_MAX)))
    if duration is not None:
        job.duration = check.positive("duration", duration)
    if frames is not None:
        job.frames = _span(frames)
    return job


def run_job(source: Source, desc: c.JobDesc) -> list[Path]:
    def work(call: Call) -> list[Path]:
        with source.described(call) as shader:
            desc.output.has_alpha = shader.keeps_alpha
            job = call.check(lib.rw_job_create(shader, desc, call.log))
            try:
                call.check(lib.rw_job_run(job, call.log))
                files: list[Path] = []
                while name := lib.rw_job_file(job, len(files)):
                    files.append(Path(os.fsdecode(name)))
                return sorted(files)
            finally:
                lib.rw_job_destroy(job)

    return run(work, source.timeout)

"""Marking students side by side, one worker process to a core."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import closing, contextmanager

import psutil

from grader.course.layout import Course
from grader.course.marking import mark
from grader.course.settings import Settings
from grader.errors import UserError
from grader.running.runner import Runner
from lessonlib.i18n import _

_MEMORY_OF_A_WORKER = 2**30

_runner: Runner


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(max(1, min(cores or 1, psutil.virtual_memory().available // _MEMORY_OF_A_WORKER)))


@contextmanager
def marking(
    course: Course, students: list[str], settings: Settings, *, confined: bool, workers: int
) -> Iterator[Iterable[tuple[str, str | None]]]:
    """Gives each student once their result is stored, or with our error that prevented it."""
    if not students:
        yield []
        return
    if min(workers, len(students)) == 1:
        with closing(Runner(confined=confined)) as runner:
            yield (_mark(course, student, settings, runner) for student in students)
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, _start_worker, (confined,)) as pool:
        try:
            jobs = [pool.submit(_mark, course, student, settings) for student in students]
            yield (job.result() for job in as_completed(jobs))
        except BrokenExecutor as error:
            message = _("A worker was killed. Nothing is lost: run the same command again.")
            raise UserError(message) from error
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _mark(
    course: Course, student: str, settings: Settings, runner: Runner | None = None
) -> tuple[str, str | None]:
    try:
        mark(course, student, settings, runner or _runner)
    except OSError:  # the machine's trouble, which the next student would meet too
        raise
    except Exception:
        return student, traceback.format_exc()
    return student, None


def _start_worker(confined: bool) -> None:
    global _runner
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _runner = Runner(confined=confined)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

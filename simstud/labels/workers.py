"""Share work among fresh Python processes.

`multiprocessing` would either fork a process that may hold threads and a model, or run the user's
script again in each worker.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8
_SERVE = "import pickle, sys; f, x = pickle.load(sys.stdin.buffer); pickle.dump(f(x), sys.stdout.buffer)"


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def share_out(
    work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], workers: int
) -> list[Result]:
    """`work(items)`, in shares. This process does the first, and any that a worker fails to return."""
    shares = [items[n::workers] for n in range(workers)]
    with ExitStack() as stack:
        started = [_start(stack, (work, share)) for share in shares[1:]]
        done = [work(shares[0])]
        for process, share in zip(started, shares[1:], strict=True):
            try:
                done.append(pickle.load(process.stdout) if process and process.stdout else work(share))
            except (EOFError, pickle.UnpicklingError):
                done.append(work(share))
    return [done[n % workers][n // workers] for n in range(len(items))]


def _start(stack: ExitStack, job: object) -> "subprocess.Popen[bytes] | None":
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        assert process.stdin
        with process.stdin:
            pickle.dump(job, process.stdin)
        return process
    return None

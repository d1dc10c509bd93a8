"""Does a job on a stream of blocks in several processes, with results in order and in flat memory."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from dialectmt.errors import UserError

Block = TypeVar("Block")
Result = TypeVar("Result")

MOST_PROCESSES = 16  # one process reads and writes for all, and can feed no more
# A fork shares the loaded model. Elsewhere a worker starts afresh, and imports the user's script again.
CAN_FORK = sys.platform == "linux"

_job: Callable[[Any], Any]


def cores() -> int:
    """Those that this process may use, which on a cluster are fewer than the machine has."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return 1 if multiprocessing.current_process().daemon else min(count, MOST_PROCESSES)


def in_order(job: Callable[[Block], Result], blocks: Iterable[tuple[Block, bool]], processes: int) -> Iterator[Result]:
    """Each block comes with whether more follow at once. Only then are processes worth starting."""
    pool, waiting = None, deque[Future[Result]]()
    try:
        for block, has_more in blocks:
            if pool is None and has_more and processes > 1:
                context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
                pool = ProcessPoolExecutor(processes, context, _begin, (job,))
            if pool is None:
                yield job(block)
                continue
            waiting.append(pool.submit(_work, block))
            while len(waiting) > 2 * processes * has_more:
                yield waiting.popleft().result()
    except BrokenExecutor:
        raise UserError("A worker process died, perhaps for lack of memory. Try again with processes=1.") from None
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _begin(job: Callable[[Any], Any]) -> None:
    from threadpoolctl import threadpool_limits

    global _job
    _job = job
    threadpool_limits(1)
    # A block makes many small objects and next to no cycles. Looking for those would take a tenth of the time.
    gc.freeze()
    gc.set_threshold(200_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(block: Any) -> Any:
    return _job(block)

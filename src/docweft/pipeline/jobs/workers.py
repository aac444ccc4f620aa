"""Runs independent units of work in this process or on Dask workers, through one function."""

import atexit
import gc
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from docweft.errors import EngineError, InputError, MissingExtraError

logger = logging.getLogger(__name__)

Task = TypeVar("Task")
Result = TypeVar("Result")

_client: ContextVar[Any] = ContextVar("client", default=None)
_AHEAD = 3
"""Tasks for each worker that may be under way or waiting to be read."""
_LOCAL_SETTINGS = {
    # These feed a dashboard that nobody sees, for a tenth of a core.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.scheduler.work-stealing-interval": "100ms",
    # Without Dask's MALLOC_TRIM_THRESHOLD_, under which a model runs at half its speed.
    "distributed.nanny.pre-spawn-environ": {f"{pool}_NUM_THREADS": 1 for pool in ("OMP", "MKL", "OPENBLAS")},
}


@contextmanager
def workers(jobs: int | None = None, cluster: str | None = None) -> Iterator[None]:
    """Inside the block, documents go to `jobs` local processes, or to a Dask scheduler's workers."""
    if jobs is not None and cluster is not None:
        raise InputError("give --jobs or --cluster, not both")
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be 1 or more")
    with ExitStack() as stack:
        if cluster is not None or (jobs or 1) > 1:
            stack.callback(_client.reset, _client.set(_connect(jobs or 1, cluster, stack)))
        yield


def are_remote() -> bool:
    return _client.get() is not None


def spread(function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """`function` of each task, in order.

    It must be importable, and depend on its task alone: a task whose worker dies is run again elsewhere.
    What it loads through a module's cache, such as a tagger, is loaded once for each worker.
    """
    if (client := _client.get()) is None:
        yield from map(function, tasks)
        return
    from distributed import KilledWorker

    pending: deque[Any] = deque()
    try:
        for task in tasks:
            # In a closure, or Dask would take the task apart in search of keys of its own.
            pending.append(client.submit(lambda task=task: _on_worker(function, task), pure=False))
            while pending and (pending[0].done() or len(pending) >= _AHEAD * max(len(client.nthreads()), 1)):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except KilledWorker as error:
        raise EngineError("one unit of work killed several workers; they may lack memory") from error
    finally:
        client.cancel(list(pending))


def _on_worker(function: Callable[[Task], Result], task: Task) -> Result:
    _set_up_worker()
    return function(task)


@cache
def _set_up_worker() -> None:
    # As in the command line's own process: models are millions of objects, and never garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _connect(jobs: int, address: str | None, stack: ExitStack) -> Any:
    try:
        import dask
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise MissingExtraError.of("--jobs or --cluster", "cluster") from error
    from importlib.metadata import version

    from docweft.runtime.hardware import core_count

    if address is None:
        stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
        threads = {"DOCWEFT_THREADS": str(max(core_count() // jobs, 1))}
        try:
            local = LocalCluster(
                n_workers=jobs,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                worker_dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
                memory_limit=None,
                silence_logs=logging.ERROR,
                env=threads,
                security=True,  # keys made for this run, so that other users of the machine cannot join
            )
        except RuntimeError as error:
            guard = 'a script must start them under `if __name__ == "__main__":`'
            raise InputError(f"the workers did not start; {guard}") from error
        return stack.enter_context(Client(stack.enter_context(local), set_as_default=False))
    try:
        client = stack.enter_context(Client(address, timeout=15, set_as_default=False))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    if not client.nthreads():
        logger.warning("the cluster has no workers yet; waiting for one")
    theirs = set(client.run(version, "docweft", on_error="return").values())
    if theirs - {version("docweft")}:
        raise InputError(f"every worker needs docweft {version('docweft')} installed")
    return client

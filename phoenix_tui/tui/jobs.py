"""Running work off the UI thread, and bringing its result back in a message."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from textual.app import App


@dataclass(eq=False, slots=True, kw_only=True, repr=False)
class Job:
    work: Callable[[], Any]
    then: Callable[[Any], object]
    failed: Callable[[Exception], object]
    delay: float = 0.0
    holds_keys: bool = False
    """Keys pressed meanwhile wait for it, so that they act on its result."""
    stale: threading.Event = field(default_factory=threading.Event)


class Jobs:
    """Each lane runs its jobs in order, on a thread of its own.

    Not Textual's workers: those cannot keep an order, and one that waits on a silent keychain or
    model server would keep the process from ending.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._queues: dict[Hashable, deque[Job]] = {}
        self._threads: dict[Hashable, threading.Thread] = {}
        self._unfinished: dict[Job, Hashable] = {}

    @property
    def idle(self) -> bool:
        return not self._unfinished

    @property
    def holding_keys(self) -> bool:
        return any(job.holds_keys for job in self._unfinished)

    def append(self, lane: Hashable, job: Job) -> None:
        self._unfinished[job] = lane
        with self._lock:
            self._queues.setdefault(lane, deque()).append(job)
            if lane not in self._threads:
                self._threads[lane] = threading.Thread(target=self._run, args=[lane], daemon=True)
                self._threads[lane].start()

    def replace(self, lane: Hashable, job: Job) -> None:
        self.cancel(lane)
        self.append(lane, job)

    def cancel(self, lane: Hashable) -> None:
        """Jobs that have not started never will, and a running one's result is thrown away."""
        for job in [job for job, its_lane in self._unfinished.items() if its_lane == lane]:
            job.stale.set()
            del self._unfinished[job]

    def finish(self, lane: Hashable, patience: float) -> None:
        """See one lane through, and give the others a moment to stop."""
        for other in set(self._unfinished.values()) - {lane}:
            self.cancel(other)
        with self._lock:
            threads = dict(self._threads)
        deadline = time.monotonic() + patience
        for name, thread in threads.items():
            thread.join(None if name == lane else max(0.0, deadline - time.monotonic()))

    def _run(self, lane: Hashable) -> None:
        while job := self._next(lane):
            if job.stale.wait(job.delay):
                continue
            try:
                outcome = job.then, job.work()
            except Exception as error:
                outcome = job.failed, error
            self._app.call_later(self._deliver, job, *outcome)

    def _next(self, lane: Hashable) -> Job | None:
        with self._lock:
            if self._queues[lane]:
                return self._queues[lane].popleft()
            del self._queues[lane], self._threads[lane]
            return None

    def _deliver(self, job: Job, receive: Callable[[Any], object], result: object) -> None:
        if self._unfinished.pop(job, None) is not None and self._app.is_running:
            receive(result)

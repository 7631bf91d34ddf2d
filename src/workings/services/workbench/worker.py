"""Runs queued drafts in the background. What a stopped server left unfinished is taken up again."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from workings.core import wire
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError
from workings.records import drafts
from workings.records.drafts import Draft, State
from workings.records.store import Store
from workings.services.projects import DEMO, Project
from workings.services.workbench import refusals, steps
from workings.services.workbench.drafting import Outcome

_THREADS, _MOST_ATTEMPTS = 2, 3
_BEAT_SECONDS, _IDLE_SECONDS = 1.0, 3.0


class Worker:
    def __init__(self, store: Store, ports: Callable[[Ports], Ports]) -> None:
        """`ports` adds the server's own, such as a language model, to those of each step."""
        self._store, self.ports = store, ports
        self._progress: dict[str, tuple[str, int]] = {}  # of those that this process is running
        self._claiming, self._woken = threading.Lock(), threading.Semaphore(0)
        self._stopped, self._finished = threading.Event(), threading.Condition()

    def start(self) -> None:
        for job in (self._beat, *[self._work] * _THREADS):
            threading.Thread(target=job, daemon=True).start()

    def stop(self) -> None:
        """Hands back what it was running, so that the next start need not wait for silence."""
        self._stopped.set()
        self._woken.release(_THREADS)
        with suppress(RefusedError), self._claiming, self._store.writing() as chain:
            for id in list(self._progress):
                for draft in drafts.found(chain.connection, id=id, state=State.RUNNING.value):
                    drafts.save(chain, replace(draft, state=State.QUEUED, attempts=0))

    def wake(self, draft: Draft, seconds: float = 0) -> Draft:
        """The draft when it is finished, or as it is after so long."""

        def is_finished() -> bool:
            nonlocal draft
            with self._store.reading() as connection:
                draft = next(iter(drafts.found(connection, id=draft.id)), draft)
            return not draft.is_busy

        self._woken.release()
        with self._finished:
            self._finished.wait_for(is_finished, seconds)
        return draft

    def _work(self) -> None:
        while not self._stopped.is_set():
            with suppress(RefusedError):  # the store may be out of reach for a while
                while not self._stopped.is_set() and (draft := self._claimed()):
                    self._run(draft)
            self._woken.acquire(timeout=_IDLE_SECONDS)

    def _claimed(self) -> Draft | None:
        with self._store.reading() as connection:
            if not drafts.next_waiting(connection, datetime.now(UTC), list(self._progress)):
                return None
        with self._claiming:
            with self._store.writing() as chain:
                draft = drafts.next_waiting(chain.connection, chain.now, list(self._progress))
                if draft is None or self._stopped.is_set():
                    return None
                draft = drafts.save(
                    chain, replace(draft, state=State.RUNNING, attempts=draft.attempts + 1)
                )
            self._progress[draft.id] = "", 0
        return draft

    def _run(self, draft: Draft) -> None:
        try:
            finished = self._stepped(draft)
            with self._store.writing() as chain:
                is_ours = drafts.found(
                    chain.connection,
                    id=draft.id,
                    state=State.RUNNING.value,
                    attempts=draft.attempts,
                )
                if is_ours:
                    drafts.save(chain, finished)
        finally:
            del self._progress[draft.id]
            with self._finished:
                self._finished.notify_all()

    def _stepped(self, draft: Draft) -> Draft:
        def meter(doing: str, done: int, total: int) -> None:
            self._progress[draft.id] = doing, 100 * done // max(total, 1)

        if draft.attempts > _MOST_ATTEMPTS:
            return _refused(draft, refusals.KEEPS_FAILING)
        project = Project(self._store, draft.project, draft.author, is_confined=True)
        try:  # an example should not wait for a download
            return steps.taken(
                project, draft, self.ports(Ports(meter=meter, offline=draft.project == DEMO))
            )
        except RefusedError as error:
            return _refused(draft, *error.refusals)
        except Exception:
            logging.getLogger(__name__).exception("A calculation failed")
            return _refused(draft, refusals.OUR_FAULT)

    def _beat(self) -> None:
        while not self._stopped.wait(_BEAT_SECONDS):
            if running := dict(self._progress):
                with suppress(RefusedError), self._store.writing() as chain:
                    for id, (doing, percent) in running.items():
                        drafts.still_running(chain, id, doing, percent)


def _refused(draft: Draft, *refused: Refusal) -> Draft:
    outcome = replace(Outcome.of(draft), refusals=refused)
    return replace(draft, state=State.EDITING, outcome=wire.plain(outcome))

"""What the review page calls."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from docweft.api.reviewing import Revision
from docweft.errors import InputError
from docweft.formats.revising import State
from docweft.pipeline.review.decisions import ConflictError
from docweft.runtime import progress
from docweft.server.checking import attachment
from docweft.server.fields import KEY, Fields, check_length, described, read
from docweft.server.review_folder import OpenReview, is_unopened, start_review
from docweft.server.review_start import in_the_pages_words
from docweft.server.review_state import listing
from docweft.server.service import Service, Shared
from docweft.server.uploads import PairedDocument, hiding

router = APIRouter(prefix="/reviews", tags=["Review page"], dependencies=[KEY])
Result = TypeVar("Result")
_KEPT_OPEN = 8
_PAUSE = 3.0
"""Seconds without a step, after which a long document is checked as a whole."""


class Step(Fields):
    action: Literal[
        "accept", "dismiss", "restore", "preview", "choose", "reword", "state", "note", "undo", "redo"
    ]
    finding: str = ""
    term: str = ""
    sentence: int = -1
    text: str = ""
    """The term's rendering, the note, or the sentence's new wording."""
    pieces: list[str | dict[str, str]] | None = None
    """The new wording as words and tags, each `{"tag": key}`."""
    state: State = "confirmed"
    agreed: dict[int, str] | None = None
    """Of a preview: the sentences that may change, each as it will be."""
    base: str | None = None
    """The sentence's `base`. If that has changed, the step is refused with status 409."""
    tab: str = Field("", max_length=64)
    """Each has its own steps to undo."""
    since: str = ""

    def take(self, revision: Revision) -> None:
        match self.action:
            case "accept":
                revision.accept(self.finding)
            case "dismiss":
                revision.dismiss(self.finding)
            case "restore":
                revision.restore(self.finding)
            case "choose":
                revision.choose(self.term, self.text, self.agreed)
            case "reword":
                revision.reword(self.sentence, self.text if self.pieces is None else self.pieces)
            case "state":
                revision.set_state(self.sentence, self.state)
            case "note":
                revision.set_note(self.sentence, self.text)


class _Desk:
    """A review that is being opened, or is open. One request at a time works on it."""

    def __init__(self, folder: Path, service: Service) -> None:
        self._folder, self._service, self._lock = folder, service, Lock()
        self.progress: dict[str, Any] = {"task": "Waiting", "done": 0, "total": 0}
        self.last_step = 0.0
        self._settling: Future[None] | None = None
        self.opening: Future[OpenReview] = service.files.submit(self._opened)

    def _opened(self) -> OpenReview:
        self._watch("Loading the models", 0, 0)
        with progress.watching(self._watch), hiding(self._folder):
            return OpenReview(self._folder, self._service.engines)

    def _watch(self, task: str, done: int, total: int) -> None:
        self._service.files.check_open()
        if not self._folder.exists():
            raise HTTPException(404, "the review was deleted")
        self.progress = {"task": task, "done": done, "total": total}

    async def run(self, work: Callable[[OpenReview], Result]) -> Result:
        try:
            review = await asyncio.shield(asyncio.wrap_future(self.opening))
        except Exception as error:
            self._service.desks.pop(self._folder, None)  # so that a reload tries again
            if is_unopened(self._folder):
                with suppress(OSError):  # another request may have been quicker
                    self._service.reviews.delete(self._folder)
            if isinstance(error, InputError):
                raise InputError(in_the_pages_words(str(error))) from error
            raise

        def alone() -> Result:
            with self._lock, hiding(self._folder):
                try:
                    return work(review)
                except ConflictError as error:
                    raise HTTPException(409, str(error)) from error

        return await self._service.texts.run(alone)

    def settle(self, review: OpenReview) -> None:
        """In a pause, starts the check of the whole. The next step ends it."""
        is_running = self._settling and not self._settling.done()
        if review.revision.is_settled or is_running or time.monotonic() - self.last_step < _PAUSE:
            return
        began, survey = self.last_step, review.revision.settling()

        def watch(*_: object) -> None:
            self._service.files.check_open()
            if self.last_step != began:
                raise CancelledError

        def work() -> None:
            with progress.watching(watch):
                take = survey()
            with self._lock:
                take()

        with suppress(HTTPException):  # the queue is full
            self._settling = self._service.files.submit(work)


def _desk(name: str, service: Service) -> _Desk:
    folder, desks = service.reviews.find(name), service.desks
    folder.touch()
    desks[folder] = desks.pop(folder, None) or _Desk(folder, service)
    for idle in [other for other, desk in desks.items() if desk.opening.done()][:-_KEPT_OPEN]:
        del desks[idle]
    return desks[folder]


@router.get("")
def index(service: Shared, ids: str = "") -> list[dict[str, Any]]:
    """The reviews, the latest first. A server with a key has many users, so it lists only these `ids`."""
    folders = (
        one for one in service.reviews.folders() if not service.settings.key or one.name in ids.split(",")
    )
    reviews = []
    for folder in folders:
        desk = service.desks.get(folder)
        with suppress(OSError):  # it was deleted meanwhile
            reviews.append(
                listing(folder) | {"progress": desk.progress if desk and not desk.opening.done() else None}
            )
    return sorted(reviews, key=lambda review: -review["date"])


@router.post("", openapi_extra=described(PairedDocument), status_code=202)
async def start(asked: Annotated[PairedDocument, read(PairedDocument)], service: Shared) -> dict[str, str]:
    """Start to review a pair or a bilingual file. A file with no translation is translated first."""
    for upload in filter(None, (asked.file, asked.translation, asked.glossary, asked.cast)):
        if not upload.data:
            raise InputError(f"{upload.name} is empty; remove it, or choose another file")
    folder = service.reviews.new()
    try:
        start_review(folder, asked)
        _desk(folder.name, service)
    except Exception:
        service.reviews.delete(folder)
        raise
    return {"id": folder.name}


@router.get("/{name}")
async def show(
    name: str, service: Shared, tab: str = "", since: str = "", editing: bool = False
) -> JSONResponse:
    """The sentences with their findings, and the terms; until they are ready, the `progress`.

    While someone is `editing`, the check of the whole waits, so that their step is answered at once.
    """
    desk = _desk(name, service)
    if editing:
        desk.last_step = time.monotonic()

    def work(review: OpenReview) -> dict[str, Any]:
        desk.settle(review)
        return review.view(tab, since)

    return JSONResponse(await desk.run(work) if desk.opening.done() else {"progress": desk.progress})


@router.post("/{name}", openapi_extra=described(Step))
async def act(name: str, step: Annotated[Step, read(Step)], service: Shared) -> JSONResponse:
    """Take one step, and show what has changed `since`."""
    words = (one for one in step.pieces or () if isinstance(one, str))
    check_length([step.term, step.text, *words], service.settings.max_characters)
    desk = _desk(name, service)
    desk.last_step = time.monotonic()

    def work(review: OpenReview) -> dict[str, Any]:
        more: dict[str, Any] = {}
        review.expect(step.sentence, step.base)
        if step.action == "preview":
            more["preview"] = review.revision.preview(step.term, step.text)
        elif step.action in ("undo", "redo"):
            more["reverted"] = review.revert(step.tab, redo=step.action == "redo")
        else:
            review.take(step.tab, step.take)
        return review.view(step.tab, step.since) | more

    return JSONResponse(await desk.run(work))


@router.get("/{name}/{what}", response_class=Response)
async def download(name: str, what: Literal["file", "glossary", "memory"], service: Shared) -> Response:
    """The translation as it now stands, the chosen terms as TSV, or the confirmed sentences as TMX."""

    def work(review: OpenReview) -> Response:
        if what == "file":
            return attachment(review.revision.data(), review.name)
        data, suffix = (
            (review.revision.glossary(), "tsv") if what == "glossary" else (review.revision.memory(), "tmx")
        )
        return attachment(data, f"{Path(review.name).stem}.{what}.{suffix}")

    return await _desk(name, service).run(work)


@router.delete("/{name}", status_code=204)
async def delete(name: str, service: Shared) -> None:
    """Delete the review and its files."""
    folder = service.reviews.find(name)
    service.desks.pop(folder, None)
    service.reviews.delete(folder)

"""What the review page calls."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse

from docweft.runtime import progress
from docweft.server.checking import attachment
from docweft.server.fields import KEY, Fields, check_length, described, read
from docweft.server.review_folder import OpenReview, is_unopened, start_review
from docweft.server.service import Service, Shared
from docweft.server.uploads import PairedDocument, hiding

router = APIRouter(prefix="/reviews", tags=["Review page"], dependencies=[KEY])
Result = TypeVar("Result")
_KEPT_OPEN = 8


class Step(Fields):
    action: Literal["accept", "dismiss", "choose", "reword", "undo"]
    finding: str = ""
    term: str = ""
    sentence: int = -1
    text: str = ""
    """The term's rendering, or the sentence's new wording."""


class _Desk:
    """A review that is being opened, or is open. One request at a time works on it."""

    def __init__(self, folder: Path, service: Service) -> None:
        self._folder, self._service, self._lock = folder, service, Lock()
        self.progress: dict[str, Any] = {"task": "Waiting", "done": 0, "total": 0}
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
        except Exception:
            self._service.desks.pop(self._folder, None)  # so that a reload tries again
            if is_unopened(self._folder):
                with suppress(OSError):  # another request may have been quicker
                    self._service.reviews.delete(self._folder)
            raise

        def alone() -> Result:
            with self._lock, hiding(self._folder):
                return work(review)

        return await self._service.texts.run(alone)


def _desk(name: str, service: Service) -> _Desk:
    folder, desks = service.reviews.find(name), service.desks
    folder.touch()
    desks[folder] = desks.pop(folder, None) or _Desk(folder, service)
    for idle in [other for other, desk in desks.items() if desk.opening.done()][:-_KEPT_OPEN]:
        del desks[idle]
    return desks[folder]


@router.post("", openapi_extra=described(PairedDocument), status_code=202)
async def start(asked: Annotated[PairedDocument, read(PairedDocument)], service: Shared) -> dict[str, str]:
    """Start to review a pair or a bilingual file. A file with no translation is translated first."""
    folder = service.reviews.new()
    try:
        start_review(folder, asked)
        _desk(folder.name, service)
    except Exception:
        service.reviews.delete(folder)
        raise
    return {"id": folder.name}


@router.get("/{name}")
async def show(name: str, service: Shared) -> JSONResponse:
    """The sentences, findings and terms; until they are ready, the `progress`."""
    desk = _desk(name, service)
    return JSONResponse(
        await desk.run(OpenReview.view) if desk.opening.done() else {"progress": desk.progress}
    )


@router.post("/{name}", openapi_extra=described(Step))
async def act(name: str, step: Annotated[Step, read(Step)], service: Shared) -> JSONResponse:
    """Take one step, and show the result."""
    check_length([step.term, step.text], service.settings.max_characters)

    def work(review: OpenReview) -> dict[str, Any]:
        revision, before = review.revision, review.revision.decisions
        match step.action:
            case "accept":
                revision.accept(step.finding)
            case "dismiss":
                revision.dismiss(step.finding)
            case "choose":
                revision.choose(step.term, step.text)
            case "reword":
                revision.reword(step.sentence, step.text)
        if step.action == "undo":
            review.undo()
        else:
            review.keep(before)
        return review.view()

    return JSONResponse(await _desk(name, service).run(work))


@router.get("/{name}/file", response_class=Response)
async def download(name: str, service: Shared) -> Response:
    """The translation as it now stands, in its own format."""
    return await _desk(name, service).run(lambda review: attachment(review.revision.data(), review.name))


@router.delete("/{name}", status_code=204)
async def delete(name: str, service: Shared) -> None:
    """Delete the review and its files."""
    folder = service.reviews.find(name)
    service.desks.pop(folder, None)
    service.reviews.delete(folder)

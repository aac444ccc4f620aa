"""What all requests share."""

from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request

from docweft.runtime.hardware import core_count
from docweft.server.engines import Engines
from docweft.server.queue import Queue
from docweft.server.settings import Settings
from docweft.server.store import ReviewStore, Store

_DAY = 86_400


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.engines = settings, Engines(settings)
        # Files have a queue of their own, so that a book does not hold up a sentence.
        self.texts = Queue(core_count(), settings.max_queue)
        self.files = Queue(1, max(settings.max_queue // 4, 1))
        self.downloads = Store("downloads", kept_seconds=_DAY // 48, most=1000)
        self.reviews = ReviewStore(kept_seconds=30 * _DAY, most=200)
        self.desks: dict[Path, Any] = {}
        """The reviews that are in memory, the latest used last."""

    def close(self) -> None:
        self.texts.close()
        self.files.close()


async def _service(request: Request) -> Service:
    return request.app.state.service


Shared = Annotated[Service, Depends(_service)]

"""A model that is loaded once, whichever thread asks first, and can be loaded ahead of its use."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import Generic, TypeVar

from docweft.runtime.cache import cache_folder

Model = TypeVar("Model")


class Loader(Generic[Model]):
    def __init__(self, load: Callable[[], Model], folder: str) -> None:
        """`folder` is the model's in the cache."""
        self._load, self._folder, self._lock = load, folder, Lock()
        self.loaded: Model | None = None

    def __call__(self) -> Model:
        with self._lock:
            if self.loaded is None:
                self.loaded = self._load()
            return self.loaded

    def begin(self) -> None:
        """On another core, as CTranslate2 loads outside the interpreter lock. It never starts a download."""
        if self.loaded is None and (cache_folder() / self._folder).is_dir():
            Thread(target=self._attempt).start()

    def _attempt(self) -> None:
        with suppress(Exception):  # Whoever needs the model meets the error again.
            self()

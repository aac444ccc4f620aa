"""The errors that docweft raises on purpose. Each message is one line, written for the user."""


class DocweftError(Exception):
    """Base class. The command line prints the message and exits with status 2."""


class InputError(DocweftError):
    """A file, language or option cannot be used as given."""


class ModelError(DocweftError):
    """A model cannot be fetched or loaded, or lacks the language pair."""


class EngineError(DocweftError):
    """An engine failed, or its reply broke the protocol."""


class MissingExtraError(DocweftError):
    """A task needs packages that are installed only on request."""

    @classmethod
    def of(cls, task: str, extra: str) -> "MissingExtraError":
        return cls(f'{task} needs the {extra} extra: pip install "docweft[{extra}]"')

"""The errors that docweft raises on purpose. Each message is one line, written for the user."""


class DocweftError(Exception):
    """Base class. The command line prints the message and exits with status 2."""


class InputError(DocweftError):
    """A file, language or option cannot be used as given."""


class ModelError(DocweftError):
    """A model cannot be fetched or loaded, or lacks the language pair."""


class EngineError(DocweftError):
    """An engine failed, or its reply broke the protocol."""

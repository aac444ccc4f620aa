"""The command line: parse, call the API, print. Nothing else exits."""

import gc
import os
import sys
from typing import NoReturn

import click

from docweft import __version__
from docweft.cli.commands import Commands
from docweft.cli.messages import say, showing_messages
from docweft.errors import DocweftError

COMMANDS = (
    "translate check fix init allow terms align score train tune contrast label analyze serve engines models"
)

app = Commands(
    __name__,
    COMMANDS.split(),
    help="Translate, check, fix and score whole documents.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
click.version_option(__version__, message="%(version)s")(app)


def run(arguments: list[str] | None = None) -> int:
    """Run one command, by default this process's own, and return its exit status."""
    try:
        with showing_messages():
            return int(app.main(arguments, prog_name="docweft", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
        return 0
    except click.UsageError as error:
        return _refuse(error.format_message())
    except DocweftError as error:
        return _refuse(str(error))
    except OSError as error:  # a full disk behind standard output, a path that the system refuses
        return _refuse(str(error))
    except click.Abort as error:
        if isinstance(error.__cause__, EOFError):  # click takes any for an unanswered prompt
            raise error.__cause__ from None
        return 130


def _refuse(message: str) -> int:
    say(" ".join(message.split()))
    return 2


def main() -> NoReturn:
    # Models are millions of long-lived objects, which the collector would walk over again and again.
    gc.set_threshold(100_000)
    # Work is spread over cores batch by batch; BLAS threads on our small matrices would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # On Windows, a stream that is redirected would get a code page that lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    status = run()
    gc.freeze()
    sys.exit(status)

"""The command line: parse, call the API, print. Nothing else exits."""

import gc
import os
import sys
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from docweft.cli.messages import showing_messages
from docweft.errors import DocweftError

# Each is the function `run` in the module of that name, which returns the exit status.
COMMANDS = {
    "translate": "Translate documents.",
    "check": "Find faults in a translation.",
    "fix": "Mend the faults in a translation that can be mended safely.",
    "terms": "List a document's names and terms as a glossary.",
    "score": "Score translations with sentence and document metrics.",
    "train": "Train a phrase-based model on parallel text.",
    "tune": "Learn feature weights on whole documents.",
    "contrast": "Run a contrastive test set through the document model.",
    "label": "Label connectives, tenses and pronouns in a source text.",
    "analyze": "Study a translation with the methods of the literature.",
    "serve": "Serve the review page and an HTTP API.",
}

app = App(
    name="docweft",
    help="Translate, check, fix and score whole documents.",
    default_parameter=Parameter(negative=()),
    result_action="return_int_as_exit_code_else_zero",
)
for position, (name, summary) in enumerate(COMMANDS.items()):
    app.command(f"docweft.cli.{name}:run", name=name, help=summary, sort_key=position)


def run(arguments: list[str]) -> int:
    """Run one command and return its exit status."""
    try:
        with showing_messages():
            return int(app(arguments, exit_on_error=False, print_error=False))
    except (CycloptsError, DocweftError) as error:
        print("docweft:", *str(error).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def main() -> NoReturn:
    # Models are millions of long-lived objects, which the collector would walk over again and again.
    gc.set_threshold(100_000)
    # Work is spread over cores batch by batch; BLAS threads on our small matrices would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)

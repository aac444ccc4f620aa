"""Lists what `fix` changes in professional translations, and the alarms that it leaves, to be read.

python -m benchmarks.damage [CORPUS...] [--languages es,fr,de] [--kinds agreement] [--alarms]

For wmt24, `de-refB` is a language too.
"""

import argparse

import docweft
from benchmarks import reviews
from docweft.edits import edits_between


def marked(before, after, context=50):
    """The sentence around its edits, each as [old > new]."""
    edits = edits_between(before, after)
    if not edits:
        return before
    starts = [max(edits[0].span.start - context, 0), *(edit.span.end for edit in edits)]
    pieces = (
        f"{before[start : edit.span.start]}[{edit.span.of(before)} > {edit.replacement}]"
        for start, edit in zip(starts, edits, strict=False)
    )
    return "".join(pieces) + before[starts[-1] : starts[-1] + context]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["newstest2012"])
    parser.add_argument("--languages", default="es,fr,de")
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    parser.add_argument("--alarms", action="store_true", help="print those that are left")
    options = parser.parse_args()
    for corpus in options.corpora:
        for language in options.languages.split(","):
            fixed = docweft.fix(**reviews.arguments(corpus, language[:2], language), kinds=options.kinds)
            for correction in fixed.corrections:
                print(
                    f"{correction.line}: {marked(correction.before, correction.after)}",
                    *correction.reasons,
                    sep="\n    ",
                )
            alarms = [one for one in fixed.left.findings if one.severity != "note"]
            print(*map(reviews.shown, alarms if options.alarms else ()), sep="\n")
            print(
                f"{corpus} en-{language}: {len(fixed.corrections)} sentences changed,",
                f"{len(alarms)} alarms left, in {fixed.left.words} words",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Lists every change that `fix` makes to professional translations, for a reader to tell repair from damage.

python -m benchmarks.damage [CORPUS...] [--languages es,fr,de] [--kinds agreement]
"""

import argparse

import docweft
from benchmarks import corpora, reviews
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
    parser.add_argument("corpora", nargs="*", default=["newstest2011", "ntrex"])
    parser.add_argument("--languages", default="es,fr,de")
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    options = parser.parse_args()
    for corpus in options.corpora:
        for language in options.languages.split(","):
            fixed = docweft.fix(**reviews.arguments(corpus, language), kinds=options.kinds)
            for correction in fixed.corrections:
                print(
                    f"{correction.line}: {marked(correction.before, correction.after)}",
                    *correction.reasons,
                    sep="\n    ",
                )
            words = sum(len(line.split()) for line in corpora.lines(corpus, language))
            print(f"{corpus} en-{language}: {len(fixed.corrections)} sentences in {words} words", flush=True)


if __name__ == "__main__":
    main()

"""What `fix` does to chrF and BLEU, and whether a second run changes anything.

python -m benchmarks.fix_scores [dev|test|all] [--corpora wmt24,discomt] [--kinds term] [--once] [--show]
"""

import argparse

from sacrebleu import corpus_bleu, corpus_chrf

import docweft
from benchmarks import corpora, reviews


def runs(corpus):
    if corpus == "discomt":
        return [("fr", "smt.fr")]
    return [(language, system) for language in ("es", "de") for system in corpora.systems(language)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", nargs="?", default="all", choices=reviews.SHARES)
    parser.add_argument("--corpora", default="wmt24,discomt")
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    parser.add_argument("--once", action="store_true", help="skip the second run")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for corpus in options.corpora.split(","):
        for language, system in runs(corpus):
            given = reviews.arguments(corpus, language, system, options.share) | {"kinds": options.kinds}
            fixed = docweft.fix(**given)
            texts = corpora.read(given["target"]), fixed.files[0].text.removesuffix("\n").split("\n")
            reference = corpora.read(reviews.share_of(corpus, language, options.share))
            chrf = [corpus_chrf(text, [reference]).score for text in texts]
            bleu = [corpus_bleu(text, [reference], force=True).score for text in texts]
            again = (
                "not run" if options.once else len(docweft.fix(**given | {"target": texts[1]}).corrections)
            )
            for each in fixed.corrections if options.show else ():
                print(f"{'; '.join(each.reasons)}\n  - {each.before}\n  + {each.after}")
            print(
                f"{system}: {len(fixed.corrections)} sentences changed;"
                f" chrF {chrf[0]:.2f} {chrf[1] - chrf[0]:+.3f};"
                f" BLEU {bleu[0]:.2f} {bleu[1] - bleu[0]:+.3f}; second run: {again}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""CPU time to open each grammar from the cache, and to check text that is tagged already.

python -m benchmarks.agreement_speed
"""

from time import process_time

from benchmarks import corpora
from docweft.discourse.agreement import Agreement
from docweft.discourse.agreement.model import load_model
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair
from docweft.language.inflection import INFLECTED_LANGUAGES, grammar_for

if __name__ == "__main__":
    for language in INFLECTED_LANGUAGES:
        bitexts = corpora.annotated("newstest2011", language, limit=40).values()
        words = sum(len(pair.target.text.split()) for bitext in bitexts for pair in bitext)
        start = process_time()
        grammar_for(language).is_word("Test")
        load_model(language)
        loaded = process_time()
        agreement = Agreement(Brief(LanguagePair("en", language)))
        faults = sum(1 for bitext in bitexts for _ in agreement.faults(bitext))
        speed = words / (process_time() - loaded)
        print(f"{language}: opens in {loaded - start:.2f} s; {speed:,.0f} words/s; {faults} findings")

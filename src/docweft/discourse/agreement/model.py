"""The trained judge of broken links: a logistic regression, with the corpus statistics that it reads."""

import json
import lzma
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from docweft.language.locales import locale_file
from docweft.language.maxent import MaxEnt

WEIGHTS, USAGE = "agreement.npz", "agreement-usage.json.xz"


class Model(NamedTuple):
    regression: MaxEnt
    usage: dict[str, int]

    def log_odds(self, features: Iterable[str]) -> float:
        """That the link is real, and so the word or its noun is wrong."""
        return self.regression.log_odds(dict.fromkeys(features, 1.0))

    def save(self, language: str) -> None:
        self.regression.save(locale_file(language, WEIGHTS))
        text = json.dumps(self.usage, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        locale_file(language, USAGE).write_bytes(lzma.compress(text.encode()))


@cache
def load_model(language: str) -> Model:
    usage = json.loads(lzma.decompress(locale_file(language, USAGE).read_bytes()))
    return Model(MaxEnt.load(locale_file(language, WEIGHTS)), usage)

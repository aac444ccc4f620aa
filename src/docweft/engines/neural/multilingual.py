"""M2M-100, NLLB and mBART-50, through CTranslate2's own converter and the `convert` extra."""

from pathlib import Path
from typing import Any

import langcodes

from docweft.document import LanguagePair
from docweft.engines.neural.family import Family
from docweft.errors import MissingExtraError


class Multilingual(Family):
    """Names both languages by tokens, such as `__fr__`, `fra_Latn` or `fr_XX`."""

    def __init__(self, name: str, folder: Path, languages: LanguagePair) -> None:
        super().__init__(name, folder, languages)
        self._tokeniser = _transformers().AutoTokenizer.from_pretrained(folder / "tokeniser")
        self._source_label, target_label = map(self._label, languages.locales)
        self.target_start = (target_label,)

    def _label(self, locale: str) -> str:
        code, language = locale.partition("-")[0], langcodes.Language.get(locale).maximize()
        usual = langcodes.Language.get(code).maximize()
        labels = [f"__{code}__", f"{language.to_alpha3()}_{language.script}", f"{code}_XX"]
        if language.script != usual.script:  # only a label that names the script will do
            labels, usual = labels[1:2], language
        for label in [*labels, f"{code}_{language.territory}", f"{code}_{usual.territory}"]:
            if self._tokeniser.convert_tokens_to_ids(label) not in (None, self._tokeniser.unk_token_id):
                return label
        raise self.refuse(f"it has no token for {locale}")

    def source_tokens(self, text: str) -> list[str]:
        return [self._source_label, *self.target_tokens(text), self.end]

    def target_tokens(self, text: str) -> list[str]:
        ids = self._tokeniser.encode(text, add_special_tokens=False)
        return list(self._tokeniser.convert_ids_to_tokens(ids))

    @staticmethod
    def convert(checkpoint: Path, folder: Path) -> None:
        tokeniser = _transformers().AutoTokenizer.from_pretrained(checkpoint)
        from ctranslate2.converters import TransformersConverter

        TransformersConverter(str(checkpoint)).convert(str(folder), quantization="int8", force=True)
        tokeniser.save_pretrained(folder / "tokeniser")


def _transformers() -> Any:
    try:
        import transformers
    except ImportError as error:
        raise MissingExtraError.of("a model other than T5 or Marian", "convert") from error
    return transformers

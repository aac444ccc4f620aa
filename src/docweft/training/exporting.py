"""A trained model as the text files that Moses and other tools read."""

from pathlib import Path

from docweft.engines.phrase.arpa import write_arpa
from docweft.engines.phrase.folder import PhraseModel
from docweft.engines.phrase.moses_table import write_moses_table
from docweft.formats.moses_escapes import moses_escaped

_CONFIGURATION = """\
[input-factors]
0

[mapping]
0 T 0

[distortion-limit]
6

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path=phrase-table.gz \
input-factor=0 output-factor=0 table-limit=20
LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff \
path=reordering-table.gz input-factor=0 output-factor=0
Distortion
KENLM name=LM0 factor=0 path=lm.arpa.gz order={order}

[weight]
UnknownWordPenalty0= 1
WordPenalty0= -1
PhrasePenalty0= 0.2
TranslationModel0= 0.2 0.2 0.2 0.2
LexicalReordering0= 0.3 0.3 0.3 0.3 0.3 0.3
Distortion0= 0.3
LM0= 0.5
"""


def export_for_moses(model: PhraseModel, folder: Path) -> None:
    """Words are escaped as Moses's tokeniser does it, unless the text came tokenised."""
    spell = str if model.text.tokenised else moses_escaped
    folder.mkdir()
    write_moses_table(model.table, folder / "phrase-table.gz", folder / "reordering-table.gz", spell)
    write_arpa(model.backoff_model, folder / "lm.arpa.gz", spell)
    (folder / "moses.ini").write_bytes(_CONFIGURATION.format(order=len(model.backoff_model.orders)).encode())

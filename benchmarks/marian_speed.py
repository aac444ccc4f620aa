"""Drafting with a random Marian model of opus-mt-en-fr's size, beside plain CTranslate2. In CPU seconds.

    python -m benchmarks.marian_speed

A random model never ends a sentence. So both sides write 31 pieces for each, of news that is no longer.
"""

import json
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import ctranslate2
from sentencepiece import SentencePieceProcessor

from benchmarks import corpora
from docweft.document import LanguagePair
from docweft.engines.neural.conversion import converted
from docweft.engines.neural.engine import NeuralEngine
from docweft.engines.protocol import Request

VOCABULARY, STEPS, SENTENCES = 59_514, 31, 200


def write_checkpoint(folder, pieces_file):
    """T5's 32,000 pieces stand for those of the target language."""
    from transformers import MarianConfig, MarianMTModel

    pieces = SentencePieceProcessor(model_file=str(pieces_file))
    tokens = pieces.id_to_piece(list(range(len(pieces))))
    letters = str.maketrans("0123456789", "αβγδεζηθικ")
    tokens += [f"{number:05}".translate(letters) for number in range(VOCABULARY - len(tokens))]
    for side in ("source", "target"):
        shutil.copyfile(pieces_file, folder / f"{side}.spm")
    (folder / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    (folder / "tokenizer_config.json").write_text(json.dumps({"source_lang": "en", "target_lang": "fr"}))
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in [("layers", 6), ("attention_heads", 8), ("ffn_dim", 2048)]
    }
    settings = {"activation_function": "swish", "pad_token_id": 0, "decoder_start_token_id": 0, **sizes}
    config = MarianConfig(vocab_size=VOCABULARY, d_model=512, max_position_embeddings=STEPS + 1, **settings)
    MarianMTModel(config).save_pretrained(folder)


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def main():
    pieces_file = converted("google-t5/t5-small")[1] / "spiece.model"
    pieces = SentencePieceProcessor(model_file=str(pieces_file))
    lines = [line for line in corpora.lines("newstest2012", "en") if 9 <= len(pieces.encode(line)) < STEPS]
    lines = lines[:SENTENCES]
    with TemporaryDirectory() as checkpoint:
        write_checkpoint(Path(checkpoint), pieces_file)
        folder = converted(checkpoint)[1]
        plain = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
        tokens = [[*pieces.encode(line, out_type=str), "</s>"] for line in lines]
        theirs = cpu_seconds(
            lambda: plain.translate_batch(tokens, beam_size=4, max_batch_size=32, max_decoding_length=STEPS)
        )
        engine = NeuralEngine(checkpoint, LanguagePair("en", "fr"), "cpu")
        ours = cpu_seconds(lambda: engine.translate(list(map(Request, lines))))
        shutil.rmtree(folder)
    print(f"{len(lines)} sentences: plain {theirs:.1f}, docweft {ours:.1f}; ratio {theirs / ours:.2f}")


if __name__ == "__main__":
    main()

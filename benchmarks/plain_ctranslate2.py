"""The baseline: CTranslate2 alone, int8, beam 4, on all cores, a line at a time.

python -m benchmarks.plain_ctranslate2 MODEL_FOLDER LANGUAGE < source > translation
"""

import os
import sys

import ctranslate2
from sentencepiece import SentencePieceProcessor

NAMES = {"fr": "French", "de": "German"}

if __name__ == "__main__":
    folder, language = sys.argv[1:]
    pieces = SentencePieceProcessor(model_file=f"{folder}/spiece.model")
    translator = ctranslate2.Translator(
        folder, compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1
    )
    lines = sys.stdin.buffer.read().decode().removesuffix("\n").split("\n")
    tokens = [
        [*pieces.encode(f"translate English to {NAMES[language]}: {line}", out_type=str), "</s>"]
        for line in lines
    ]
    for result in translator.translate_batch(tokens, beam_size=4, max_batch_size=32):
        sys.stdout.buffer.write(f"{pieces.decode(result.hypotheses[0])}\n".encode())

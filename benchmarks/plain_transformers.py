"""A second baseline: `transformers.generate`, beam 4, on all cores, in batches of like length.

python -m benchmarks.plain_transformers MODEL LANGUAGE < source > translation
"""

import sys

from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

BATCH = 32

if __name__ == "__main__":
    name, language = sys.argv[1:]
    tokeniser, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)
    prefix = model.config.task_specific_params[f"translation_en_to_{language}"]["prefix"]
    lines = sys.stdin.buffer.read().decode().removesuffix("\n").split("\n")
    waiting, translations = sorted(dict.fromkeys(lines), key=len), {}
    for start in range(0, len(waiting), BATCH):
        batch = waiting[start : start + BATCH]
        given = tokeniser([prefix + line for line in batch], padding=True, return_tensors="pt")
        written = model.generate(**given, num_beams=4, early_stopping=True, max_new_tokens=256)
        translations.update(
            zip(batch, tokeniser.batch_decode(written, skip_special_tokens=True), strict=True)
        )
    sys.stdout.buffer.write("".join(f"{translations[line]}\n" for line in lines).encode())

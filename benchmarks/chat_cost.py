"""The requests and input tokens that a document costs with a chat server.

python -m benchmarks.chat_cost [CORPUS] [SIDE] [WORDS]

A server on loopback answers each sentence with a real translation of it, such as wmt24's en-de/GPT-4, and
anything else with t5-small's. Tokens are counted as SmolLM2 does.
Put an older docweft first on PYTHONPATH to compare with it.
"""

import sys
from collections import Counter

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import docweft
from benchmarks.llm_screening import sentence_pairs
from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Request
from tests.engines.servers import ChatServer, running

_TOKENS_A_MESSAGE = 5


class Replaying(ChatServer):
    def answer(self, sentence, background):
        text = self.french.get(sentence) or self.small_model.translate([Request(sentence)])[0][0].text
        return text if isinstance(background, str) else f"<translation>{text}</translation>"


def main(corpus="wmt24", side="en-de/GPT-4", words="5000"):
    language = side.partition("/")[0].removeprefix("en-")
    pairs, left = {}, int(words)
    for source, target in sentence_pairs(corpus, language, side):
        if left > 0 and source and target and source not in pairs:
            pairs[source], left = target, left - len(source.split())
    tokeniser = Tokenizer.from_file(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json"))
    with running(Replaying()) as server:
        server.french = pairs
        server.small_model = load_engine("google-t5/t5-small", LanguagePair("en", language))
        text = docweft.translate_text(
            "\n".join(pairs), target_language=language, format="lines", engine=server.url
        )
    messages = [message["content"] for body in server.bodies for message in body["messages"]]
    tokens = sum(len(tokeniser.encode(message).ids) + _TOKENS_A_MESSAGE for message in messages)
    kept = sum(source == line for source, line in zip(pairs, text.splitlines(), strict=True))
    sizes = Counter("passages" if len(asked) > 1 else "alone" for asked in server.asked)
    print(f"{len(pairs)} sentences, {kept} left in English: {len(server.asked)} requests {dict(sizes)}")
    print(f"{tokens:,} input tokens")
    return server


if __name__ == "__main__":
    main(*sys.argv[1:])

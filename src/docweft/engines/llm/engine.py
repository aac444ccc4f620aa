"""Translates with a chat model, a passage to a request. A sentence whose reply is in doubt is asked alone."""

import logging
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from docweft.document import LanguagePair
from docweft.engines.llm.client import ChatClient, Reply
from docweft.engines.llm.prompt import RULES, fits_a_passage, passage_messages, sentence_messages
from docweft.engines.llm.replies import is_numbered, is_tagged, is_thinking, segments_in, translation_in
from docweft.engines.llm.screening import compares_meanings, is_faithful
from docweft.engines.passages import PASSAGE_BYTES, lines_of, passages, weight
from docweft.engines.protocol import Ability, Candidate, Request
from docweft.engines.web import setting

logger = logging.getLogger(__name__)

_SPARE_TOKENS, _TAG_TOKENS = 56, 8
_TOKENS_TO_THINK = 8192
_LEAST_ROOM = 500
"""In bytes. What overflows a shorter passage is one sentence's fault, and no reason to shorten the others."""
_MOST_UNNUMBERED = 3
"""Replies to passages without a number in them, before any with: the model is one that cannot do this."""


class _Question(NamedTuple):
    requests: list[Request]
    is_last_try: bool = False
    """One sentence without its neighbours, so that whatever they did to it cannot recur."""


class ChatEngine:
    abilities = frozenset({Ability.CONTEXT, Ability.SUGGESTIONS})

    def __init__(self, url: str, model: str | None, languages: LanguagePair) -> None:
        self._client, self._languages = ChatClient(url, model), languages
        self._room = setting("DOCWEFT_LLM_PASSAGE", PASSAGE_BYTES) if compares_meanings(languages) else 0
        self._thinks = self._can_number = self._has_warned = False
        self._unnumbered, self._screening = 0, Lock()
        self.usage = self._client.usage
        self.name = f"{self._client.model} at {self._client.endpoint.address}"
        self.fingerprint = repr([self.name, RULES])

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        distinct, done = dict.fromkeys(requests), dict[Request, str]()
        questions = self._questions([one for one in distinct if fits_a_passage(one)], self._room)
        questions += (_Question([one]) for one in distinct if not fits_a_passage(one))
        while questions:
            answered = zip(questions, self._client.endpoint.each(self._reply, questions), strict=True)
            with self._screening:  # or each of a server's threads would load the models for itself
                questions = [more for one, reply in answered for more in self._taken(one, reply, done)]
        return [[Candidate(done.get(one, ""), complete=one in done)] for one in requests]

    def _questions(self, requests: list[Request], room: int) -> list[_Question]:
        is_able = self._can_number or self._unnumbered < _MOST_UNNUMBERED
        return list(map(_Question, passages(requests, min(room, self._room) if is_able else 0)))

    def _reply(self, question: _Question) -> Reply:
        [first, *others] = question.requests
        messages = (
            passage_messages(question.requests, self._languages)
            if others
            else sentence_messages(first, self._languages, with_neighbours=not question.is_last_try)
        )
        most = _SPARE_TOKENS + sum(_TAG_TOKENS + 2 * weight(one) for one in question.requests)
        thinks = self._thinks
        reply = self._client.complete(messages, most + _TOKENS_TO_THINK * thinks)
        # Hidden thoughts leave fewer characters than there were tokens. A model that rambles gets no more.
        if reply.fault == "cut off" and not thinks and (len(reply.text) < most or is_thinking(reply.text)):
            reply = self._client.complete(messages, most + _TOKENS_TO_THINK)
            self._thinks |= reply.fault is None
        return reply

    def _taken(self, question: _Question, reply: Reply, done: dict[Request, str]) -> list[_Question]:
        """Puts the sound translations into `done`, and gives what is still to ask."""
        asked = question.requests
        if len(asked) > 1:
            if not (texts := self._segments(reply, asked)):
                half = sum(map(weight, asked)) * 3 // 5
                if reply.fault:
                    self._room = min(self._room, max(half, _LEAST_ROOM))
                return self._questions(asked, half)
        else:
            texts = {} if reply.fault else {0: reply.text}
            self._warn_of(reply, question)
        seen = [line if isinstance(line, str) else line.text for line in lines_of(asked)]
        for number, said in texts.items():
            request = asked[number]
            near = (*request.context.before, *request.context.after)
            rivals = ((), ()) if question.is_last_try else (near, seen)
            text, tagged = translation_in(said, request.text), len(asked) > 1 or is_tagged(said)
            if text and is_faithful(request.text, text, self._languages, *rivals, is_tagged=tagged):
                done[request] = text
        return [_Question([one], True) for one in asked if one not in done and not question.is_last_try]

    def _segments(self, reply: Reply, asked: list[Request]) -> dict[int, str]:
        if reply.fault:
            return {}
        self._can_number |= is_numbered(reply.text)
        self._unnumbered += bool(reply.text) and not is_numbered(reply.text)
        return segments_in(reply.text, len(asked))

    def _warn_of(self, reply: Reply, question: _Question) -> None:
        if reply.fault == "too long" and question.is_last_try and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "the context of %s is too small for a sentence with its instructions; shorten the style "
                "guide, or enlarge the context (OLLAMA_CONTEXT_LENGTH, or vLLM's --max-model-len)",
                self.name,
            )

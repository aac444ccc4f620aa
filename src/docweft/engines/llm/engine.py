"""Translates with a chat model, one sentence to a request, so that no reply can land in another's place."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event, Lock

from docweft.document import LanguagePair
from docweft.engines.llm.client import ChatClient
from docweft.engines.llm.prompt import messages_for
from docweft.engines.llm.replies import is_tagged, translation_in, without_thoughts
from docweft.engines.llm.screening import is_faithful
from docweft.engines.protocol import Ability, Candidate, Request

_SPARE_TOKENS = 64
_TOKENS_TO_THINK = 8192


class ChatEngine:
    abilities = frozenset({Ability.CONTEXT, Ability.SUGGESTIONS})

    def __init__(self, url: str, model: str | None, languages: LanguagePair) -> None:
        self._client, self._languages = ChatClient(url, model), languages
        self._thinks, self._screening = False, Lock()
        self.usage = self._client.usage
        self.name = f"{self._client.model} at {self._client.url}"
        self.fingerprint = repr([self.name, messages_for(Request(""), languages, with_neighbours=True)])

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        if not requests:
            return []
        abandoned = Event()
        with ThreadPoolExecutor(self._client.concurrency) as pool:
            try:
                futures = {
                    one: pool.submit(self._candidate, one, abandoned) for one in dict.fromkeys(requests)
                }
                for future in as_completed(futures.values()):
                    future.result()
            finally:
                abandoned.set()
        return [[futures[request].result()] for request in requests]

    def _candidate(self, request: Request, abandoned: Event) -> Candidate:
        """The second try is without the neighbours, so whatever they did to the first cannot recur."""
        for with_neighbours in (True, False):
            messages = messages_for(request, self._languages, with_neighbours=with_neighbours)
            reply = self._whole_reply(messages, request, abandoned)
            text = translation_in(reply, request.text)
            near = (*request.context.before, *request.context.after) if with_neighbours else ()
            with self._screening:  # or each thread would load the models for itself
                if text and is_faithful(
                    request.text, text, self._languages, near, is_tagged=is_tagged(reply)
                ):
                    return Candidate(text)
        return Candidate("", complete=False)

    def _whole_reply(self, messages: list[dict[str, str]], request: Request, abandoned: Event) -> str:
        thinks = self._thinks
        most = _SPARE_TOKENS + 2 * len(request.text.encode()) + _TOKENS_TO_THINK * thinks
        reply = self._client.complete(messages, most, abandoned)
        if reply.is_cut_off and not thinks and not without_thoughts(reply.text):
            self._thinks = True  # a reasoning model, which spent the allowance before it began
            return self._whole_reply(messages, request, abandoned)
        return "" if reply.is_cut_off else reply.text

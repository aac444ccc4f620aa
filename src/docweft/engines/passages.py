"""Gathers the sentences that are asked for into passages, so that their neighbours are sent only once."""

from collections.abc import Iterable, Iterator, Sequence

from docweft.engines.protocol import Request

PASSAGE_BYTES = 4000
"""With its translation and the instructions, it fits into 4,096 tokens: the least that Ollama gives."""
_MOST_SENTENCES = 50


def passages(requests: Iterable[Request], room: int = PASSAGE_BYTES) -> list[list[Request]]:
    """Runs of one document's requests, in order. One that has no neighbours stands alone."""
    runs: list[list[Request]] = []
    used = 0
    for request in requests:
        last = runs[-1][-1] if runs else None
        size = weight(request, last)
        is_within = last is not None and last.context.after and request.context.before
        if not is_within or used + size > room or len(runs[-1]) == _MOST_SENTENCES:
            runs.append([])
            used, size = 0, weight(request, None)
        runs[-1].append(request)
        used += size
    return runs


def lines_of(passage: Sequence[Request]) -> Iterator[Request | str]:
    """Its requests, and as strings the sentences around them that are not asked for."""
    shown: list[str] = []
    for request, following in zip(passage, [*passage[1:], None], strict=True):
        lines: list[Request | str] = [text for text in request.context.before if text not in shown[-4:]]
        lines.append(request)
        if not (following and _follows(following, request)):
            lines += request.context.after
        shown += (line if isinstance(line, str) else line.text for line in lines)
        yield from lines


def weight(request: Request, last: Request | None = None) -> int:
    """In bytes, which go with tokens better than letters do. Neighbours count half: they get no reply."""
    near = request.context.before + last.context.after if last and not _follows(request, last) else ()
    return 1 + len(request.text.encode()) + sum(len(text.encode()) for text in near) // 2


def _follows(request: Request, last: Request) -> bool:
    return request.context.before[-1:] == (last.text,) and last.context.after[:1] == (request.text,)

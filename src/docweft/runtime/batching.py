"""Groups sequences into batches that depend on the input alone, since int8 results depend on the batch."""

from collections.abc import Sequence


def batches_by_length(lengths: Sequence[int], tokens: int) -> list[list[int]]:
    """Indices in batches of like length, each at most `tokens` once padded; the longest come first."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= tokens:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches

"""Links between slots, kept up to date as options come and go."""

from docweft.search.kernels.compiling import Struct, kernel
from docweft.search.problem import Floats, Ints


class Links(Struct):
    slot: int
    """Its place among the feature values."""
    offsets: Ints
    slots: Ints
    values: Ints
    """Numbered from 1."""
    filled: Ints
    """Each slot's value, or 0."""
    first_link: Ints
    partners: Ints
    strengths: Floats
    """Slot `i` has the links `first_link[i]` to `first_link[i + 1]`; each link is listed from both ends."""
    stakes: Floats
    """By option: the strengths, without their signs, of all the links of its slots."""


@kernel
def fill_slots(links: Links, option: int, change: int) -> float:
    """Fills the option's slots (`change` is 1) or empties them (-1); gives the rise in value."""
    rise = 0.0
    for index in range(links.offsets[option], links.offsets[option + 1]):
        slot = links.slots[index]
        old, new = links.filled[slot], links.values[index] if change > 0 else 0
        for link in range(links.first_link[slot], links.first_link[slot + 1]):
            other = links.filled[links.partners[link]]
            if other != 0:
                rise += links.strengths[link] * ((old != 0 and old != other) - (new != 0 and new != other))
        links.filled[slot] = new
    return rise

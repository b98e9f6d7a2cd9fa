"""Pair the authors on the records of one paper, in time linear in the length of the lists."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz import fuzz

from ldadual.names.parsing import Name
from ldadual.names.relations import conflict

_FARTHEST = 3  # positions apart, counting only unpaired names; chosen by hand
_MOST_LEFT_OVER = 100  # with more unpaired names, the lists are not one list; chosen by hand


def merge_lists(lists: Sequence[Sequence[Name]]) -> tuple[list[list[int]], list[int]]:
    """Give each author of one paper a number. Return each list's numbers, and the byline's.

    The byline is the first list, plus the authors of any other list that holds all of its persons.
    No list has a number twice.
    """
    names = list(lists[0])
    byline = list(range(len(names)))
    numbers = [byline.copy()]
    for other in lists[1:]:
        known = {position: number for number, position in align(names, other).items()}
        taken = set(known.values())
        if all(number in taken or names[number].group for number in byline):
            byline = _completed(byline, other, known, len(names))
        for position, name in enumerate(other):
            if position not in known:
                known[position] = len(names)
                names.append(name)
        numbers.append([known[position] for position in range(len(other))])
    return numbers, byline


def _completed(
    byline: list[int], other: Sequence[Name], known: dict[int, int], first_new: int
) -> list[int]:
    """Insert into the byline each author that only `other` has, after its predecessor there."""
    after: dict[int, list[int]] = defaultdict(list)
    listed, previous, new = set(byline), -1, first_new
    for position in range(len(other)):
        number = known.get(position, new)
        new += position not in known
        if number in listed:
            previous = number
        else:
            after[previous].append(number)
    return after[-1] + [number for kept in byline for number in (kept, *after[kept])]


def align(ours: Sequence[Name], theirs: Sequence[Name]) -> dict[int, int]:
    """Map each position in our list to the position of the same author in theirs, if any."""
    pairs: dict[int, int] = {}
    shortest = min(len(ours), len(theirs))
    head = next((n for n in range(shortest) if not _agree(ours[n], theirs[n])), shortest)
    pairs |= {n: n for n in range(head)}
    for n in range(1, shortest - head + 1):
        if not _agree(ours[-n], theirs[-n]):
            break
        pairs[len(ours) - n] = len(theirs) - n

    def left_over() -> tuple[list[int], list[int]]:
        taken = set(pairs.values())
        free = [n for n in range(len(theirs)) if n not in taken]
        return [n for n in range(len(ours)) if n not in pairs], free

    keys: list[Callable[[Name], Hashable]] = [
        lambda name: name.key,
        lambda name: (name.surname, name.words[0][:1]),
    ]
    for key in keys:
        unpaired, free = left_over()
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for position in free:
            waiting[key(theirs[position])].append(position)
        for place in unpaired:
            namesakes = waiting[key(ours[place])]
            for position in [namesakes[n] for n in range(min(len(namesakes), _FARTHEST))]:
                if _agree(ours[place], theirs[position]):
                    namesakes.remove(position)
                    pairs[place] = position
                    break

    unpaired, free = left_over()
    unclaimed = dict(enumerate(free))
    for distance in sorted(range(-_FARTHEST, _FARTHEST + 1), key=abs):
        for rank, place in enumerate(unpaired):
            near = unclaimed.get(rank + distance)
            if near is None or place in pairs or ours[place].group or theirs[near].group:
                continue
            one, other = ours[place], theirs[near]
            in_step = pairs.get(place - 1, -1 if place == 0 else -2) == near - 1
            if (in_step and _respelt(one, other, len(ours) == len(theirs))) or (
                len(unpaired) <= _MOST_LEFT_OVER and not conflict(one, other)
            ):
                pairs[place] = unclaimed.pop(rank + distance)
    return pairs


def _agree(one: Name, other: Name) -> bool:
    """Tell whether the surnames are equal, and each given name is a prefix of the other's."""
    if one.group or other.group:
        return one == other
    return one.surname == other.surname and (
        one.key == other.key
        or all(
            a.startswith(b) or b.startswith(a)
            for a, b in zip(one.words[:-1], other.words[:-1], strict=False)
        )
    )


def _respelt(one: Name, other: Name, equal_lists: bool) -> bool:
    """Whether two names that follow the same author can be one, as databases garble them."""
    if one.surname.isascii() != other.surname.isascii():
        return equal_lists
    if one.surname == other.surname:
        return equal_lists and bool(
            {w[0] for w in one.words[:-1]} & {w[0] for w in other.words[:-1]}
        )
    moved = one.surname in other.words or other.surname in one.words
    return moved or fuzz.ratio(one.surname, other.surname) >= 75

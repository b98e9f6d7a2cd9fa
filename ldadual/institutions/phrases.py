"""Cutting what stands between two commas into phrases, each of which names one thing.

The rules see only the classes of the words (see `words.py`). A phrase has one of these kinds:

    U university   H hospital   O company or other organisation   B academy   M parent body
    I institute    L centre, laboratory or school                 D department or subject
    N bare name    A acronym    S street or postcode   P known place   K country   & and

The first seven are in lower case if the phrase has only common words, as `University Hospital`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

_HEAD = re.compile("[UHOBMILD]")
_NAME = re.compile("[NAKRPcY]")
_ADDRESS_ENDS = re.compile("^a|(?<=[K#])a|(?<=[RPc])a(?=.*[UHOBMILD])")
_PLACES = re.compile("[KRPc#nZ1s]*[KRPc#][KRPc#nZ1s]*")
# Where an address goes on after a name with no comma: at a street, a postcode or several places.
_TAIL = re.compile("(?<!s)[RP]*[1c]?#|n[^n]*T|N?T|(?<!s)(?:[RP]+[Kc]+|P+R)[KRPc]*$")
_LEADING_NUMBERS = re.compile("[#n]+")
_LEADING_WORDS = re.compile("[QY]*$")
_LEADING_NAME = re.compile("[QY]*[NAKRPc1]+[QYGm]*$|[QY]+m?$|$")


def mark_phrases(shape: str) -> str:
    """For each word, the kind of the phrase that starts with it, or `.`."""
    return "".join(kind.ljust(len(phrase), ".") for phrase, kind in _phrases(shape) if phrase)


def _phrases(shape: str) -> Iterator[tuple[str, str]]:
    for number, address in enumerate(_ADDRESS_ENDS.split(shape)):
        if number:
            yield "a", "&"
        for piece in _organisations(address):
            if piece == "a":
                yield piece, "+"
            else:
                yield from _without_places(piece)


def _organisations(shape: str) -> Iterator[str]:
    """Cut between the names of two organisations, or of a department and an organisation."""
    begin = 0
    for one, other in pairwise(head.start() for head in _HEAD.finditer(shape)):
        cut = _cut(shape[begin:one], shape[one], shape[one + 1 : other], shape[other:])
        if cut is not None:
            before = shape[begin : one + 1 + cut]
            link = before[-1:] * (before[-1:] in "as")
            yield from (before.removesuffix(link), link)
            begin = one + 1 + cut
    yield shape[begin:]


def _cut(before: str, head: str, between: str, rest: str) -> int | None:
    """How many of the words between two heads belong to the first, or None if they are one name."""
    if head in "LD" and rest[0] in "LD":
        return None
    if "a" in between and _NAME.search(between.rpartition("a")[0]) or between.endswith("a"):
        return between.rindex("a") + 1
    if head == "M":
        return 0
    if rest[0] == "M":
        return len(between)
    if head == "U" and rest[0] != "U":
        named = _NAME.search(before + between)
        has_subject = rest[0] == "D" or re.match(".s?[GmQ]", rest)
        return _name_start(between, rest) if named and has_subject and rest[0] != "H" else None
    if not between or (not between.strip("s") and rest[0] != "U"):
        return 0 if rest[0] == "U" and rest[1:2] == "s" and before else None
    return _name_start(between, rest)


def _name_start(between: str, rest: str) -> int:
    """Where the name starts whose head leads `rest`: `Tokyo University`, `University of Tokyo`."""
    head_first = rest[0] in "DL" or re.match(".[QY]*s+[QY]*[NAKRP]", rest)
    found = (_LEADING_WORDS if head_first else _LEADING_NAME).search(between)
    assert found
    return found.start()


def _without_places(shape: str) -> Iterator[tuple[str, str]]:
    if _PLACES.fullmatch(shape) or not shape.strip("s1nZF"):
        yield shape, "K" if "K" in shape else "P"
        return
    heads = [head.start() for head in re.finditer("[UHOBMILDF]", shape)]
    if heads and re.match("[#n].?[UHOILD][NT]*$|.?[UHOILD]T|[^UHOBMILD]*T1?s*[UHOIL]", shape):
        heads = []  # `100 University Ave`, `Rue de l'Observatoire`
    if heads and (numbers := _LEADING_NUMBERS.match(shape)):
        yield numbers[0], "S"
        shape, heads = shape[numbers.end() :], [head - numbers.end() for head in heads]
    tail = _TAIL.search(shape, heads[-1] + 1 if heads else 0)
    name, places = (shape[: tail.start()], shape[tail.start() :]) if tail else (shape, "")
    if heads and re.match("[RP]", places) and not _NAME.search(name) and name[-1] != "D":
        name, places = name + places[0], places[1:]  # `Univ Tokyo Japan`
    if heads or not re.search("[T#nZ]", shape):
        yield name, _kind(name)
    else:
        places = shape
    yield places, "K" if re.search("K[#n]*$", places) else "S" if "T" in places else "P"


def _kind(shape: str) -> str:
    heads = _HEAD.findall(shape)
    if "F" in shape[1:]:
        kind = "O"
    elif not heads:
        return (
            "A" if re.fullmatch("[Ac]+[KRP]?", shape) else "N" if re.search("[NA]", shape) else "D"
        )
    elif heads[0] == "D":
        return "D"
    elif "H" in heads or re.search("m[LI]" if "U" in heads and shape[0] == "U" else "mL$", shape):
        kind = "H"
    else:
        kind = min(heads, key="UBOILDM".index)
    return kind if kind == "M" or _NAME.search(shape) else kind.lower()

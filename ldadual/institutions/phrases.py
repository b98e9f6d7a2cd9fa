"""Cutting what stands between two commas into phrases, each of which names one thing.

The rules see only the classes of the words (see `words.py`). A phrase has one of these kinds:

    U university   H hospital   O company or other organisation   B academy   M parent body
    I institute    L laboratory                 D department or subject       N bare name
    A acronym      S street     P other place   K place that has a country
    & `and` between two addresses               + `and` or `of` between two organisations

U, H, O, B, I and L are in lower case if the phrase has only common words, as `University Hospital`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

_HEAD = re.compile("[UHOBMILD]")  # `University`, `Hospital`, `Department`
_HEAD_OR_FORM = re.compile("[UHOBMILDF]")  # also `Ltd`
_NAME = re.compile("[NAKRPcY]")  # a word that is not common: `Humboldt`, `Tokyo`, `National`
# An `and` that starts another address: `and Reef Lab`, `Norway and Reef Lab`, `Oslo and Reef Lab`.
_NEXT_ADDRESS = re.compile("^a|(?<=[K#])a|(?<=[RPc])a(?=.*[UHOBMILD])")

# These find where the second of two organisations starts. What tells an organisation apart may
# follow its head, as in `University of Tokyo`, or precede it, as in `Tokyo University`.
_SUBJECT_FOLLOWS = re.compile(".s?[GmQ]")  # `School of Law`
_NAME_FOLLOWS = re.compile("D|.[QY]*s+[QY]*[NAKRP]")  # `University of Tokyo`, or any department
_FIRST_NAME = re.compile("[sQY]*[NAKRP]")  # `of Tokyo`, after the first head
_PATRON = re.compile("[RP][N1]+")  # `Chicago Booth`, in `University of Chicago Booth School`
# The words before the second head that belong to it, if its name follows it, and if it does not.
_LEADING_WORDS = re.compile("[QY]*((?<=[sGQY])m)?$")  # `National`, in `National University of X`
_LEADING_NAME = re.compile("[QY]*[NAKRPc1]+[QYGm]*$|[QY]+m?$|$")  # `Tokyo Medical`

_PLACES = re.compile("[KRPc#nZ1s]*[KRPc#][KRPc#nZ1s]*|[s1nZF]*")  # `0316 Oslo`, `MA 02139 USA`
# `100 University Ave`, `University Road`, `Rue de l'Observatoire`
_STREET_WITH_HEAD = re.compile("[#n].?[UHOILD][NT]*$|.?[UHOILD]T|[#n1]*T1?s*[UHOIL]")
_NUMBERS = re.compile("[#n]+")  # a house number or a footnote's, before a name
# Where the places start if no comma follows the name: at a postcode (`Oslo 0316`), at a street
# (`12 Reef Road`), or at two places (`Oslo Norway`).
_TAIL = re.compile("(?<!s)[RP]*[1c]*#|n[^n]*T|N*nn|1*N?T|(?<!s)(?:[RP]+[Kc]+|P+R)[KRPc]*$")
_STREET_WORD = re.compile("[T#nZ]")  # `Road`, `Box`, or a number

_ACRONYM = re.compile("[Ac]+[KRP]?")  # `CERN`, `DESY Hamburg`
_BARE_NAME = re.compile("[NA]|^[RP]|^Q[RP]$")  # a name with no head: `Pfizer`, `Oslo Analytics`
_NAMED_DEPARTMENT = re.compile("[ARP].*D|N.+D")  # `Oregon Department of Health`
_MEDICAL_CENTRE = re.compile("^UmL|m[GQ]?L[RP]?$")  # `University Medical Center Utrecht`


def mark_phrases(shape: str) -> str:
    """Give each word the kind of the phrase that starts with it, or `.` if none does."""
    marks = ""
    for number, address in enumerate(_NEXT_ADDRESS.split(shape) if "a" in shape else [shape]):
        marks += "&" if number else ""
        for piece in _organisations(address):
            marks += "+" if piece in ("a", "+") else _without_places(piece)
    return marks


def _organisations(shape: str) -> Iterator[str]:
    """Cut between the names of two organisations, or of a department and an organisation."""
    begin = 0
    for one, other in pairwise([head.start() for head in _HEAD.finditer(shape)]):
        cut = _cut(shape[begin:one], shape[one], shape[one + 1 : other], shape[other:])
        if cut is not None:
            before = shape[begin : one + 1 + cut]
            yield from (before[:-1], "+") if before.endswith(("a", "s")) else [before]
            begin = one + 1 + cut
    yield shape[begin:]


def _cut(before: str, head: str, between: str, rest: str) -> int | None:
    """Count the words between two heads that belong to the first. None means one single name.

    `before` precedes the first `head`, and `rest` starts with the second head.
    """
    other = rest[0]
    if head == "M" or other == "M":
        return between.find("a") + 1 if head == "M" else len(between)
    has_subject = (other == "L" or head == "U" != other) and _SUBJECT_FOLLOWS.match(rest)
    follows, named = has_subject or _NAME_FOLLOWS.match(rest), _NAME.search(before)
    if head == "U" and between.startswith("a"):
        return 1
    common = not named and not follows and head + other in ("OI", "IH")
    if common and not between.strip("a" if head == "I" else "Gm"):
        return None  # `Government Medical College and Hospital`
    # The first head takes the first name between them, if it has none and the other needs none.
    own = None if named or head in "LD" else _FIRST_NAME.match(between)
    if own and head + other == "UI" and _PATRON.fullmatch(between, own.end() - 1):
        return own.end()
    spare = own and other != "U" and _NAME.search(between, own.end())
    kept = own.end() if own and (follows or head == "U" or spare) else 0
    second = (_LEADING_WORDS if follows else _LEADING_NAME).search(between, kept)
    assert second  # both patterns match an empty end
    cut, units = second.start(), head in "LD" and other in "LD"
    if (linked := between[:cut].rstrip("s")).endswith("a") and (second[0] or not units):
        return len(linked)
    if units:
        return cut if head == "D" and _NAME.search(second[0]) else None
    if head == "U" != other:  # `University College London` and `Oslo University Hospital` are whole
        return cut if (named or own) and follows and other != "H" else None
    if not between or (not between.strip("s") and other != "U"):  # `Medical College Hospital`
        return 0 if rest[:2] == "Us" and before else None
    return cut


@lru_cache(1 << 16)
def _without_places(shape: str) -> str:
    """Mark the phrases of one name, of any numbers before it, and of any places after it."""
    if _PLACES.fullmatch(shape):
        return _marks("K" if "K" in shape else "P", shape)
    heads = [] if _STREET_WITH_HEAD.match(shape) else [*_HEAD_OR_FORM.finditer(shape)]
    numbers = found[0] if heads and (found := _NUMBERS.match(shape)) else ""
    tail = _TAIL.search(shape, heads[-1].end() if heads else 0)
    end = tail.start() if tail else len(shape)
    name = shape[len(numbers) : end]
    if heads and tail and tail[0][0] in "RP" and not _NAME.search(name) and name[-1] != "D":
        name, end = name + tail[0][0], end + 1  # `Univ Tokyo Japan`
    elif not heads and name != "A" and _STREET_WORD.search(shape):
        name, end = "", 0
    places = shape[end:]
    kind = "K" if places.rstrip("#n").endswith("K") else "S" if "T" in places else "P"
    return _marks("S", numbers) + _marks(name and _kind(name), name) + _marks(kind, places)


def _marks(kind: str, shape: str) -> str:
    return kind.ljust(len(shape), ".") if shape else ""


def _kind(shape: str) -> str:
    """Return the kind of a phrase that is no place."""
    heads = _HEAD.findall(shape)
    if "F" in shape[1:]:
        kind = "O"
    elif not heads:
        return "A" if _ACRONYM.fullmatch(shape) else "N" if _BARE_NAME.search(shape) else "D"
    elif heads[0] == "D":
        return "l" if _NAMED_DEPARTMENT.match(shape) else "D"
    elif "H" in heads or ("m" in shape and _MEDICAL_CENTRE.search(shape)):
        kind = "H"
    else:
        kind = min(heads, key="UBOILDM".index)
    return kind if kind == "M" or _NAME.search(shape) else kind.lower()

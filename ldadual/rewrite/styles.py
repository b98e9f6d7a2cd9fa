"""The ways in which exports write a name. A style is given by an example, such as `Lund B.A.`

An example may also be in capitals, `LUND BA`, or have a space between its initials, `B. A. Lund`.
"""

import re
from collections import Counter
from collections.abc import Iterable

from ldadual.ingest.bylines import authors_in

AS_LABEL = "Lund, Bo A."
GIVEN_FIRST = "Bo A. Lund"

_DOTTED = r"(?:[^\W\d_]\.[ -]?)+"
# Each style's pattern, and how a name in it is recognised. The first that fits counts.
_STYLES = {
    "B.A., Lund, Bo A.": ("{dotted}, {family}, {given}", rf"{_DOTTED}, .*"),
    "Lund, B.A.": ("{family}, {dotted}", rf".*, {_DOTTED}"),
    "Lund, BA": ("{family}, {letters}", r".*, [A-Z]{1,2}|.*[a-z], [A-Z]{3,4}"),
    AS_LABEL: ("{family}, {given}", r".*,.*"),
    "B.A. Lund": ("{dotted} {family}", rf"{_DOTTED}.*\w"),
    "Lund B.A.": ("{family} {dotted}", rf".* {_DOTTED}"),
    "Lund BA": ("{family} {letters}", r".* [A-Z]{1,2}|.*[a-z] [A-Z]{3,4}"),
    "BA Lund": ("{letters} {family}", r"[A-Z]{1,3} .*[a-z].*"),
    GIVEN_FIRST: ("{given} {family}", r".*"),
    "Lund Bo A.": ("{family} {given}", r"(?!)"),  # only --name-order tells it from the one above
}
_PATTERNS = {style.upper(): pattern for style, (pattern, _) in _STYLES.items()}
_BETWEEN_INITIALS = re.compile(r"(?<=\b[A-Z]\.) ?(?=[A-Z]\.)")
_FIRST_LETTER = re.compile(r"(?<![^\s.-])[^\W\d_]")


def styled(label: str, style: str) -> str:
    family, _, given = label.partition(", ")
    first, *others = _FIRST_LETTER.findall(given) or [given[:1]]
    if not given:
        name = family
    elif first.upper() == first.lower():  # a script with no capitals has no initials
        name = label if "," in style else f"{family} {given}"
    else:
        letters = "".join([first.upper(), *filter(str.isupper, others)])
        dotted = (" " if "B. A." in style else "").join(f"{letter}." for letter in letters)
        pattern = _PATTERNS[style.upper().replace("B. A.", "B.A.")]
        name = pattern.format(family=family, given=given, letters=letters, dotted=dotted)
    return name.upper() if style.isupper() else name


def style_of(names: Iterable[str]) -> str:
    """Detect the style that most of these names have. Groups and single words are ignored."""
    tidied = (" ".join(name[:200].split()) for name in names)
    shown = [name for name in tidied if " " in name or "," in name]
    shown = [name for name in shown if not all(author.group for author in authors_in(name))]
    votes: Counter[str] = Counter()
    for name in shown:
        style = next(style for style, (_, sign) in _STYLES.items() if re.fullmatch(sign, name))
        # A column of full names has initials wherever the source knew no more, so full names weigh
        # more.
        votes[style] += 3 if "Bo" in style else 2
    return written_like(shown, max(votes, key=votes.__getitem__, default=AS_LABEL))


def written_like(names: list[str], style: str) -> str:
    """Adapt a style to these names' use of capitals, and of spaces between initials."""
    gaps = [gap for name in names for gap in _BETWEEN_INITIALS.findall(name)]
    if 2 * gaps.count(" ") > len(gaps):
        style = style.replace("B.A.", "B. A.")
    return style.upper() if sum(map(str.isupper, names)) > 0.9 * len(names) else style


def has_surname_last(style: str) -> bool:
    return style.upper().endswith("LUND")

"""Remove what sources write beside a name: degrees, `(eds.)` and e-mail addresses."""

import re

from ldadual.names.frequencies import GIVEN_NAMES, SURNAME_NAMES, shipped_frequencies
from ldadual.names.parsing import PARTICLES, fold, is_initial

# Nobody has these as initials. They count with or without full stops, and in any case.
_SURE_DEGREES = frozenset(
    "phd dphil mphil pharmd bpharm mpharm drph psyd mbbs mbchb mbbch mmed mmsc mhsc msce msph mlis "
    "facc facp facs faan faap faha fams frcp frcs frcpc frcsc fracp fracs frcr frcpath mrcp mrcs "
    "mrcgp aprn crna".split()
)
# These are degrees if written as here, or else where the rest of the name shows it.
_MIXED_CASE_DEGREES = frozenset("MSc Msc BSc Bsc DSc ScD EdD MEd MEng BEng DEng".split())
_LIKELY_DEGREES = frozenset(
    "md mph msc bsc dsc mba mls mhs mha msn msw bsn dnp dds dmd dvm dpt rn".split()
)
# These are far more often initials, so they count only as a third part: `Oste, Ann, MA`.
_RARE_DEGREES = frozenset("ma ms ba bs do jd rd np pt mb".split())
_EDITORS = frozenset("eds editor editors hrsg".split())

# No word of these is a surname by itself.
ORNAMENTS = _SURE_DEGREES | _LIKELY_DEGREES - {"mba", "mha"} | _EDITORS

_EMAIL = re.compile(r"[(<\[]?(?i:e-?mail: ?|mailto:)?(?<![^\s(<\[:,;])[^\s(<\[:,;@]++@[^\s,;]*")
_EDITED = re.compile(r"[(\[](?i:[eé]ds?|editors?|hrsg|hg|coords?|orgs?|authors?)\.?[)\]]")
# A quick test that nearly all plain names fail.
_MAY_HAVE_ORNAMENTS = re.compile(
    rf"[A-Z]\.?[A-Z]|[@(\[]|[\s,;](?i:{'|'.join(sorted(_SURE_DEGREES | _EDITORS))}|ed|[mb]sc)\b"
    r"|[a-z]\.? ?D\b|(?i:^(?:phd|eds|editors?|hrsg|[mb]sc)\b)"
)
_LONGEST = 2_000
_LAST_WORD = re.compile(r"(?P<rest>.*[^\s,;])(?P<gap>[\s,;]+)(?P<word>[^\s,;]+)", re.DOTALL)
_LEADING_WORD = re.compile(r"([^\s,]+), ?(\S+ .*)", re.DOTALL)
_BEFORE_COMMA = re.compile(r"(?P<family>[^,]+) (?P<word>[^\s,]+)(?P<given>, [^,]+)")
_SPACED_PHD = re.compile(r"\bPh\.? D\b")
_WORD = re.compile(r"[^\s,.]+")


def bare_name(spelling: str) -> str:
    """Strip the ornaments from a spelling. One that is only an e-mail address becomes empty.

    Letters that may be initials stay: `Oste, MD` and `Garcia Lopez MD` lose nothing.
    """
    if len(spelling) > _LONGEST or not _MAY_HAVE_ORNAMENTS.search(spelling):
        return spelling
    name = _EMAIL.sub("", spelling) if "@" in spelling else spelling
    name = _SPACED_PHD.sub("PhD", _EDITED.sub("", name)).strip(" ,;")
    # A program that takes the last word for the surname writes `PhD, Ann Oste`.
    if (moved := _LEADING_WORD.fullmatch(name)) and _letters(moved[1]).lower() in ORNAMENTS:
        turned = f"{moved[2]} {moved[1]}"
        if (shorter := _without_last_ornaments(turned)) != turned:
            return shorter
    name = _without_last_ornaments(name)
    if (inside := _BEFORE_COMMA.fullmatch(name)) and _is_degree_before_comma(inside):
        name = inside["family"] + inside["given"]
    return name if _WORD.findall(name) != _WORD.findall(spelling) else spelling


def _without_last_ornaments(name: str) -> str:
    after_degree = False
    while (end := _LAST_WORD.fullmatch(name)) and _is_ornament(end, after_degree):
        name, after_degree = end["rest"], True
    return name


def _is_ornament(end: re.Match[str], after_degree: bool) -> bool:
    """Whether the last word is no part of the name that stands before it."""
    rest, word, written = end["rest"], _letters(end["word"]), end["word"]
    lower, third_part = word.lower(), "," in end["gap"] and "," in rest
    words = [fold(found) for found in _WORD.findall(rest) if fold(found) not in PARTICLES]
    if lower in _EDITORS:
        return word != "EDS" or third_part
    if lower == "ed":  # also a given name, and a pair of initials
        return written == "ed." or (third_part and written[-1] == ".")
    if lower in _SURE_DEGREES or (word in _MIXED_CASE_DEGREES and len(words) > 1):
        return True
    if not word.isupper() or len(words) < 2:
        return False
    if lower in _RARE_DEGREES:
        before = _letters(rest.split()[-1]).lower()
        return third_part or (before in ORNAMENTS and len(words) > 2)
    if lower not in _LIKELY_DEGREES:
        return False
    if "," in rest:  # `Oste, Ann M.D.` has initials, and `Oste, Ann MD` a degree
        return third_part or ("." not in written and len(words[-1]) > 1)
    if after_degree or any(map(is_initial, words[:-1])):
        return True
    return ("." not in written or lower == "md") and _is_given_name(words[0])


def _is_degree_before_comma(name: re.Match[str]) -> bool:
    """`Oste PhD, Ann` and `Oste MD, Ann` hold a degree, but `Oste MD, Velk B` is two authors."""
    word, given = _letters(name["word"]), name["given"].split()[1:]
    if word.lower() in _SURE_DEGREES or word in _MIXED_CASE_DEGREES:
        return True
    cited = given[-1].isupper() and given[-1].isalpha()
    return (
        word.isupper()
        and word.lower() in ORNAMENTS
        and not cited
        and name["family"] != name["family"].upper()
    )


def _letters(word: str) -> str:
    return word.strip("()[]").replace(".", "")


def _is_given_name(word: str) -> bool:
    table = shipped_frequencies()
    row = table.row.get(word)
    return row is not None and table.counts[row, GIVEN_NAMES] > table.counts[row, SURNAME_NAMES]

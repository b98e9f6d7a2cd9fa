"""Turn spellings into `Surname, Given`, in characters that every export format can hold."""

import re
import unicodedata
from functools import lru_cache
from string import ascii_letters, ascii_lowercase

import numpy as np
from anyascii import anyascii

from ldadual.columns.arrays import Bool, Index, Int64, UInt8, UInt64
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, join, mix, places_of, replace, rows_at, rows_with
from ldadual.names.ornaments import ORNAMENTS, bare_name
from ldadual.names.parsing import PARTICLES, Name, fold, is_initial, parse_name

_NAMELESS = "Anonymous"
_PUNCTUATION = {"-": "-", "'": "'", "’": "'", "`": "'", "´": "'", ".": ".", ",": ","}
_TITLES = ("dr", "prof", "professor", "mr", "mrs", "phd")
_SUFFIXES = ("jr", "sr", "junior", "jnr", "snr", "ii", "iii", "iv", "2nd", "3rd", "4th")
_CAPITAL, _SMALL = "[A-ZÀ-ÖØ-Þ]", "[a-zß-öø-ÿ]"
_SECOND_HALF = f"-{_CAPITAL}?{_SMALL}+|-[A-Za-z]+"
_WORD = rf"(?!(?i:{'|'.join(_TITLES + _SUFFIXES)})\b){_CAPITAL}{_SMALL}+(?:{_SECOND_HALF})?"
_GIVEN = rf"(?:{_WORD}|[A-Z]\.)"
_SPLIT_ALREADY = re.compile(rf"({_WORD}(?: {_WORD})*), ({_GIVEN}(?: {_GIVEN})*)")
_SURNAME_LAST = re.compile(rf"({_GIVEN}(?: {_GIVEN})*) ({_WORD})")
_IN_PLAIN_NAMES = np.isin(np.arange(256), list(f"{ascii_letters} .-".encode()))
_CONSONANTS = "bcdfghjklmnpqrstvwxz"
# Scopus writes two initials in the place of a surname as `Ks, Ramesh`.
_INITIALS = {*ascii_lowercase, *(a + b for a in _CONSONANTS for b in _CONSONANTS)}
_INITIALS -= {"ng", "jv", "lv", "nv", "qv", "xv"}  # Chinese surnames, some with v for ü
_NO_SURNAMES = _INITIALS | ORNAMENTS | {_NAMELESS.lower()}
# A name of this shape, with none of these words, needs none of the rules in `split_name`.
_SIMPLE_WORD = "[A-Z][a-zß-öø-ÿ]++(?:-[A-Z]?[a-zß-öø-ÿ]++)?"
_SIMPLE = re.compile(rf"{_SIMPLE_WORD}(?: {_SIMPLE_WORD})*+,(?: {_SIMPLE_WORD}| [A-Z]\.)++")
_NOT_SIMPLE = {*_NO_SURNAMES, *_TITLES, *_SUFFIXES, "ed"}


def split_names(names: Strings, forms: Strings) -> tuple[Strings, Strings]:
    """Split each name into its surname and its given part.

    The normalised form tells `Wang Wei` from `Wei Wang`, and marks a group. Names of the two
    commonest shapes are split as whole columns, for speed, and the others one by one.
    """
    begin, plain = _last_words(names, forms)
    end, inverted = begin - plain, _simply_inverted(names, forms)
    row, comma = places_of(names, b", ")
    end[inverted] = comma[inverted[row]]
    begin[inverted] = end[inverted] + 2
    others = np.flatnonzero(~plain & ~inverted)
    parts = map(split_name, names.take(others), map(Name.from_form, forms.take(others)))
    pieces = join(_cut(names, end, begin), Strings.of(part for both in parts for part in both))
    surname, given = 3 * np.arange(len(names)) + 2 * np.array([~inverted, inverted])
    surname[others], given[others] = 3 * len(names) + 2 * np.arange(len(others)) + [[0], [1]]
    return pieces.take(surname), pieces.take(given)


def _simply_inverted(names: Strings, forms: Strings) -> Bool:
    """Tell which names are a plain `Surname, Given`, which needs no rule of `split_name`."""
    simple = rows_with(names, b", ") & ~rows_with(forms, b",group")
    names = names.take(np.flatnonzero(simple))
    spaced = Strings(_translated(names.data, b",-", b"  "), names.start)
    shaped = map(_SIMPLE.fullmatch, names)
    worded = map(_NOT_SIMPLE.isdisjoint, map(str.split, spaced))
    simple[simple] = np.fromiter(shaped, bool) & np.fromiter(worded, bool)
    return simple


def split_name(spelling: str, usual: Name) -> tuple[str, str]:
    """Split one name, of any shape, into its surname and its given part."""
    surname, given = _as_written(spelling if usual.group else bare_name(spelling), usual)
    if not (given and _are_initials(surname)) or _are_initials(given):
        return surname, given
    # The source has put initials in the place of the surname, as in `M, Kavinesh`.
    words = [word for word in given.split() if not _is_one_letter(word)]
    others = [word for word in given.split() if _is_one_letter(word)]
    initials = [*others, *filter(str.isalpha, surname.upper())]
    return _surname(words), " ".join(f"{letter.rstrip('.')}." for letter in initials)


def surname_keys(surnames: Strings, forms: Strings) -> UInt64:
    """Hash each surname, ignoring case, accents, punctuation and a suffix such as `Jr`."""
    rows = np.flatnonzero(rows_with(forms, b","))
    words = (surname.split() for surname in surnames.take(rows))
    bare = (" ".join(w for w in surname if w.lower() not in _SUFFIXES) for surname in words)
    return hashes(folded(replace(surnames, rows, Strings.of(bare))))


def is_no_surname(surnames: Strings) -> Bool:
    """Tell which "surnames" are really initials, a degree or the like."""
    lower = Strings(_translated(surnames.data), surnames.start)
    dropped = np.isin(lower.data, list(b" .-"))
    return np.isin(hashes(_only(lower, ~dropped)), hashes(Strings.of(_NO_SURNAMES)))


def around(surname: str, name: str) -> str:
    """Remove the surname from the start or end of a name. Return '' if it stands at neither."""
    words, count, wanted = name.split(), len(surname.split()), _letters(surname)
    for part, rest in ((words[-count:], words[:-count]), (words[:count], words[count:])):
        if _letters("".join(part)) == wanted:
            return " ".join(rest)
    return ""


def _are_initials(text: str) -> bool:
    words = text.replace(".", " ").replace("-", " ").split()
    run_together = len(text) > 2 and set(text) <= set(_CONSONANTS.upper())
    return run_together or all(_is_one_letter(word) or word.lower() in _INITIALS for word in words)


def _is_one_letter(word: str) -> bool:
    return is_initial(fold(word.rstrip(".")))


def _as_written(spelling: str, usual: Name) -> tuple[str, str]:
    """Split a spelling where its own punctuation, or else its form, puts the surname."""
    if not usual.group and (parts := _SPLIT_ALREADY.fullmatch(spelling)):
        return parts[1], parts[2]
    if not usual.group and (parts := _SURNAME_LAST.fullmatch(spelling)):
        words = fold(spelling).split()
        if words[-1].rpartition("-")[2] == usual.surname and words[-2] not in PARTICLES:
            return parts[2], parts[1]
    text = "".join(map(_safe, unicodedata.normalize("NFKC", spelling)))
    if usual.group:
        return _surname(text.replace(",", " ").split()), ""
    name = parse_name(spelling)
    if name.surname != usual.surname:
        reverse = parse_name(spelling, "surname-first")
        name = reverse if reverse.surname == usual.surname else name
    first, rest = (part.replace(",", " ").split() for part in text.partition(",")[::2])
    # What the parser set aside is a suffix, which follows the surname, or a title or a number.
    aside = [word for word in first + rest if _is_aside(word, name)]
    first, rest = ([w for w in part if w not in aside] for part in (first, rest))
    surname, given = (first, rest) if first and rest else _around_surname(first + rest, name)
    surname += [word.rstrip(".") for word in aside if _letters(word) not in _TITLES]
    given = [part for word in given for part in _dotted(word, name)]
    if text.isupper():
        surname, given = ([word.title() for word in part] for part in (surname, given))
    return _surname(surname), " ".join(given).lstrip("-'. ")


def short_keys(surnames: Strings, given: Strings) -> UInt64:
    """Hash each surname with its first initial, ignoring case, accents and punctuation."""
    letters = folded(given)
    has_given = np.diff(letters.start) > 0
    initial = np.append(letters.data, np.uint8(0))[letters.start[:-1]] * has_given
    return mix([hashes(folded(surnames)), initial])


def _last_words(names: Strings, forms: Strings) -> tuple[Int64, Bool]:
    """Find where each name's last word starts, and whether the name is just `Given Surname`.

    That is so if the name in lower case is its form, and its last word is a surname by itself.
    """
    gaps = np.append([-1, -1], np.flatnonzero(names.data == ord(" ")))
    last = np.searchsorted(gaps, names.start[1:]) - 1
    cut, before = (np.maximum(gaps[at] + 1, names.start[:-1]) for at in (last, last - 1))
    plain = cut > names.start[:-1]
    lower = Strings(_translated(names.data, b"-", b" "), names.start)
    plain &= hashes(_only(lower, lower.data != ord("."))) == hashes(forms)
    thirds = hashes(_cut(lower, before, cut))
    plain &= ~np.isin(thirds[1::3], hashes(Strings.of(f"{word} " for word in PARTICLES)))
    plain &= ~np.isin(thirds[2::3], hashes(Strings.of(_NO_SURNAMES)))
    odd = np.flatnonzero(~_IN_PLAIN_NAMES[names.data])
    plain[np.searchsorted(names.start, odd, side="right") - 1] = False
    for edge in (names.start[:-1], names.start[1:] - 1):
        plain[plain] = np.isin(lower.data[edge[plain]], list(range(ord("a"), ord("z") + 1)))
    return cut, plain


def _cut(strings: Strings, first: Index, second: Index) -> Strings:
    """Cut each string into three, at these two offsets of the column's bytes."""
    start = np.column_stack([strings.start[:-1], first, second])
    return Strings(strings.data, np.append(start, strings.start[-1]))


def _translated(data: UInt8, old: bytes = b"", new: bytes = b"") -> UInt8:
    """Convert bytes to lower case, and replace each byte of `old` by its match in `new`."""
    return np.frombuffer(data.tobytes().lower().translate(bytes.maketrans(old, new)), np.uint8)


def _only(strings: Strings, kept: Bool) -> Strings:
    """Remove from the strings all bytes but the `kept` ones."""
    dropped_before = np.searchsorted(np.flatnonzero(~kept), strings.start)
    return Strings(strings.data[kept], strings.start - dropped_before)


def folded(strings: Strings) -> Strings:
    """Reduce strings to their letters and digits, in lower-case ASCII."""
    wide = rows_at(strings, np.flatnonzero(strings.data > 127))
    narrow = replace(strings, wide, Strings.of(anyascii(t.casefold()) for t in strings.take(wide)))
    data = _translated(narrow.data)
    kept = np.array([chr(byte).isalnum() for byte in range(128)])[data]
    return _only(Strings(data, narrow.start), kept)


@lru_cache(maxsize=1 << 12)
def _safe(character: str) -> str:
    """Replace by a space a semicolon, bracket or other character that some format reserves."""
    category = unicodedata.category(character)
    if category[0] in "LMN":
        return character
    return "-" if category == "Pd" else "" if category == "Cf" else _PUNCTUATION.get(character, " ")


@lru_cache(maxsize=1 << 14)
def _letters(word: str) -> str:
    return "".join(letter for letter in fold(word) if unicodedata.category(letter)[0] in "LMN")


def _is_aside(word: str, name: Name) -> bool:
    letters = _letters(word)
    if name.suffix and letters in (name.suffix, *_SUFFIXES):
        return True
    return not word.isupper() and letters in _TITLES and letters not in name.words


def _around_surname(words: list[str], name: Name) -> tuple[list[str], list[str]]:
    """Split the words of a name without a comma into the surname, with particles, and the rest."""
    words = [part for word in words for part in word.replace(".", ". ").replace(" -", "-").split()]
    words = [word for word in words if _letters(word).strip("0123456789")]
    ends = [at for at, word in enumerate(words, 1) if _letters(word).endswith(name.surname)]
    if ends and ends[-1] < len(words):
        return words[: ends[-1]], words[ends[-1] :]
    cut = len(words) - 1
    while cut > 1 and fold(words[cut - 1]) in PARTICLES:
        cut -= 1
    return words[cut:], words[:cut]


def _dotted(word: str, name: Name) -> list[str]:
    """Split initials that are run together: `JA` and `J.A.` become `J.` and `A.`."""
    letters = word.removesuffix(".")
    if letters.isalpha() and letters.isupper() and all(fold(x) in name.words for x in letters):
        return [f"{letter}." for letter in letters]
    return word.replace(".", ". ").replace(" -", "-").split()


def _surname(words: list[str]) -> str:
    """Join words into a surname that starts and ends with a letter.

    A last digit could be taken for a label's number, and a leading sign for a formula.
    """
    text = " ".join(words).lstrip("-'. ")
    while text and not (anyascii(text[-1]).isalpha() or unicodedata.category(text[-1])[0] in "LM"):
        text = text[:-1]
    return text or _NAMELESS

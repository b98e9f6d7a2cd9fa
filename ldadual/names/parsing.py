"""From a spelling to a name: folded words with the surname last, and a suffix."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from anyascii import anyascii

NameOrder = Literal["given-first", "surname-first"]

PARTICLES = frozenset(
    "al bin da das de dei del della dem den der des di do dos du e el la las le los ten ter "
    "van vande vanden vander von y zu zur".split()
)
_SUFFIXES = {
    **{word: word for word in ("jr", "sr", "ii", "iii", "iv", "filho", "neto", "sobrinho")},
    **{"junior": "jr", "jnr": "jr", "snr": "sr", "2nd": "ii", "3rd": "iii", "4th": "iv"},
}
_ALSO_SURNAMES = frozenset(("filho", "neto", "sobrinho", "junior"))
_HONORIFICS = frozenset(("dr", "prof", "professor", "mr", "mrs", "phd"))
# These are given names. In a name in capitals, any other two letters after the surname are
# initials.
_TWO_LETTER_GIVEN = frozenset("ai an bo di he ji ke li lu na qi xi xu ye yi yu".split())

_HOMONYM = re.compile(r"(.*\S)\s+(0\d{3})", re.DOTALL)
# Most spellings have one of two shapes, `Bo A. Lund` or `Lund, Bo A.`, that need no rule below.
_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]++"
_LEADING = rf"(?:{_WORD}[ -]|[A-Z](?:\.[ -]?|[ -])|[a-zß-öø-ÿ]++[ -])"
_PLAIN = re.compile(rf"{_LEADING}++{_WORD}")
_PLAIN_INVERTED = re.compile(rf"({_LEADING}*+{_WORD}), ({_LEADING}*+(?:{_WORD}|[A-Z]|(?<=\.)))")
_NOT_PLAIN = frozenset((*_HONORIFICS, *_SUFFIXES))
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_ET_AL = re.compile(r"(?<=\w)[\s.,]+et\.? al\.?\Z")
_NOT_LETTERS = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_SURNAME_LED = re.compile("[\u3040-\u30ff\u3005\u3400-\u9fff\uac00-\ud7a3]+")  # Han, kana, Hangul
_PATRONYMIC = ("ович", "евич", "ьич", "овна", "евна", "ична", "івна")
_ASIDE = re.compile(r"\([^()]*\)")
_APOSTROPHES = dict.fromkeys(map(ord, "'`´‘’ʻʼʹ"))
_VOWELS = frozenset("aeiouy")


class Name(NamedTuple):
    """A parsed spelling. An initial is a word of one letter."""

    words: tuple[str, ...]
    suffix: str = ""
    group: bool = False

    @property
    def surname(self) -> str:
        return self.words[-1]

    @property
    def initials(self) -> str:
        """The first letter of each word before the surname."""
        return "".join(word[:1] for word in self.words[:-1])

    @property
    def form(self) -> str:
        """The name with its word boundaries, as the corpus stores it."""
        return self._marked(" ".join(self.words))

    @property
    def key(self) -> str:
        """Equal for the spellings of one name: whole given words join, and initials never do."""
        if len(self.words) <= 2:
            return self.form
        given = "".join([f" {w} " if is_initial(w) else w for w in self.words[:-1]])
        return self._marked(" ".join([*given.split(), self.surname]))

    @classmethod
    def from_form(cls, form: str) -> "Name":
        words, _, mark = form.partition(",")
        group = mark == "group"
        return cls(tuple(words.split(" ")), "" if group else mark, group)

    def _marked(self, text: str) -> str:
        mark = "group" if self.group else self.suffix
        return f"{text},{mark}" if mark else text


def is_initial(word: str) -> bool:
    """Tell whether a word is one letter of an alphabet. A Han or Hangul character is a word."""
    return len(word) == 1 and word.islower()


def split_homonym(spelling: str) -> tuple[str, str]:
    """Split a spelling from dblp's homonym number, which is '' if it has none."""
    match = _HOMONYM.fullmatch(spelling) if spelling[-1:].isdigit() else None
    return (match[1], match[2]) if match else (spelling, "")


def fold(text: str) -> str:
    """Convert to lower case, and Latin letters to ASCII. Other scripts keep their letters."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).translate(_FOLDED).casefold()


def letters(text: str) -> str:
    """Reduce a text to its letters and digits, in lower case and without accents."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_MARKS).decode().lower()
    return _NOT_LETTERS.sub("", fold(text))


def parse_name(spelling: str, order: NameOrder = "given-first", group: bool = False) -> Name:
    """Parse a spelling. `order` applies where neither a comma nor trailing initials settle it."""
    if not group and (plain := plain_words(spelling, order)):
        return Name(tuple(plain))
    if group:
        return Name(tuple(map(fold, _split(spelling))) or ("?",), group=True)
    parts = _comma_parts(spelling)
    if not parts:
        return Name(("".join(fold(spelling).replace(",", "").split()) or "?",))
    whole = "".join(word for part in parts for word in part)
    if _SURNAME_LED.fullmatch(whole):  # the surname comes first, with a space after it or none
        return Name((whole,))
    suffix = _take_suffix(parts)
    shouted = not any(letter.islower() for part in parts for word in part for letter in word)
    if len(parts) == 2 and _only_initials(parts[0], shouted) and not _only_initials(parts[1], True):
        parts.reverse()  # `A, OSTE`: a program took the initial of `OSTE A` for the surname
    if len(parts) > 1:
        given, family = [word for part in parts[1:] for word in part], parts[0]
        initials_last = True
    else:
        given, family, initials_last = _given_and_family(parts[0], order, shouted)
    words = [w for word in given for w in _given_words(word, shouted, initials_last)]
    return Name((*words, *map(fold, family)), suffix)


def plain_words(spelling: str, order: NameOrder) -> list[str] | None:
    """Split a spelling of one of the two usual shapes into words. Return None for any other."""
    if "," in spelling:
        if not (inverted := _PLAIN_INVERTED.fullmatch(spelling)):
            return None
        spelling = f"{inverted[2]} {inverted[1]}"
    elif order != "given-first" or not _PLAIN.fullmatch(spelling):
        return None
    words = fold(spelling).replace(".", " ").replace("-", " ").split()
    return words if _NOT_PLAIN.isdisjoint(words) else None


def order_shown(spelling: str) -> NameOrder | None:
    """Tell which order a spelling's shape shows, if any. It is a vote on its file's order."""
    if "," in spelling and plain_words(spelling, "given-first"):
        return None
    parts = _comma_parts(spelling)
    if parts:
        _take_suffix(parts)
    if len(parts) != 1 or len(parts[0]) < 2:
        return None
    first, last = parts[0][0], parts[0][-1]
    if _surely_initials(last) and not _surely_initials(first):
        return "surname-first"
    return None if _maybe_initials(last) else "given-first"


class _FoldedLetters(dict[int, str]):
    """A table for `str.translate`, which works out each letter when it is first met."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        description = unicodedata.name(letter, "")
        if description.startswith("COMBINING"):
            letter = ""
        elif "LATIN" in description:
            letter = anyascii(letter).translate(_APOSTROPHES)
        return self.setdefault(code, letter)


_FOLDED = _FoldedLetters()


def _split(text: str) -> list[str]:
    """Split a text into words. Apostrophes and invisible characters do not end a word."""
    if text.isascii():
        return _ASCII_WORD.findall(text.replace("'", "").replace("`", ""))
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    return [word for word in "".join(map(_letter_or_space, text)).split() if fold(word)]


@lru_cache(maxsize=4096)
def _letter_or_space(character: str) -> str:
    category = unicodedata.category(character)
    return character if category[0] in "LMN" else "" if category == "Cf" else " "


def _comma_parts(spelling: str) -> list[list[str]]:
    """Split at commas into lists of words, dropping honorifics and an aside in another script."""
    spelling = _ET_AL.sub("", spelling) if " al" in spelling else spelling
    if "(" in spelling and fold(_ASIDE.sub("", spelling)).isascii():
        spelling = _ASIDE.sub(lambda aside: aside[0] if fold(aside[0]).isascii() else "", spelling)
    parts = [_split(part) for part in spelling.replace("，", ",").split(",")]
    kept = [[word for word in part if not _is_ornament(word)] for part in parts]
    return [part for part in (kept if sum(map(len, kept)) >= 2 else parts) if part]


def _is_ornament(word: str) -> bool:
    """Tell whether a word is an honorific, or the number of a footnote or of a list's entry."""
    return word.isdigit() or (not word.isupper() and word.lower() in _HONORIFICS)


def _take_suffix(parts: list[list[str]]) -> str:
    """Remove a suffix from the end of any part. `Okvale JR` has too few words to hold one."""
    if sum(map(len, parts)) < 3:
        return ""
    for index, part in reversed(list(enumerate(parts))):
        word = fold(part[-1])
        if word not in _SUFFIXES:
            continue
        if len(part) == 1 and len(parts) == 2 and (index == 0 or part[0] in ("JR", "SR")):
            continue  # `Neto, Ana Paula`; `van Dalm, JR`
        if word in _ALSO_SURNAMES and len(part) > 1 and is_initial(fold(part[-2])):
            continue
        if part[-1] in ("JR", "SR") and fold(parts[0][0]) in PARTICLES:
            continue  # `van Dalm JR`
        part.pop()
        if not part:
            del parts[index]
        return _SUFFIXES[word]
    return ""


def _maybe_initials(word: str) -> bool:
    return word.isupper() and word.isalpha() and len(word) <= 3


def _surely_initials(word: str) -> bool:
    folded = fold(word)
    if is_initial(folded) or (len(word) == 1 and word.isupper()):
        return True
    consonants = folded.isascii() and folded.isalpha() and not _VOWELS & set(folded)
    return word.isupper() and consonants and len(word) <= 4 and folded != "ng"


def _only_initials(words: list[str], shouted: bool) -> bool:
    """Tell whether all words are initials. `KC` (Nepali), `LV` and `XV` (Lü, Xü) are surnames."""
    return all(
        _surely_initials(word) and (shouted or len(word) == 1) and word not in ("LV", "XV")
        for word in words
    )


def _given_and_family(
    words: list[str], order: NameOrder, shouted: bool
) -> tuple[list[str], list[str], bool]:
    """Split a name without a comma into given and family words. Say if the given came last."""
    if len(words) == 1:
        return [], words, False
    surname_first = order == "surname-first"
    trailing = _maybe_initials if surname_first and not shouted else _surely_initials
    cut = len(words)
    while cut > 1 and trailing(words[cut - 1]):
        cut -= 1
    if _surely_initials(words[0]):
        return words[:-1], words[-1:], False
    if cut < len(words):
        return words[cut:], words[:cut], True
    capitals_first = not shouted and words[0].isupper() and len(words[0]) > 3  # `ZHAN Qiaolun`
    patronymic_last = [w.lower().endswith(_PATRONYMIC) for w in words[1:]] == [False, True]
    if surname_first or patronymic_last or (capitals_first and not words[-1].isupper()):
        cut = 1
        while cut < len(words) - 1 and len(words) > 2 and _leads_surname(words[cut - 1]):
            cut += 1
        return words[cut:], words[:cut], True
    return words[:-1], words[-1:], False


def _leads_surname(word: str) -> bool:
    return fold(word) in PARTICLES and (word.islower() or word in ("Van", "Von", "De", "Der"))


def _given_words(word: str, shouted: bool, came_last: bool) -> list[str]:
    """Fold one given word, or split it if it is several initials run together."""
    folded = fold(word)
    if shouted:
        initials = came_last and len(word) == 2 and folded not in _TWO_LETTER_GIVEN
        initials = initials and word.isupper()
    else:
        initials = _maybe_initials(word)
    if initials or _surely_initials(word):
        return [fold(letter)[0] for letter in word if fold(letter)]
    return [folded]

"""The class and the term of each word of an affiliation.

A word's *term* is the same for its abbreviations and translations: `Univ`, `Universität` and
`University` all have the term `univ`. Its *class* is one letter, so that the classes of a run of
words form a short text, its *shape*, which regular expressions can describe:

    U university   H hospital    O other organisation   B academy       M acronym of a parent body
    I institute    L laboratory  D department           F legal form
    N name         A name in capitals                   Y national      Q leading adjective
    G subject      m medical     a and                  s stop word     1 initial
    K country      R region      P city                 c code of a country or region
    T street       Z goes with a place                  # long number   n short number
    h, t, x        depend on their neighbours; see `data/affiliation_words.txt`

The words of the classes from U to D are *heads*: they say what kind of thing a name stands for.
"""

import re
from functools import cache
from importlib.resources import files

from rapidfuzz.distance import OSA

from ldadual.names.parsing import fold

NAMING = "NAKRPcY"  # the classes of the words that tell one organisation from another
Meaning = tuple[str, str]  # a class and a term

_NOT_LETTERS = re.compile(r"[\W_]+")
_DIGIT = re.compile(r"\d")
_ELISION = re.compile(r"^(?:d|l|dell|all|nell)'(?=..)")  # `l'Université`
_FOOTNOTE = re.compile(r"(?:\d{1,3}|[a-z]{1,2})(?=[A-Z][a-z]{3})")  # `2Department`, `aSchool`
_STREETS = tuple("strasse str straat weg gasse platz allee laan plein gatan vagen vej katu".split())
_STREETS += ("parken",)
# Names of sciences, which Web of Science cuts after `ol` or `og`.
_SCIENCE = re.compile(r"ol(?=og[iy])|og(?=raph|raf)|biol$")
# The last part of a compound such as `Polymerforschung`.
_COMPOUND_END = re.compile(
    "(?:forschung|physik|chemie|optik|technik|medizin|wissenschaft|institut|zentrum|centrum"
    r"|universit|hochschule|klinik|hospital|spital|krankenhaus|sjukhus|ziekenhuis)\w{0,4}$"
)
# These are cut off, so that `Robotics` and `Robotique` have one term.
_LATIN_ENDING = re.compile(r"(?:(?<=[ts])ion(?:s|al)?|ics?|ical|ique|ing|ies)$")
_LONGEST_ENDING = 7  # letters after a stem
_OFTEN_MISTYPED = ("university", "institute", "laboratory", "department", "hospital", "technology")


def letters(text: str) -> str:
    """Reduce a text to its letters and digits, in lower case and without accents."""
    return _NOT_LETTERS.sub("", fold(text))


def read_word(word: str) -> tuple[str, str, str]:
    """Return a word's class, term and letters. A compound has several terms, between spaces."""
    if word.isdigit():
        return "n" if len(word) < 3 else "#", word, word
    if not word[0].isupper() and (footnote := _FOOTNOTE.match(word)):
        return read_word(word[footnote.end() :])
    if word == "e" or not word.strip("&"):  # `e` is Italian and Portuguese
        return "a", "", word
    if "&" in word:  # `A&M`
        return "A", word.lower(), word.lower()
    plain = fold(word) if word.isalpha() else letters(_ELISION.sub("", fold(word)))
    words, capitals = _vocabulary()[0], word.isupper()
    if meaning := (capitals and words.get(word)) or words.get(plain):
        return *meaning, plain
    if not plain.isalpha() and _DIGIT.search(plain):
        return "#", plain, plain
    if len(plain) < 2 and plain.isascii():
        return "1", "", plain
    return *_meaning_of(plain, "A" if capitals else "N"), plain


def _meaning_of(plain: str, name: str) -> Meaning:
    """Work out a word that the vocabulary does not list whole. `name` is its class as a name."""
    if plain.endswith(_STREETS) and len(plain) > 6:
        return "T", plain
    stem, meaning = "", (name, plain)
    for each in _vocabulary()[1].get(plain[:3], ()):
        if plain.startswith(each[0]):
            stem, meaning = each
            break
    if len(plain) < 7 or (stem and len(plain) - len(stem) <= _LONGEST_ENDING):
        return meaning
    if science := _SCIENCE.search(plain, 2):
        return "G", plain[: science.end()]
    if len(plain) > 8 and (end := _COMPOUND_END.search(plain, 3)):
        first = read_word(plain[: end.start()].removesuffix("s"))[1]
        word_class, term, _ = read_word(end[0])
        return word_class, f"{first} {term}".strip()
    if stem:  # `electrochemical`
        return "G", plain[: len(stem) + 5]
    for word in _OFTEN_MISTYPED:
        if word[0] == plain[0] and OSA.distance(word, plain) == 1:
            return read_word(word)[:2]
    ending = _LATIN_ENDING.search(plain, 5)
    return name, plain[: ending.start()] if ending else plain


@cache
def _vocabulary() -> tuple[dict[str, Meaning], dict[str, list[tuple[str, Meaning]]]]:
    """Load the meanings of whole words, and of stems by their first letters, the longest first."""
    words: dict[str, Meaning] = {}
    terms: dict[str, Meaning] = {}
    text = (files("ldadual") / "data" / "affiliation_words.txt").read_text("utf-8")
    for line in text.splitlines():
        if line.startswith("["):
            word_class = line[1]
        elif line and not line.startswith("#"):
            for term, *forms in map(str.split, line.split(";")):
                meaning = word_class, term.replace("+", " ").strip("-")
                terms.setdefault(term, meaning)
                words |= {form if form.isupper() else fold(form): meaning for form in forms}
    stems: dict[str, list[tuple[str, Meaning]]] = {}
    for word in sorted((word for word in words if word.endswith("*")), key=len, reverse=True):
        stems.setdefault(word[:3], []).append((word[:-1], words[word]))
    return terms | words, stems

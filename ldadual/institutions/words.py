"""The class and the term of each word of an affiliation.

A word's *term* is the same for its abbreviations and translations: `Univ`, `Universität` and
`University` all have the term `univ`. Its *class* is one letter, so that the classes of a run of
words form a short text, its *shape*, which regular expressions can describe:

    U university   H hospital    O other organisation   B academy       M acronym of a parent body
    I institute    L centre, laboratory or school       D department    F legal form
    N name         A name in capitals                   Y national      Q leading adjective
    G subject      m medical     a and                  s stop word     1 initial
    K country      R region      P city                 c code of a country or region
    T street       Z goes with a place                  # long number   n short number
    h, t, x        depend on their neighbours; see `data/affiliation_words.txt`
"""

import re
from functools import cache
from importlib.resources import files

from ldadual.names.parsing import fold

VOCABULARY = files("ldadual") / "data" / "affiliation_words.txt"

_NOT_LETTERS = re.compile(r"[\W_]+")
_ELISION = re.compile(r"^(?:d|l|dell|all|nell)'(?=..)")
_FOOTNOTE = re.compile(r"\d{1,2}(?=[A-Z][a-z]{3})")
# Names of sciences, which Web of Science cuts after `ol` or `og`.
_SCIENCE = re.compile(r"(\w{2,}?ol)(?:og(?:y|[iíy]\w*))?|(\w{2,}?og)ra(?:ph|f)\w+")
_STREET = re.compile(
    r"\w{3,}(?:strasse|str|straat|weg|gasse|platz|allee|laan|gatan|vagen|vej|katu)"
)
_LATIN_ENDING = re.compile(r"(?<=\w{5})(?:(?<=[ts])ions?|ics?|ical|ique|ing|ies)$")


def letters(text: str) -> str:
    """Its letters and digits in lower case, without accents."""
    return _NOT_LETTERS.sub("", fold(text))


def read_word(word: str) -> tuple[str, str, str]:
    """Its class, its term and its letters. A compound's term is several, between spaces."""
    if word.isalpha():
        plain = fold(word)
    elif footnote := _FOOTNOTE.match(word):
        return read_word(word[footnote.end() :])
    elif any(map(str.isdigit, word)):
        plain = letters(word)
        short = len(plain) < 3 and plain.isdigit()
        return *_vocabulary()[0].get(plain, ("n" if short else "#", plain)), plain
    else:
        plain = letters(_ELISION.sub("", fold(word))) if word != "&" else word
    whole, stems, stem_pattern = _vocabulary()
    if word == "e":  # Italian and Portuguese
        return "a", "", plain
    if meaning := (word.isupper() and whole.get(word)) or whole.get(plain):
        return *meaning, plain
    if len(plain) < 2 and plain.isascii():
        return "1", "", plain
    if stem := stem_pattern.match(plain):
        return *stems[stem[0]], plain
    if len(plain) > 5:
        if science := _SCIENCE.fullmatch(plain):
            return "G", science[1] or science[2], plain
        if _STREET.fullmatch(plain):
            return "T", plain, plain
    return "A" if word.isupper() else "N", _LATIN_ENDING.sub("", plain), plain


@cache
def _vocabulary() -> tuple[dict[str, tuple[str, str]], dict[str, tuple[str, str]], re.Pattern[str]]:
    """The class and term of each whole word and of each stem, and a pattern of the stems."""
    words: dict[str, tuple[str, str]] = {}
    terms: dict[str, tuple[str, str]] = {}
    for line in VOCABULARY.read_text("utf-8").splitlines():
        if line.startswith("["):
            word_class = line[1]
        elif line and not line.startswith("#"):
            for term, *forms in map(str.split, line.split(";")):
                meaning = word_class, term.replace("+", " ").strip("-")
                terms.setdefault(term, meaning)
                words |= {form if form.isupper() else fold(form): meaning for form in forms}
    stems = {word[:-1]: meaning for word, meaning in words.items() if word.endswith("*")}
    return terms | words, stems, re.compile("|".join(sorted(stems, key=len, reverse=True)))

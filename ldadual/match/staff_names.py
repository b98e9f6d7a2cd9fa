"""Names as a personnel office writes them: with titles, in several columns, with former names."""

import re
from collections.abc import Iterable

from ldadual.columns.texts import tidy
from ldadual.names.ornaments import bare_name
from ldadual.names.parsing import fold

# These are titles with or without a full stop.
_TITLES = (
    r"(?:prof|dott|dr)\.?\s?ssa|profess(?:or|ore|oressa|ora|eur)|prof[aª]?|dott|dr[aª]?|doctor"
    r"|mrs?|ms|mx|miss|mme|sir|dame|smt|tmt|assoc(?:iate)?|asst|assistant|adjunct|emerit(?:us|a)"
)
# Without their full stop, these are names or initials.
_ABBREVIATED_TITLES = (
    r"drs|ir|ing|dipl|mag|univ|priv|doz|doc|apl|habil|rer|nat|pol|med|vet|dent|jur|techn|h\.\s?c"
    r"|(?<=dr\.\s)phil|rev|fr|hon|er|ar|adv|avv|sig|lt|col|capt|shri|sri|thiru|selvi|kum"
)
_TITLE = re.compile(
    rf"[\s(-]*(?:(?:{_TITLES})(?:\.|(?=[\s)]))|(?:{_ABBREVIATED_TITLES})\.|pd(?= dr))[\s.)]*",
    re.IGNORECASE,
)
_DEGREE = re.compile(
    r",\s*(?:[MB]\.?\s?(?:Tech|Com|Sc|Phil|Pharm|Arch|Eng)|[MB]\.E|M\.?[BC]\.?A)\b"
)
_FORMERLY = re.compile(
    r"[\s,(]+(?:n[ée]e|formerly|previously|born|geb\.|geborene|alias|a\.?k\.?a\.?)\s+([^()]+)\)?"
)
_ASIDE = re.compile(r"\([^()]*\)|\b[SDW]/O\b|\bA/[LP]\b", re.IGNORECASE)  # `D/O` is `daughter of`
_WORD = re.compile(r"[^\W\d_]+")


def written_name(whole: str, surname: str, given: str) -> str:
    """Make one name from three cells. If one part is missing, `whole` may be that part."""
    is_complete = "," in whole or (" " in whole and _words(whole) & _words(surname + given))
    if whole and (is_complete or bool(surname) == bool(given)):
        return whole
    surname, given = surname or whole, given or whole
    return ", ".join(filter(None, [surname, given]))


def adds_initials(name: str, initials: str) -> bool:
    """Tell whether `initials` are further ones, as a father's `R` is beside `Prakath Kumar`."""
    own = {word[0] for word in _WORD.findall(fold(_bare(name)))}
    return len(own) < 2 or own.isdisjoint(fold(initials))


def names_of(names: Iterable[str], former: Iterable[str]) -> list[str]:
    """Each name that someone may have published under, the present one first.

    A `former` name may be a surname alone, which then takes the given names of the present one.
    """
    former = [*former, *(found for name in names for found in _FORMERLY.findall(name))]
    found = [*filter(None, (_bare(_FORMERLY.sub("", name)) for name in names))]
    surname, comma, given = (found or [""])[0].partition(",")
    given = given.strip() if comma else surname.rpartition(" ")[0]
    for name in filter(None, map(_bare, former)):
        words = [word for word in name.split() if not word.islower()]
        if len(words) > 1 or "," in name or not given:
            found.append(name)
        if given and "," not in name and not _words(name) & _words(given):
            found.append(f"{name}, {given}")
    return list(dict.fromkeys(found))


def _bare(name: str) -> str:
    """The name without titles, degrees, or anything in brackets."""
    if (degree := _DEGREE.search(name)) and len(_WORD.findall(name[: degree.start()])) > 1:
        name = name[: degree.start()]
    first, comma, second = name.partition(",")
    name = _without_titles(first, alone=not comma) + comma + _without_titles(second, alone=False)
    return tidy(bare_name(_ASIDE.sub(" ", name))).strip(" ,")


def _without_titles(text: str, alone: bool) -> str:
    """Strip leading titles. If the text is a whole name (`alone`), `MS Okkonen` keeps its `MS`."""
    place = 0
    while (title := _TITLE.match(text, place)) and (rest := _WORD.findall(text, title.end())):
        if alone and len(rest) == 1 and re.fullmatch("[A-Z]{2}", title[0].strip()):
            break
        place = title.end()
    return " " * bool(place) + text[place:]


def _words(text: str) -> set[str]:
    return {word for word in _WORD.findall(fold(_bare(text))) if len(word) > 1}

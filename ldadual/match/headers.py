"""Which columns of a staff list say what."""

import re
from functools import lru_cache

from ldadual.files.tables import column_name
from ldadual.names.parsing import fold

_STAFF = "(?:(?:employee|emp|staff|faculty|researcher|author|teacher|person|legal)(?:member)?)"
_WHEN = "(?:date|year)"
# Patterns for a header in lower case, without accents, spaces or punctuation.
_PATTERNS = {
    "name": rf"{_STAFF}?(?:full|display)?name|nameof(?:the)?{_STAFF}|author|researcher|employee"
    "|nome?|nombre|naam|nominativo|nomecompleto|nombrecompleto|姓名",
    "surname": rf"{_STAFF}?(?:sur|last|family)names?|last|nachname|familienname|cognome|apellidos?"
    "|nomdefamille|sobrenome|achternaam|efternamn|efternavn|etternavn|sukunimi|nazwisko",
    "given": rf"{_STAFF}?(?:first|given|fore|christian)names?|first|vornamen?|prenoms?|nombres"
    "|voornaam|fornamn|fornavn|etunimi|imie",
    "middle": "middle(?:names?|initials?)?",
    "initials": "initials?|voorletters",
    "particle": "tussenvoegsel",
    "former": "(?:former|previous|maiden|birth|other|alternat(?:iv)?e)(?:sur|last|family)?names?"
    "|namevariants?|alias(?:es)?|(?:also)?knownas|publishesas|geburtsname",
    "affiliation": "(?:affiliation|institution|institute|organi[sz]ation|university|employer)"
    "(?:s|name)?",
    "department": "(?:department|dept)(?:s|name)?|nameof(?:the)?department|school|faculty|division"
    "|unit|abteilung|fachbereich|dipartimento|departamento|departement",
    "email": "(?:work|official|institutional)?e?mail(?:s|id|address(?:es)?)?",
    "orcid": "orcid(?:s|ids?)?",
    "scopus": "scopus(?:author)?(?:ids?|identifier|profile|link|url)?",
    "researcher": "(?:wos|webofscience)?researcherids?|(?:wos|webofscience|publons)(?:author)?id",
    "doi": "dois?",
    "start": rf"(?:employ(?:ed|ment))?(?:start(?:ed)?|from|since){_WHEN}?|{_WHEN}(?:from|started)"
    rf"|(?:{_WHEN}(?:of)?)?(?:join(?:ed|ing)?|hired?|appoint(?:ed|ment)){_WHEN}?|doj|eintritt",
    "end": rf"(?:employ(?:ed|ment))?(?:end(?:ed)?|to|until){_WHEN}?|{_WHEN}(?:to|ended)|austritt"
    rf"|(?:{_WHEN}(?:of)?)?(?:left|leaving|relieving|exit|termination|retirement){_WHEN}?",
    "period": "employed|employment(?:years|period)?|(?:years|period)(?:ofemployment|employed)?",
}


@lru_cache(1 << 10)
def role_of(header: str) -> str:
    """What the column says, as a key of `_PATTERNS`, or '' if it is only the user's own."""
    name = fold(column_name(header)).removeprefix("roster")  # as the report renames a column
    return next((role for role, pattern in _PATTERNS.items() if re.fullmatch(pattern, name)), "")


def known_headers(headers: list[str]) -> int:
    """How many of these headers have a role, or 0 if they give no names."""
    roles = [*filter(None, map(role_of, headers))]
    named = "name" in roles or ("surname" in roles and ("given" in roles or "initials" in roles))
    return len(roles) * named

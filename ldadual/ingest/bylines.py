"""Read authors from text: split lists into names, and tell persons from groups and `et al.`"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from ldadual.corpus.affiliations import EMAIL
from ldadual.ingest.record import LONGEST_NAME, MOST_AUTHORS, Author, BadField, author_id
from ldadual.names.ornaments import ORNAMENTS, bare_name
from ldadual.names.parsing import PARTICLES

# What a comma does in a file: it stands between two authors, or in `Family, Given`.
Comma = Literal["between", "inside"]

_MORE = r"\d{1,5} (?:more|others?|additional)(?: authors?)?"
_NOBODY = re.compile(
    r"\W*+(|(and )?others|et\.? ?al(ii)?|u\. ?a|等|и др|anon(ymous)?|n/a"
    r"|(?-i:NA|NaN|nan|None)|unknown( authors?)?"
    rf"|no authors? (name available|listed)|(and )?{_MORE})\W*",
    re.IGNORECASE,
)
_ET_AL = re.compile(
    r"(?=[ ,….等])"  # this only makes the search quicker
    rf"(?:[ ,](?:et\.? al\.?|and others|и др\.|\(?(?:and |\+ ?){_MORE}\)?)|…|\.\.\.|(?<=\w\w)等)\Z",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(
    rf"(?:\b(?:et\.? ?al(?:ii)?|(?-i:others|u\. ?a)|и др|{_MORE})|等|…|\.\.\.)[\s.,;|'\")\]}}]*\Z",
    re.IGNORECASE,
)
# Web of Science lists the publisher of proceedings among the authors of each paper. Reference
# managers then take it for a person, as in `Ieee,` and `Assoc Comp, Machinery`.
_PUBLISHER = re.compile(
    r"(IEEE(/\w+)?( Comp\w*,? Soc\w*)?|Soc\w*, IEEE Comp\w*|ACM|IOP(,? Publishing)?|SPIE|ASME|AAAI"
    r"|AIAA|USENIX(,? Assoc\w*)?|Assoc\w* (for )?Comp\w*,? (Machinery|Linguist\w*)"
    r"|Destech Publicat\w*,? Inc|Int Speech Commun,? Assoc)\.?",
    re.IGNORECASE,
)
# `Lund, Bo (57990000001)`, as Scopus writes it, also in tables that were made from its export.
_SCOPUS_ID = re.compile(r"(.+?) ?\((\d{10,12})\)")
_GROUP_WORDS = """
    group consortium collaboration collaborative committee investigators collaborators team society
    association organisation organization institute university council network initiative foundation
""".split()
_GROUP = re.compile(
    rf"(?<=.)\b({'|'.join(_GROUP_WORDS)}|task force)\b"
    r"|^(university|institute|society|committee) (of|for|on)\b"
    r"|(?:课题组|协作组|研究组|工作组|专家组|项目组|编辑部|委员会|学会|协会|分会|学组|研究所|研究院)\Z",
    re.IGNORECASE,
)
_PHRASE = re.compile(" (of|for|on|in|the|für) ")  # such a word shows the name of an organisation
_AND = re.compile(r"(?:^| )(?:and|&|AND|und|/) ")
_SUFFIX = re.compile(r"(Jr|Sr|Jnr|II|III|IV|2nd|3rd|Ph\.?D)\.?")
_WORDS = re.compile(r"[^\s.]+")
_COMMA = re.compile("[,，、،]")
# `van Dalm JR`, `Velkamp O Jr`: how PubMed cites an author.
_CITED = re.compile(r"[^.,]*[^\W\d_A-Z] [A-Z]{1,4}( (Jr|Sr|2nd|3rd|\dth))?")
_HAN_OR_HANGUL = re.compile("[\u3400-\u9fff\uac00-\ud7a3]{2,}")
# What a program prints for a part of a name that it lacks. `Null` and `NULL, C` are people.
_MISSING_PART = re.compile(
    r"(?<![^ ,])(?:null|undefined)(?![^ ,])|(?<=,) ?(?:None|NULL|N/A)\Z|\ANone (?=\w+\Z)| None\Z"
)
# `HALO Collaboration: A. Oste`, and `A. Oste for the HALO Collaboration` or with it in brackets.
_GROUP_THEN_PERSON = re.compile(r"(?P<group>[^:]+?) ?: (?P<person>[^:]+)")
_PERSON_THEN_GROUP = re.compile(
    r"(?P<person>[^()]+?)(?:,? \(?(?i:(?:for and )?on behalf of(?: the)?|for the|representing the)"
    r" | \((?:[Tt]he |for )?)(?P<group>[^()]+)\)?"
)
# Where an export does not say that a name is a person's, these words also show an organisation.
_BODY = re.compile(
    r"\b(academy|administration|agency|alliance|authority|bureau|coalition|commission|company"
    r"|corporation|department|directorate|federation|gmbh|government|hospital|inc|international"
    r"|institut\w*|laborator\w+|library|llc|ltd|ministry|museum|national|nations|observatory"
    r"|partners\w*|programme|project|research|secretariat|sciences?|study|survey|universi\w+)\b"
    r"|\S+ \S+ (bank|board|cent(er|re)|club|college|forum|fund|labs?|office|panel|press|program"
    r"|school|services?|station|systems|trust|union|unit)\b",
    re.IGNORECASE,
)
# Web of Science takes a middle initial I or V for a generation, and moves it to BibTeX's place.
_MOVED_INITIAL = re.compile(r"([^,]+), ([IVX])\.?, ([^,]+)")
_TITLE = re.compile(
    r"(?:Univ\.-|Assoc\. |Asst\. |Assist\. )?(?:Prof|Dr|Dipl|Mr|Mrs|Ms)\."
    r"(?:-[A-Z][a-z]+\.)?(?: ?[a-z]+\.)* ?|Professor "
)
_NEVER_SURNAMES = ("Mc", "Mac", "Fitz")
_SURNAME_PREFIXES = ("Al", "Da", "De", "Del", "Des", "Di", "Du", "El", "La", "Le", "Van", "Von")
# Most names are a plain `Lund, Bo A.` with none of these words, and need no rule of `_read_name`.
_PLAIN_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]++"
_PLAIN = re.compile(rf"{_PLAIN_WORD}(?:[ -]{_PLAIN_WORD})*+,(?:[ -](?:{_PLAIN_WORD}|[A-Z]\.?))++")
_NOT_PLAIN = {*_GROUP_WORDS, *ORNAMENTS, "force", "et", "others", "none", "ed", "ph"}


def author_named(text: str) -> Author | None:
    """Read the one author that a text names. Return None for `et al.` and the like."""
    plain = (
        _PLAIN.fullmatch(text)
        and _NOT_PLAIN.isdisjoint(text.lower().replace(",", "").replace("-", " ").split())
        and not _PUBLISHER.fullmatch(text)
    )
    return Author(text) if plain else _read_name(text)


def _read_name(text: str) -> Author | None:
    name = _ET_AL.sub("", " ".join(text.split())).strip(" ,;…").removeprefix("... ")
    if name[-1:] == ")" and (with_id := _SCOPUS_ID.fullmatch(name)):
        author = author_named(with_id[1])
        return author and replace(author, vendor=author_id(with_id[2], "scopus"))
    if "@" in name and (email := EMAIL.search(name)):
        rest = bare_name(name[:LONGEST_NAME]).replace("@", "")
        return replace(author_named(rest) or Author("?", group=True), email=email[0])
    if ("null" in name or "N" in name or "undefined" in name) and _MISSING_PART.search(name):
        name = _MISSING_PART.sub("", name).strip(" ,")
        if not any(map(str.isalnum, name)):
            return Author("?", group=True)  # a nameless author keeps a position, but is no person
    if (_NOBODY.fullmatch(name) and name != "?") or _PUBLISHER.fullmatch(name):
        return None
    if name[0] == "{" and name[-1] == "}" and "}" not in name[1:-1]:
        return Author(name[1:-1], group=True) if name[1:-1].strip() else None
    return Author(name, group=True) if _GROUP.search(name) else Author(bare_name(name))


def is_cut_short(*names: str) -> bool:
    """Whether a list of authors, in one text or in several, ends with `et al.`, `…` or the like."""
    return bool(names and _CUT_SHORT.search(names[-1][-30:]))


def authors_named(texts: Iterable[str]) -> list[Author]:
    return [author for author in map(author_named, texts) if author]


def authors_in(text: str) -> list[Author]:
    """Read the author that a text names, or the person and the group that it names together."""
    return person_and_group(text) or authors_named([text])


def authors_in_one_name(text: str) -> list[Author]:
    """Read a field that is meant for one name, in which someone may have listed several."""
    text = " ".join(text.split())
    if "@" not in text:
        text = bare_name(text)
    if special := person_and_group(text) or with_initial_put_back(text):
        return special
    names = split_crowded(text)
    if len(names) == 1 and "," in text and not _AND.search(text) and not names_a_body(text):
        with suppress(BadField):
            listed = split_prose(text, "inside")
            if len(listed) > 1 and all(_is_whole(name) or "," in name for name in listed):
                names = listed
    # No other field is matched to this one by position, so a nameless author can be dropped.
    return [author for name in names for author in authors_in(name) if author.name != "?"]


def names_a_body(name: str) -> bool:
    """Whether a name whose parts are not given reads as an organisation's."""
    acronym = name.isascii() and name.isupper() and name.isalnum()
    return bool(_GROUP.search(name) or _PHRASE.search(name) or _BODY.search(name) or acronym)


def with_initial_put_back(text: str) -> list[Author]:
    """Read `Lund, V, Bo` as `Lund, Bo V.`. Any other text gives an empty list."""
    moved = _MOVED_INITIAL.fullmatch(text)
    return authors_named([f"{moved[1]}, {moved[3]} {moved[2]}."]) if moved else []


def person_and_group(text: str) -> list[Author]:
    """Read a person who writes for a group as two authors. Any other text gives an empty list."""
    if len(text) > LONGEST_NAME or not _GROUP.search(text):
        return []
    text = " ".join(text.split())
    for pattern in (_GROUP_THEN_PERSON, _PERSON_THEN_GROUP):
        match = pattern.fullmatch(text)
        if match and _GROUP.search(match["group"]) and _is_a_person(match["person"]):
            both = [*authors_named([match["person"]]), Author(match["group"], group=True)]
            return both if pattern is _PERSON_THEN_GROUP else both[::-1]
    return []


def _is_a_person(name: str) -> bool:
    words = _WORDS.findall(name)
    capitalised = all(word[0].isupper() or word in PARTICLES for word in words)
    return 2 <= len(words) <= 5 and capitalised and not names_a_body(name)


def family_first(family: str, given: str, suffix: str = "") -> str:
    """Write `Family, Given, Jr.`, leaving out the parts that are empty."""
    return ", ".join(part.strip() for part in (family, given, suffix) if part.strip())


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split, but not within (), [] or {}, unless they do not pair up."""
    pieces, begin, seen, depth = [], 0, 0, 0
    paired = _depth(text) == 0
    for match in separator.finditer(text):
        depth += _depth(text[seen : match.start()])
        seen = match.start()
        if depth <= 0 or not paired:
            pieces.append(text[begin : match.start()])
            begin = match.end()
            if len(pieces) > MOST_AUTHORS:
                raise BadField(f"more than {MOST_AUTHORS:,} authors")
    return [*pieces, text[begin:]]


def split_prose(text: str, comma: Comma | None) -> list[str]:
    """Split a list that is written with commas and `and` into names.

    `comma` settles `Ana Solbedo, Iria Luz`, which may be one author or two.
    """
    text = _ET_AL.sub("", " ".join(text.split()))
    if "," not in text and "{" not in text and text.count(" and ") == 1 and _GROUP.search(text):
        before = text.partition(" and ")[0]
        if len(before.split()) == 1:  # `Tide and Reef Study Group`
            return [text]
    runs = [_comma_parts(run) for run in split_outside_brackets(text, _AND)]
    if len(runs) == 2 and len(runs[1]) == 1 and comma != "inside":
        comma = "between"  # `A, B and C`
    return [name for parts in runs for name in _names(parts, comma)]


def split_crowded(text: str) -> list[str]:
    """Split a text that should hold one name, if it plainly holds several.

    PubMed puts commas between persons, and a semicolon only around a group.
    """
    parts = _comma_parts(text)
    if _are_cited(parts):
        return parts
    if _GROUP.search(text) or _PHRASE.search(text):
        return [text]
    if len(parts) > 2 and all(map(_is_whole, parts)):
        return split_prose(text, "between")
    sides = split_outside_brackets(text, _AND)
    if len(sides) > 1 and all(_is_whole(side) or "," in side for side in sides):
        return [name for side in sides for name in split_crowded(side.strip(" ,"))]
    return [text]


def split_run_together(text: str) -> list[str]:
    """Split names without separators, as in `Ann OstePiet DeVries`, and drop titles like `Dr.`

    A name is taken to have two words or more, so only a word between two others is cut, once.
    """
    names = []
    for run in filter(str.strip, _TITLE.split(text)):
        words, name = run.split(), list[str]()
        for number, word in enumerate(words, 1):
            cut = _where_names_meet(word, name) if name and number < len(words) else 0
            if cut:
                names.append(" ".join([*name, word[:cut]]))
                name = []
            name.append(word[cut:])
        names.append(" ".join(name))
    return names or [""]


def _where_names_meet(word: str, before: list[str]) -> int:
    """Find where in a word a surname ends and the next author's name begins, or return 0."""
    cuts = []
    for at in range(1, min(len(word), LONGEST_NAME)):
        last, whole_word_follows = word[at - 1], word[at + 1 : at + 2].islower()
        after_initial = last in ".)" or last.isupper()  # `Suresh K.Ann`, but not `J.Ann`
        if word[at].isupper() and (
            last.islower() or (after_initial and whole_word_follows and len(before[-1]) > 2)
        ):
            cuts.append(at)
    ending = {at: word[:at].rpartition("-")[2] for at in cuts}
    cuts = [at for at in cuts if ending[at] not in _NEVER_SURNAMES]
    return min(cuts, key=lambda at: ending[at] in _SURNAME_PREFIXES, default=0)


def comma_shown(text: str) -> Comma | None:
    """Tell what the commas in a list of authors do, if the list shows it."""
    parts = _comma_parts(split_outside_brackets(" ".join(text.split()), _AND)[0])
    if not parts:
        return None
    if len(parts) == 1:
        return "between" if _is_whole(parts[0]) else None
    if len(parts) == 2 and all(map(_is_whole, parts)):
        return _two_whole_names(*parts)
    return "between" if all(map(_is_whole, parts)) else "inside"


def _names(parts: list[str], comma: Comma | None) -> list[str]:
    if len(parts) < 2:
        return parts
    whole = [_is_whole(part) for part in parts]
    if len(parts) == 2:
        reading = (_two_whole_names(*parts) or comma) if all(whole) else "inside"
        if reading:
            return parts if reading == "between" else [", ".join(parts)]
    elif sum(whole) > len(parts) / 2 and not any(map(_all_initials, parts)):
        if all(whole) or len(parts) % 2 or comma == "between":
            return parts
    elif any(map(_has_initial, parts)):
        names, waiting = [], parts[::-1]
        while waiting:
            name = waiting.pop()
            if _all_initials(name):
                break
            complete = _has_initial(name) or _GROUP.search(name)
            paired = waiting and (_all_initials(waiting[-1]) or not complete)
            names.append(f"{name}, {waiting.pop()}" if paired else name)
        else:
            return names
    raise BadField(
        f"cannot tell where each name ends in {', '.join(parts)[:80]!r}; "
        "put ; between the authors, or give --author-separator"
    )


def _two_whole_names(first: str, second: str) -> Comma | None:
    if _HAN_OR_HANGUL.fullmatch(first) or _GROUP.search(second) or _are_cited([first, second]):
        return "between"
    ours, theirs = _WORDS.findall(first), _WORDS.findall(second)
    if any(_all_initials(ours[end]) and _all_initials(theirs[end]) for end in (0, -1)):
        return "between"
    return "inside" if _all_initials(theirs[-1]) else None


def _comma_parts(text: str) -> list[str]:
    """Split at commas, but keep a suffix such as `Jr` with the part before it."""
    parts: list[str] = []
    for part in map(str.strip, split_outside_brackets(text, _COMMA)):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f", {part}"
        elif parts and " " not in part and bare_name(f"{parts[-1]}, {part}") == parts[-1]:
            continue  # a degree
        elif not _NOBODY.fullmatch(part):
            parts.append(part)
    return parts


def _are_cited(parts: list[str]) -> bool:
    """Whether these are mostly names as PubMed lists them, with a full stop after the last."""
    names = [*parts[:-1], *(last.removesuffix(".") for last in parts[-1:])]
    return sum(bool(_CITED.fullmatch(name)) for name in names) >= max(2, len(names) / 2)


def _is_whole(part: str) -> bool:
    """Whether this could be a given name and a surname."""
    words = _WORDS.findall(part.partition(",")[0])
    while len(words) > 1 and words[0].lower() in PARTICLES and words[0].islower():
        del words[0]
    if len(words) > 1 and words[-1] in PARTICLES:  # `Sanne van der`
        return False
    return (len(words) > 1 and not _all_initials(part)) or bool(_HAN_OR_HANGUL.fullmatch(part))


def _is_initials(word: str, shouted: bool) -> bool:
    pieces = word.split("-")
    return word[0].isupper() and (
        all(len(piece) <= 1 for piece in pieces) or (word.isupper() and len(word) <= 3 - shouted)
    )


def _all_initials(part: str) -> bool:
    words = _WORDS.findall(part.partition(",")[0])
    short_surname = len(words) > 1 and len(words[-1]) > 1 and words[-1].isalpha()  # `H LI`
    return not short_surname and all(_is_initials(word, False) for word in words)


def _has_initial(part: str) -> bool:
    return any(_is_initials(word, part.isupper()) for word in _WORDS.findall(part))


def _depth(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))

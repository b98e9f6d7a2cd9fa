"""Classify records into our types, from the source's own words for the type and from the title."""

import re

import numpy as np

from ldadual.columns.arrays import Index, distinct, look_up
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all
from ldadual.corpus.selection import Columns
from ldadual.files.tables import column_name
from ldadual.record_types import TYPES

# The vendors' words, as `column_name` gives them. A record may have several, as in `Article; Book
# Chapter`, and the first row that holds one of them decides. Any unknown word means `other`.
_VOCABULARY = (
    ("retraction", "retractionofpublication retractionnotice itemwithdrawal"),
    (
        "erratum",
        "publishederratum correction correctionaddition correctionerratum corrigendum errata "
        "correctionnotice errt",
    ),
    ("letter", "letters lettertotheeditor lettertoeditor correspondence"),
    ("editorial", "editorialmaterial editorials comment commentary commentdebate commentreply"),
    (
        "other",
        "bookreview reviewbook bookfilmarticlereview meetingabstract conferenceabstract "
        "conferencereview news newsitem biographicalitem obituary note expressionofconcern",
    ),
    ("preprint", "postedcontent workingpaper informal informalandotherpublications"),
    (
        "chapter",
        "bookchapter bookchapters booksection bookpart chap echap incollection inbook "
        "chapterpeerreviewed researchchapter partsinbooksorcollections referenceworkentry 图书章节",
    ),
    ("review", "reviewarticle systematicreview scopingreview literaturereview shortsurvey survey"),
    (
        "conference",
        "conferencepaper conferencepapers proceedingsarticle paperconference "
        "conferenceproceeding conferenceproceedings conferenceproceedingsarticle conf cpaper "
        "conferencecontribution conferencearticle conferencepapersproceedings inproceedings "
        "conferenceandworkshoppapers proceeding ieeeconferences 会议 会议论文 中国会议 国际会议",
    ),
    ("article", "articleinpress researcharticle originalarticle datapaper"),
    ("conference", "proceedingspaper"),  # Web of Science adds this to an article in a journal
    (
        "thesis",
        "thes dissertation phdthesis mastersthesis doctoralthesis dissertationthesis "
        "thesisdissertation dissertationstheses dissertationabstract 博士 硕士 学位论文",
    ),
    (
        "book",
        "books ebook edbook editedbook monograph bookwhole referencebook mvbook collection "
        "proceedings editorship authoredbook booksandtheses 图书",
    ),
    # These words only say that it appeared in a journal, so they rank last. Scopus's `Retracted`
    # hides the original type.
    (
        "article",
        "jour ejour jfull inpr journal journals journalarticle journalarticles articlejournal "
        "electronicarticle scholarlyjournals contributiontojournal ieeejournals ieeemagazines "
        "ieeeearlyaccessarticles retracted 期刊 期刊论文 学术期刊 辑刊",
    ),
    ("", "gen generic document unknown earlyaccess retractedpublication html pdf citation"),
)
_RANKS = {
    word: (rank, kind)
    for rank, (kind, words) in reversed(list(enumerate(_VOCABULARY)))
    for word in (kind, *words.split())
}
_RETRACTED = frozenset(("retracted", "retractedpublication", "withdrawnpublication", "withdrawn"))
_BETWEEN_TYPES = re.compile("[;|›>\n]")
_WITHIN_TYPE = re.compile(r"[,:/]| - |\. ")  # as in `Journal: Article` and `Erratum/Correction`
_PREPRINT_SERVER = re.compile(r"(?:\w*[rR][xX]iv|CoRR|SSRN|Research Square|Preprints)\b")

# A notice quotes the title that it is about. `Correction of scoliosis` and `Retraction: a study
# of its causes` are papers.
_THEN_A_TITLE = r"""(?:\W*\Z| ?[:.\[(]\s*+(?!(?-i:a|an|the) )| [-–—] | ?["“‘'«„])"""
_ERRATUM = re.compile(
    r"\W*(?:(?:author|publisher|editorial)(?:['’]?s['’]?)? )?"
    rf"(?:(?:errat(?:um|a)|corrigend(?:um|a))(?: (?:to|for|on|zu|de|à|a)\b|{_THEN_A_TITLE})"
    rf"|corrections?(?: notice)?(?: (?:to|for)(?: the (?:paper|article))?)?{_THEN_A_TITLE}"
    r"|correction for \S+(?: \S+){0,3}? et al\b)"
    r"|.*\(vol\.? \w+, pg\.? [\w-]+, \d{4}\)\W*\Z",
    re.IGNORECASE,
)
_RETRACTION = re.compile(
    r"\W*(?:(?:(?:editorial|publisher) )?retraction|(?:notice|statement) of retraction)"
    rf"(?: (?:note|notice|statement))?(?:(?: (?:to|for|of))?{_THEN_A_TITLE}"
    r"|(?:(?<=note)|(?<=notice)) (?:to|for)\b| for \S+(?: \S+){0,3}? et al\b)"
    r"|.*\(retraction of vol\b",
    re.IGNORECASE,
)
_RETRACTED_TITLE = re.compile(
    r"\W*retracted(?: (?:article|chapter|paper))?(?: ?[:\])]| [-–—] )"
    r"|.*[(\[]retracted(?: article\b|[)\]])",
    re.IGNORECASE,
)
# Only a title with one of these words can fit those patterns.
_CUES = Strings.of(
    "erratum errata corrigendum corrigenda correction corrections pg retraction retracted".split()
)
_LONGEST_TITLE = 2_000


def type_columns(columns: Columns) -> Columns:
    """Derive the columns `type` and `retracted` from those that were read, and from the titles."""
    stated: Labels = columns["type"]
    kinds = [type_named(text) for text in stated.values]
    kind = look_up(np.array([_number(name) for name, _ in kinds], np.int32), stated.index)
    retracted = look_up(np.array([flag for _, flag in kinds], np.uint8), stated.index, 0)
    retracted |= columns["retracted"]
    servers = np.array([bool(_PREPRINT_SERVER.match(venue)) for venue in columns["venues"]], bool)
    vague = np.isin(kind, [_number("article"), _number("other"), -1])
    kind[vague & look_up(servers, columns["venue"], False)] = _number("preprint")
    for row in _rows_with_cues(columns).tolist():
        name, flag = _judged_by_title(columns["titles"][row][:_LONGEST_TITLE], kind[row])
        kind[row], retracted[row] = _number(name) if name else kind[row], retracted[row] or flag
    # Some sources flag the notice as well as the paper that it retracts.
    retracted[kind == _number("retraction")] = 0
    types = Labels.of(TYPES)
    found = Labels(types.values, look_up(types.index, kind))
    return {"type": found.take(np.arange(len(kind))), "retracted": retracted}


def type_named(text: str) -> tuple[str, bool]:
    """Map a source's words to our type, and tell whether they mark the paper as retracted."""
    words = {
        word
        for part in _BETWEEN_TYPES.split(text)
        for piece in ([part] if column_name(part) in _RANKS else _WITHIN_TYPE.split(part))
        if (word := column_name(piece))
    }
    known = [_RANKS[word] for word in words if word in _RANKS]
    kind = min(known)[1] if known else ""
    unknown = not kind and not words <= _RANKS.keys() | _RETRACTED
    return "other" if unknown else kind, not _RETRACTED.isdisjoint(words)


def _judged_by_title(title: str, stated: int) -> tuple[str, bool]:
    """Return the type that a title shows, or '', and whether it marks a retracted paper."""
    if stated in map(_number, ("retraction", "book", "thesis")):
        return "", False
    if _RETRACTION.match(title):
        # IEEE puts these words before the title of the retracted paper itself.
        itself = stated == _number("conference") and title.lower().startswith("notice of")
        return ("", True) if itself else ("retraction", False)
    return "erratum" if _ERRATUM.match(title) else "", bool(_RETRACTED_TITLE.match(title))


def _rows_with_cues(columns: Columns) -> Index:
    words = columns["title_words"]
    cues = np.flatnonzero((find_all(_CUES, columns["vocabulary"]) >= 0)[words.word])
    return distinct(np.searchsorted(words.start, cues, side="right") - 1)


def _number(kind: str) -> int:
    return TYPES.index(kind) if kind else -1

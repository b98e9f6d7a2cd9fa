"""The labelled bibliographies, and the part that each plays in training and scoring."""

from experiments.derived import Recipe
from experiments.recipes import RECIPES, RENAMED

COMPUTING = ("arnetminer", "han", "citeseer", "dblp-2025", "dblp-2025-initials", "dblp-2016")
OTHER_FIELDS = (
    "journals",
    "journals-initials",
    "bioengineering-initials",
    "archaeology",
    "university",
    "business",
    "physics",
    "medline-orcid",
)
SETS = COMPUTING + OTHER_FIELDS
DERIVED = {f"derived-{number:02}": recipe for number, recipe in enumerate(RECIPES)}
FOR_SURNAMES = {f"renamed-{number:02}": recipe for number, recipe in enumerate(RENAMED)}
# These are only scored.
RENAMED_SETS = {
    f"{name}-renamed-99": Recipe(name, "whole", 0, renamed=0.05)
    for name in ("university", "journals")
}
ABROAD_SETS = {
    f"{name}-abroad-98": Recipe(name, "whole", 0, abroad=100)
    for name in ("archaeology", "business")
}
UNSEEN = "crossref-orcid"  # nothing is trained or tuned on it

LARGEST = "dblp-2016"
FREE = "free"  # the source that is the largest set with free labels only
TRAINED = (*SETS, *DERIVED)
# Scopus's ids often give one person two labels.
SPLIT_LABELS = ("university", "business")
# Their names are added to the counts of dblp's.
COUNTED = (
    "journals",
    "bioengineering-initials",
    "archaeology",
    "university",
    "business",
    "physics",
)
# The sources that are left out of training together, to save time. They have little in common.
LEFT_OUT = (
    ("arnetminer", "university", "bioengineering-initials"),
    ("han", "journals", "citeseer"),
    ("dblp-2025", "archaeology"),
    ("business", "medline-orcid", "physics"),
)

_TWINS = {"dblp-2025-initials": "dblp-2025", "journals-initials": "journals"}


def source_of(name: str) -> str:
    """The set whose records and labels a corpus carries, or `FREE`."""
    recipe = (DERIVED | FOR_SURNAMES | RENAMED_SETS | ABROAD_SETS).get(name)
    return recipe.source if recipe else _TWINS.get(name, name)


def weight_of(name: str) -> int:
    """How often a corpus's pairs count. Real labels are few and free ones many, and the small sets
    show what dblp cannot. Chosen with the scores in view."""
    if name in DERIVED and source_of(name) in OTHER_FIELDS:
        return 2
    by_source = {FREE: 1, "dblp-2025": 2, "university": 2, "physics": 3}
    return by_source.get(source_of(name), 3 if name == LARGEST else 6)


SOURCES = frozenset(map(source_of, TRAINED))

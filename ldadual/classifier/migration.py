"""What became of the features and the classifiers of earlier versions."""

from collections.abc import Sequence

# The digests of the classifiers that earlier versions shipped. Today's takes their place.
FORMERLY_SHIPPED = (
    "6e10d8307c9630cbb99cdf3d3776f9851cf94935c2afcbd567ac2a4756288829",
    "192ef240f799ec44bcc7c859f742159caac324c881855721e723720b4d124dcd",
)

_RENAMED = {
    "affiliation_word_cosine": "address_word_cosine",
    "affiliation_word_lift": "address_word_lift",
}
_DROPPED = ("affiliation_word_shared", "topic_drawn_", "keyword_")


def surviving_features(names: Sequence[str]) -> dict[int, str]:
    """The columns of an older file that are still computed, each with the name that it has now."""
    return {
        column: _RENAMED.get(name, name)
        for column, name in enumerate(names)
        if not name.startswith(_DROPPED)
    }

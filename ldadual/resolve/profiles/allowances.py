"""What is added to a classifier's log-odds for the cases that its labels cannot teach it.

Vendors' ids often part one person's spellings, and no training set has large consortia. The amounts
were chosen by hand, with the scores on the sets journals, archaeology and physics in view.
"""

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Float32, Int32
from ldadual.resolve.profiles.state import State

_OTHER_NAME_SAME_ADDRESS = 3  # times the cosine of the addresses' words
# A member's hundreds of papers have one set of co-authors, so that having none of them in common
# says far less than it does for another author with as many.
_MEMBER_SAME_INSTITUTION = 2
_MEMBERS_SAME_NAME = 1
_READ = ("name_relation", "address_word_cosine", "address_institution_shared")


def allowances(
    classifier: Classifier, state: State, left: Int32, right: Int32, features: Float32
) -> Float32:
    """By pair. A classifier that knows no parts of addresses gets none."""
    if not set(_READ) <= set(classifier.features):
        return np.zeros(len(left), np.float32)
    # `fmax` gives 0 for a missing value.
    relation, address, institution = (
        np.fmax(features[:, classifier.features.index(name)], 0) for name in _READ
    )
    listed = state.profile[state.batch.in_consortium & (state.profile >= 0)]
    member = 2 * np.bincount(listed, minlength=len(state)) > state.size
    added = np.where(
        member[left] | member[right],
        _MEMBER_SAME_INSTITUTION * (institution > 0),
        _OTHER_NAME_SAME_ADDRESS * address * (relation > 0),
    )
    added += _MEMBERS_SAME_NAME * (member[left] & member[right] & (relation == 0))
    return added.astype(np.float32)

"""The paper's method: five features of two records, a classifier, and Algorithms 1 and 2."""

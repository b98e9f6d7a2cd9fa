"""The types of record. This imports nothing heavy, so `--help` may use it."""

TYPES = (
    *("article", "review", "conference", "book", "chapter", "preprint", "thesis"),
    *("editorial", "letter", "erratum", "retraction", "other"),
)
# Notices about another publication. They are not works of their authors.
NOTICES = ("erratum", "retraction")

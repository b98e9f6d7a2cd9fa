"""Take the e-mail addresses out of a corpus of format 2.

Every row of every table keeps its place, because the files that were made from the corpus point
into those. The next update sorts the tables again.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, replace, rows_with
from ldadual.corpus import emails
from ldadual.corpus.affiliations import without_email
from ldadual.corpus.words import words_in
from ldadual.files.artifacts import Arrays
from ldadual.names.ornaments import bare_name
from ldadual.names.parsing import Name, parse_name


def hide_emails(arrays: Arrays, parameters: dict[str, Any]) -> None:
    for prefix in ("", "folded.copies."):
        if f"{prefix}keys.data" in arrays:
            _Tables(arrays, prefix).hide_emails()


class _Tables:
    def __init__(self, arrays: Arrays, prefix: str) -> None:
        self.arrays, self.prefix = arrays, prefix

    def __getitem__(self, name: str) -> Strings:
        texts = Strings(*(self.arrays[f"{self.prefix}{name}.{part}"] for part in ("data", "start")))
        texts.check(name, len(texts))
        return texts

    def __setitem__(self, name: str, texts: Strings) -> None:
        self._store(name, data=texts.data, start=texts.start)

    def hide_emails(self) -> None:
        if len(rows := self._clean("spellings", bare_name)):
            groups = (Name.from_form(form).group for form in self["forms"].take(rows))
            parsed = zip(self["spellings"].take(rows), groups, strict=True)
            forms = Strings.of(parse_name(text, group=group).form for text, group in parsed)
            self["forms"] = replace(self["forms"], rows, forms)
        if len(self._clean("affiliations", without_email)):
            words = words_in(self["affiliations"])
            word = find_all(self["vocabulary"], words.values)[words.item]
            self._store("affiliation_words", start=words.start, word=word)
        if f"{self.prefix}email.index" in self.arrays:
            addresses = Labels(self["email.values"], self.arrays[f"{self.prefix}email.index"])
            owner = emails.owners_of(
                addresses, self["forms"], self.arrays[f"{self.prefix}spelling"]
            )
            self.arrays[f"{self.prefix}email_owner"] = owner
            self["email.values"] = emails.hashed(addresses.values)

    def _clean(self, name: str, clean: Callable[[str], str]) -> Any:
        """Clean the texts of a table that hold an `@`, and return their rows."""
        texts = self[name]
        rows = np.flatnonzero(rows_with(texts, b"@"))
        self[name] = replace(texts, rows, Strings.of(clean(t) or "?" for t in texts.take(rows)))
        return rows

    def _store(self, name: str, **parts: Any) -> None:
        self.arrays |= {f"{self.prefix}{name}.{part}": array for part, array in parts.items()}

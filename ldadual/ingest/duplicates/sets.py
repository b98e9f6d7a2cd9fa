"""A union-find for a few records, with pairs that must stay apart."""

from collections import defaultdict


class Sets:
    def __init__(self) -> None:
        self._members: dict[int, list[int]] = {}  # the members of a set share one list
        self._apart: dict[int, list[int]] = defaultdict(list)

    def members(self, row: int) -> list[int]:
        return self._members.setdefault(row, [row])

    def together(self, one: int, other: int) -> bool:
        return self.members(one) is self.members(other)

    def keep_apart(self, one: int, other: int) -> None:
        self._apart[one].append(other)
        self._apart[other].append(one)

    def join(self, one: int, other: int) -> bool:
        """Join two sets. Return False if they are one already, or must stay apart."""
        small, large = sorted((self.members(one), self.members(other)), key=len)
        rivals = (rival for row in small for rival in self._apart.get(row, ()))
        if small is large or any(self.members(rival) is large for rival in rivals):
            return False
        large += small
        self._members.update(dict.fromkeys(small, large))
        return True

    def all(self) -> list[list[int]]:
        """List the sets that have more than one member."""
        return [rows for row, rows in self._members.items() if rows[1:2] == [row]]

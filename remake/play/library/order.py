"""Lists of files that stay in order as files come and go, since sorting thousands would take many frames."""

from bisect import bisect_left, insort

Row = tuple[tuple[int, ...], tuple[int, ...], str]
"""A file's group, its order within the group, and its name."""


class Ordered:
    """Sorted rows, one for each name."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.by_name: dict[str, Row] = {}

    def add(self, row: Row) -> None:
        self.by_name[row[2]] = row
        insort(self.rows, row)

    def discard(self, name: str) -> None:
        if row := self.by_name.pop(name, None):
            del self.rows[bisect_left(self.rows, row)]

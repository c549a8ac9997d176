"""Reads rows straight from the pages of a damaged database.

SQLite stops at the first bad page of a table, and Python does not ship its recovery extension.
The format, with the formulas below, is specified at https://sqlite.org/fileformat2.html.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from mmap import mmap
from typing import NamedTuple

from .file import PAGE_SIZE

_MAGIC = b"SQLite format 3\0"
_FILE_HEADER_BYTES = 100
_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_POINTER_MAP_ENTRY = struct.Struct(">BI")
_HAS_PARENT_PAGE = 5
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_BLOB = 7, 12
_UNREADABLE = (IndexError, ValueError, struct.error)


class Record(NamedTuple):
    """A row of a table, or an entry of an index."""

    rowid: int | None
    values: list[object]


class DamagedFile:
    """A database with auto-vacuum, whose log has been merged."""

    def __init__(self, data: mmap) -> None:
        self._data = data
        has_header = data[: len(_MAGIC)] == _MAGIC
        self.version = int.from_bytes(data[60:64]) if has_header else None
        self._page_size = max(int.from_bytes(data[16:18]), 512) if has_header else PAGE_SIZE
        self._children = self._read_pointer_maps()
        self.damaged_roots: set[int] = set()
        """The trees in which `records` has passed over something."""

    def records(self, root: int) -> Iterator[Record]:
        """All that can be read of the tree with this root page, in no particular order."""
        waiting, visited = [root], set()
        while waiting:
            if (number := waiting.pop()) in visited:
                continue
            visited.add(number)
            try:
                records, children = self._read_node(number)
            except _UNREADABLE:
                self.damaged_roots.add(root)
                records, children = [], self._children[number]
            if None in records:
                self.damaged_roots.add(root)
            yield from filter(None, records)
            waiting += reversed(children)

    def _read_pointer_maps(self) -> defaultdict[int, list[int]]:
        """These name each page's parent, so they lead past a page that is lost."""
        children = defaultdict(list)
        size, entries = self._page_size, self._page_size // _POINTER_MAP_ENTRY.size
        for number in range(2, len(self._data) // size + 1, entries + 1):
            start = (number - 1) * size
            pointer_map = self._data[start : start + entries * _POINTER_MAP_ENTRY.size]
            for child, entry in enumerate(_POINTER_MAP_ENTRY.iter_unpack(pointer_map), number + 1):
                kind, parent = entry
                if kind == _HAS_PARENT_PAGE:
                    children[parent].append(child)
        return children

    def _page(self, number: int) -> bytes:
        page = self._data[(number - 1) * self._page_size : number * self._page_size]
        if number < 1 or len(page) < self._page_size or not any(page):
            raise ValueError(f"Page {number} is missing")
        return page

    def _read_node(self, number: int) -> tuple[list[Record | None], list[int]]:
        """A page's records, with None for a bad one, and the pages below it."""
        page, start = self._page(number), _FILE_HEADER_BYTES if number == 1 else 0
        kind, _, count = struct.unpack_from(">BHH", page, start)
        if kind in (_TABLE_LEAF, _INDEX_LEAF):
            cells = list(struct.unpack_from(f">{count}H", page, start + 8))
            return [self._read_cell(page, at, kind) for at in cells], []
        if kind not in (_TABLE_INTERIOR, _INDEX_INTERIOR):
            raise ValueError(f"Page {number} is no part of a tree")
        last, *cells = struct.unpack_from(f">I{count}H", page, start + 8)
        children = [*(int.from_bytes(page[at : at + 4]) for at in cells), last]
        if kind == _TABLE_INTERIOR:
            return [], children
        return [self._read_cell(page, at + 4, kind) for at in cells], children

    def _read_cell(self, page: bytes, at: int, kind: int) -> Record | None:
        try:
            size, at = _varint(page, at)
            rowid, at = _varint(page, at) if kind == _TABLE_LEAF else (None, at)
            return Record(rowid, _values(self._payload(page, at, size, kind)))
        except _UNREADABLE:
            return None

    def _payload(self, page: bytes, at: int, size: int, kind: int) -> bytes:
        """What does not fit the page goes on in a chain of others."""
        room = self._page_size
        most = room - 35 if kind == _TABLE_LEAF else (room - 12) * 64 // 255 - 23
        if size <= most:
            return page[at : at + size]
        if size > len(self._data):
            raise ValueError("The record is larger than the file")
        least = (room - 12) * 32 // 255 - 23
        local = least + (size - least) % (room - 4)
        end = at + (local if local <= most else least)
        payload, link = bytearray(page[at:end]), page[end : end + 4]
        while len(payload) < size:
            overflow = self._page(int.from_bytes(link))
            link = overflow[:4]
            payload += overflow[4:]
        return bytes(payload[:size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of one to nine bytes, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return int.from_bytes((value << 8 | data[at + 8]).to_bytes(8), signed=True), at + 9


def _values(payload: bytes) -> list[object]:
    header_end, at = _varint(payload, 0)
    values, start = [], header_end
    while at < header_end:
        serial_type, at = _varint(payload, at)
        value, size = _value(serial_type, payload, start)
        values.append(value)
        start += size
    if start != len(payload):
        raise ValueError("The values do not fill the record")
    return values


def _value(serial_type: int, payload: bytes, at: int) -> tuple[object, int]:
    """A value, and how many bytes it takes."""
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type], 0
    if size := _INTEGER_BYTES.get(serial_type):
        return int.from_bytes(payload[at : at + size], signed=True), size
    if serial_type == _FLOAT:
        return struct.unpack_from(">d", payload, at)[0], 8
    if serial_type < _FIRST_BLOB:
        raise ValueError("The type is reserved")
    size, is_text = divmod(serial_type - _FIRST_BLOB, 2)
    data = payload[at : at + size]
    return data.decode(errors="replace") if is_text else data, size

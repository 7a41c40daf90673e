"""Versions of a large file that share their unchanged blocks, so that undo keeps each only once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tui_editor.core.base.blob import Blob, Files, Versions

_BLOCK = 16 << 10
_LARGE = 16 * _BLOCK  # a smaller file is kept whole
_REFERENCE = 8  # bytes that it takes to share a block
_MOST_SEARCHES = 8  # in vain, in a row; a rewritten file mustn't cost a search a block


class _InBlocks(Blob):
    """It puts its bytes together whenever they are wanted, and never keeps them."""

    __slots__ = ("blocks",)

    def __init__(self, blocks: tuple[bytes, ...]) -> None:
        super().__init__(partial(b"".join, blocks))
        self.blocks = blocks

    @property
    def data(self) -> bytes:
        return self._produce()


class BlockStore:
    """Makes one history's versions of its files."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[bytes, ...]] = {}
        self._in_use: dict[str, set[Blob]] = {}

    def versions(self, files: Files | Versions, names: Iterable[str]) -> Versions:
        """These files as bytes alone, which hold on to nothing that is decoded from them."""
        return {name: self._version(name, files.get(name)) for name in names}

    def _version(self, name: str, blob: Blob | None) -> Blob | None:
        if blob is None or not blob.readable:
            return blob
        if len(blob.data) < _LARGE:
            return blob.bare()
        self._latest[name] = tuple(_blocks_of(blob.data, self._latest.get(name, ())))
        return _InBlocks(self._latest[name])

    def large_among(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name in self._latest]

    def release_all_but(self, *in_use: Files) -> None:
        """Have the documents that were left behind drop their own copies of the large files."""
        for name in self._latest:
            wanted = {files[name] for files in in_use if name in files}
            for blob in self._in_use.get(name, set()) - wanted:
                blob.forget_bytes()
            self._in_use[name] = wanted


def size_beside(files: Versions, others: Versions) -> int:
    """The bytes of memory that the files take, over what they share with the others."""
    return sum(_size_beside(blob, others.get(name)) for name, blob in files.items() if blob)


def _size_beside(blob: Blob, other: Blob | None) -> int:
    if not isinstance(blob, _InBlocks):
        return len(blob.data) if blob.stamp is None and blob.readable else 0
    shared = set(map(id, other.blocks)) if isinstance(other, _InBlocks) else set()
    return sum(_REFERENCE if id(block) in shared else len(block) for block in blob.blocks)


def _blocks_of(data: bytes, earlier: Sequence[bytes]) -> Iterator[bytes]:
    """The data, cut so that as many as may be of the earlier blocks are used again."""
    done = 0
    for start, block in _found_again(data, earlier):
        if start >= done:
            yield from _cut(data, done, start)
            yield block
            done = start + len(block)
    yield from _cut(data, done, len(data))


def _found_again(data: bytes, earlier: Sequence[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each block is sought after the one before it, as far from the end as it was, and nearby."""
    expected = misses = 0
    from_end = len(data) - sum(map(len, earlier))
    for block in earlier:
        if data.startswith(block, expected):
            start = expected
        elif from_end >= 0 and data.startswith(block, from_end):
            start = from_end
        elif 0 < misses <= _MOST_SEARCHES:  # the first to be missed is the one that was edited
            start = _find_near(data, block, expected)
        else:
            start = -1
        if start < 0:
            misses += 1
        else:
            yield start, block
            expected, misses = start, 0
        expected += len(block)
        from_end += len(block)


def _find_near(data: bytes, block: bytes, expected: int) -> int:
    """The short reach is tried first, since a run of empty tiles matches anywhere in itself."""
    for reach in (_BLOCK // 256, _BLOCK):
        start = data.find(block, max(0, expected - reach), expected + len(block) + reach)
        if start >= 0:
            break
    return start


def _cut(data: bytes, start: int, end: int) -> Iterator[bytes]:
    """Into blocks of about one size, so that one that has grown a little leaves no crumb."""
    if length := end - start:
        count = max(1, round(length / _BLOCK))
        for index in range(count):
            yield data[start + length * index // count : start + length * (index + 1) // count]

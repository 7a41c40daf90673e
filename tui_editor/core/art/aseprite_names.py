"""Which entries of an Aseprite sheet make up each frame of a tag.

A tag counts the sprite's frames. The sheet's entries match them only in a plain export: it may
also leave frames out, and list each layer or tag apart. Only the entries' names show that.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

from .images import require_within_limit

_DEFAULT_ENDINGS = (".aseprite", ".ase")
_DEFAULT = re.compile(
    r"(.*?)(?: \((.*)\))?(?: #(.*?))?(?: ([0-9]{1,9}))?\.ase(?:prite)?", re.I | re.S
)
_LAST_NUMBER = re.compile(r"([0-9]{1,9})([^0-9]*)\Z")
_LONGEST_NAME = 300  # only the end of a longer one is read
_ADVICE = "export all frames with the default item filename, and without Ignore Empty"


class EntryName(NamedTuple):
    rest: str = ""
    tag: str = ""
    number: int | None = None
    layer: str = ""


class SheetFrame(NamedTuple):
    name: EntryName
    entries: tuple[int, ...] = ()  # bottom layer first; none if the sheet left the frame out


class SheetTimeline:
    """A sheet's entries as frames."""

    def __init__(
        self,
        filenames: Sequence[str],
        tags: Mapping[str, range],
        length: int,
        layers: Iterable[str],
        version: str | None,
    ) -> None:
        """`length` is how far the tags reach, and `version` is Aseprite's, if it wrote this."""
        self._tags, self._length, self._version = tags, length, version
        filenames = [filename[-_LONGEST_NAME:] for filename in filenames]
        defaults = [_default_name(filename, tags) for filename in filenames]
        self._is_default = None not in defaults
        names = [name for name in defaults if name is not None]
        if not self._is_default:
            names = _custom_names(filenames, tags, length, layers)
        self._frames = _stacked(names)

    def whole(self) -> list[SheetFrame]:
        if not self._numbers_are_frames():
            return self._frames
        frames = self._frames[:1]
        for before, frame in pairwise(self._frames):
            left_out = max(0, (_step(before.name, frame.name) or 1) - 1)
            require_within_limit((1, 1), len(frames) + left_out)
            frames += [SheetFrame(EntryName())] * left_out + [frame]
        return frames

    def tagged(self, tag: str) -> list[SheetFrame]:
        span = self._tags[tag]
        require_within_limit((1, 1), len(span))
        own = [frame for frame in self._frames if frame.name.tag == tag]
        if len(own) == len(span) and _is_one_run(own):
            return own
        if own and self._is_default and _is_one_run(own):  # these count from the tag's start
            return _numbered(own, range(len(span)), tag)
        if self._is_complete(span):
            return self._frames[span.start : span.stop]
        if self._has_the_sprites_numbers():
            return _numbered(self._frames, span, tag)
        if self._is_default and not own and all(frame.name.tag for frame in self._frames):
            raise _absent(tag)
        raise FormatError(
            f"frames: can't tell which are those of '{tag}', since their names don't match the "
            f"{self._length:,} frames that the tags count; {_ADVICE}"
        )

    def _numbers_are_frames(self) -> bool:
        """A name with a tag in it may count from that tag's start, or from an outer one's."""
        untagged = not any(frame.name.tag for frame in self._frames)
        return self._is_default or (self._version is not None and untagged)

    def _is_complete(self, span: range) -> bool:
        """Whether the frames are the sprite's own, each once and in order."""
        names = [frame.name for frame in self._frames]
        if len(names) < self._length or (self._is_default and len(names) > 1 and names[0].number):
            return False
        if any(name.tag for name in names):
            return not self._is_default and self._tags_are_in_place(names, span)
        steps = [_step(before, name) for before, name in pairwise(names)]
        if self._numbers_are_frames() and any(step and step > 1 for step in steps):
            return False
        numbers = [name.number for name in names if name.number is not None]
        starts_again = any(number <= before for before, number in pairwise(numbers))
        first = (names[0].number or 0) if self._numbers_are_frames() else 0
        if len(names) == self._length:
            return first <= 1
        return first == 0 and not starts_again

    def _tags_are_in_place(self, names: Sequence[EntryName], span: range) -> bool:
        """Whether each name's tag and number are those of the frame at its place in the list."""
        bases, bases_within_tags = set(), set()
        for at, name in enumerate(names):
            is_in_place = at in self._tags[name.tag] if name.tag else at not in span
            if not is_in_place:
                return False
            if name.number is not None:
                bases.add(name.number - at)
                start = self._tags[name.tag].start if name.tag else 0
                bases_within_tags.add(name.number - (at - start))
        return len(bases) <= 1 or len(bases_within_tags) <= 1

    def _has_the_sprites_numbers(self) -> bool:
        """Whether each name's number is the one that the tags count."""
        names = [frame.name for frame in self._frames]
        first, last = names[0].number, names[-1].number
        if first is None or last is None or any(name.tag for name in names):
            return False
        if not (self._numbers_are_frames() and _is_one_run(self._frames)):
            return False
        tags_fit_the_list = self._length <= len(names)
        if tags_fit_the_list and re.match(r"1\.2\b|1\.3-beta", self._version or ""):
            return False  # some of these versions moved the tags to suit the list
        if first == 1 and (tags_fit_the_list or not self._is_default):
            return False  # the names may count from 1
        # Selected frames are numbered afresh from 0, and look like a sprite with an empty end.
        return (first == 0 or self._is_default) and last >= len(names)


def _default_name(filename: str, tags: Mapping[str, range]) -> EntryName | None:
    """`title (layer) #tag 3.aseprite`, where only the title is always there."""
    if not filename.lower().endswith(_DEFAULT_ENDINGS):
        return None
    found = _DEFAULT.fullmatch(filename)
    if found is None:
        return None
    title, layer, tag, number = found.groups("")
    if tag not in tags and f"{tag} {number}" in tags:  # a tag of one frame has no number after it
        tag, number = f"{tag} {number}", ""
    if tag and tag not in tags:
        title, tag = f"{title} #{tag}", ""
    elif not number and re.search("[0-9]", title) and not (layer or tag):
        return None  # as from {title}_{frame}.{extension}
    return EntryName(title, tag, int(number or 0), layer)


def _custom_names(
    filenames: Sequence[str], tags: Mapping[str, range], length: int, layers: Iterable[str]
) -> list[EntryName]:
    """Names in a format of the artist's own, in which we look for a number, a tag and a layer."""
    find_tag, find_layer = _Finder(tags), _Finder(layers)
    names = []
    for filename in filenames:
        found = _LAST_NUMBER.search(filename)
        tag, rest = find_tag(filename[: found.start()] + found[2] if found else filename)
        layer, rest = find_layer(rest)
        names.append(EntryName(rest, tag, int(found[1]) if found else None, layer))
    if not all(name.layer for name in names) or len({name.layer for name in names}) == 1:
        names = [name._replace(layer="") for name in names]
    tag, *others = {name.tag for name in names}
    if tag and not others and len(tags[tag]) < length <= len(names):  # the title is a tag's too
        names = [name._replace(tag="") for name in names]
    return names


class _Finder:
    """Takes the last of some known words out of a text."""

    def __init__(self, words: Iterable[str]) -> None:
        choices = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W\d_])(?:{choices or '(?!)'})(?![^\W\d_])")

    def __call__(self, text: str) -> tuple[str, str]:
        matches = list(self._pattern.finditer(text))
        if not matches:
            return "", text
        last = matches[-1]
        return last[0], text[: last.start()] + text[last.end() :]


def _stacked(names: Sequence[EntryName]) -> list[SheetFrame]:
    """Gather each frame's layers. A sheet lists them from the bottom up."""
    if not any(name.layer for name in names):
        return [SheetFrame(name, (entry,)) for entry, name in enumerate(names)]
    if any(name.number is None for name in names) and len(set(names)) < len(names):
        raise FormatError(f"frames: the layers are apart, and have no frame numbers; {_ADVICE}")
    stacks: dict[EntryName, list[int]] = {}
    for entry, name in enumerate(names):
        stacks.setdefault(name._replace(layer=""), []).append(entry)
    order = list(stacks)
    _, bottom = next(groupby(names, key=lambda name: name.layer))
    if len(list(bottom)) < len(order):  # some frames first show in a higher layer
        runs = {run: at for at, run in enumerate(dict.fromkeys(map(_run, order)))}
        order.sort(key=lambda name: (runs[_run(name)], name.number or 0))
    return [SheetFrame(name, tuple(stacks[name])) for name in order]


def _run(name: EntryName) -> tuple[str, str]:
    return name.rest, name.tag


def _step(before: EntryName, name: EntryName) -> int | None:
    """How far the number goes up between two names that are otherwise alike."""
    if _run(before) != _run(name) or before.number is None or name.number is None:
        return None
    return name.number - before.number


def _is_one_run(frames: Sequence[SheetFrame]) -> bool:
    return all((_step(before.name, frame.name) or 0) > 0 for before, frame in pairwise(frames))


def _numbered(frames: Sequence[SheetFrame], numbers: range, tag: str) -> list[SheetFrame]:
    by_number = {frame.name.number: frame for frame in frames}
    if not by_number.keys() & set(numbers):
        raise _absent(tag)
    return [by_number.get(number, SheetFrame(EntryName())) for number in numbers]


def _absent(tag: str) -> FormatError:
    return FormatError(f"frames: the sheet has none of those of '{shortened(tag)}'; {_ADVICE}")

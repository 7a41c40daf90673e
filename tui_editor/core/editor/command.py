"""Declaring commands. Keys, `:`, the palette, help, the manual and `edit -c` all come from this.

A command is a function. Its first parameter is its context, the rest of its signature is
its syntax, and its docstring is its summary.
"""

import inspect
import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import zip_longest
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened, suggestion

from .replies import Choice, Reply

# Only a word that starts with a quote is quoted, and backslashes are plain, as paths need.
_WORD = re.compile(
    r'"(?P<double_quoted>(?:[^"]|"")*)"(?!\S)'
    r"|'(?P<single_quoted>[^']*)'(?!\S)"
    r"|(?P<bare>\S+)"
)
_LONGEST_LISTING = 27  # letters; a parameter whose values have more is shown by its name

_REST = "the rest of the line, as typed"
Text = Annotated[str, _REST]


class Scope(Enum):
    """What a command works on, and so which context it is given."""

    DOCUMENT = auto()  # a kind's `Context`; what it changes is one undo step
    TAB = auto()  # a `WorkspaceContext`, and only while a document is open
    WORKSPACE = auto()  # a `WorkspaceContext`


class Typed(NamedTuple):
    """What a command line holds so far, after the command's name."""

    word: str = ""  # as much as there is of the one being typed
    arguments: Sequence[str] = ()  # those before it
    flags: Sequence[str] = ()

    @classmethod
    def after(cls, words: Sequence[Word], word: str = "") -> Typed:
        arguments = [each.text for each in words if not each.is_flag]
        return cls(word, arguments, [each.text for each in words if each.is_flag])


class Suggestions(NamedTuple):
    """Marks a parameter's likely values, for completion and for a menu when it is left out.

    `find` gets the command's context and what has been typed. Each choice's `line` is the value.
    """

    find: Callable[[Any, Typed], Iterable[Choice]]
    title: str = ""  # of the menu; without one, the `:` line opens instead
    otherwise: str = ""  # the command to start when there is nothing to pick
    novel: str = ""  # if the menu takes a word that it lacks: what that would be; it gets `--new`


class Word(NamedTuple):
    text: str
    start: int
    is_quoted: bool

    @property
    def is_flag(self) -> bool:
        return not self.is_quoted and self.text.startswith("--")

    @property
    def starts_comment(self) -> bool:
        """Whether it could, where no argument is due."""
        return not self.is_quoted and self.text.startswith("#")


class MissingArgument(EditorError):
    def __init__(self, command: Command, parameter: Parameter) -> None:
        super().__init__(f"{parameter.label} is missing; usage: {command.usage}")
        self.command = command
        self.parameter = parameter


class Parameter(NamedTuple):
    name: str
    type: Any
    required: bool
    is_flag: bool
    takes_rest: bool
    suggestions: Suggestions | None

    @classmethod
    def of(cls, declared: inspect.Parameter) -> Parameter:
        hint, marks = declared.annotation, []
        if get_origin(hint) in (Union, UnionType):
            (hint,) = (part for part in get_args(hint) if part is not NoneType)
        if get_origin(hint) is Annotated:
            hint, *marks = get_args(hint)
        suggestions = next((mark for mark in marks if isinstance(mark, Suggestions)), None)
        if get_origin(hint) is Literal and not suggestions:
            choices = [Choice(value, line=value) for value in get_args(hint)]
            title = declared.name.replace("_", " ").capitalize()
            suggestions = Suggestions(lambda _context, _typed: choices, title)
        return cls(
            name=declared.name.strip("_"),
            type=hint,
            required=declared.default is declared.empty,
            is_flag=declared.kind is declared.KEYWORD_ONLY,
            takes_rest=_REST in marks,
            suggestions=suggestions,
        )

    @property
    def label(self) -> str:
        if self.is_flag:
            return f"--{self.name}"
        values = get_args(self.type)
        if values and len("".join(values)) <= _LONGEST_LISTING:
            return "|".join(values)
        return self.name.upper()

    @property
    def usage(self) -> str:
        return self.label if self.required else f"[{self.label}]"

    def parse(self, word: str) -> object:
        if values := get_args(self.type):
            if word.lower() in values:
                return word.lower()
            expected = "one of " + ", ".join(values)
        elif self.type is str:
            return word
        else:
            expected = "a whole number" if self.type is int else "a number"
            if re.fullmatch(r"[-+]?[0-9.]{1,15}", word):
                try:
                    return self.type(word)
                except ValueError:
                    pass
        raise EditorError(f"{self.name.upper()} must be {expected}, not '{shortened(word)}'")


class Command:
    def __init__(
        self,
        function: Callable[..., Reply],
        name: str,
        group: str,
        keys: Mapping[tuple[str, str], str],
        aliases: Mapping[str, str],
        repeats: bool,
        scope: Scope,
        summary: str = "",
    ) -> None:
        self.function = function
        self.name = name
        self.group = group  # its heading in help; a command with none isn't listed
        self.keys = keys  # (mode, key) to command line
        self.aliases = aliases  # another spelling, to the line that it means
        self.repeats = repeats  # whether `.` repeats it, when it changed the document
        self.scope = scope
        self._summary = summary  # in place of the docstring
        self.parse = lru_cache(maxsize=16)(self._parse)  # a key runs the same line again and again

    def variant(
        self, function: Callable[..., Reply], keys: Mapping[tuple[str, str], str], summary: str
    ) -> Command:
        """The same command, as one kind does it."""
        return Command(
            function, self.name, self.group, keys, self.aliases, self.repeats, self.scope, summary
        )

    @property
    def summary(self) -> str:
        if self._summary:
            return self._summary
        first_paragraph, _, _ = (self.function.__doc__ or "").partition("\n\n")
        return " ".join(first_paragraph.split())

    @cached_property
    def parameters(self) -> list[Parameter]:
        _context, *declared = inspect.signature(self.function).parameters.values()
        return [Parameter.of(parameter) for parameter in declared]

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(parameter.usage for parameter in self.parameters)])

    def _parse(self, text: str) -> tuple[Sequence[object], Mapping[str, bool]]:
        """The arguments in the text after the command's name."""
        flags = {parameter.label: parameter for parameter in self.parameters if parameter.is_flag}
        waiting = [parameter for parameter in self.parameters if not parameter.is_flag]
        values: list[object] = []
        chosen: dict[str, bool] = {}
        words = split_words(text)
        for word, following in zip_longest(words, words[1:]):
            if word.is_flag and word.text in flags:
                chosen[flags[word.text].name] = True
            elif waiting and waiting[0].takes_rest:
                rest, last_flags = _rest_and_flags(text[word.start :], flags)
                values.append(rest)
                chosen.update({flags[flag].name: True for flag in last_flags})
                waiting.clear()
                break
            elif word.starts_comment and word.text == "#" and following:
                break
            elif waiting and not word.is_flag:
                values.append(waiting.pop(0).parse(word.text))
            else:
                hint = suggestion(word.text, flags) or f"; usage: {self.usage}"
                raise EditorError(f"didn't expect '{shortened(word.text)}'{hint}")
        if waiting and waiting[0].required:
            raise MissingArgument(self, waiting[0])
        return values, chosen


def _rest_and_flags(text: str, flags: Container[str]) -> tuple[str, list[str]]:
    """Text that runs to the end of its line, and any of the flags that end the line."""
    first, *others = split_words(text)
    found = []
    while others and others[-1].is_flag and others[-1].text in flags:
        flag = others.pop()
        found.append(flag.text)
        text = text[: flag.start]
    is_one_word = not others or (first.is_quoted and others[0].starts_comment)
    return first.text if is_one_word else text.rstrip(), found


class Commands(list[Command]):
    """The commands of one module: `@commands.add(...)` is all that a new command needs."""

    def __init__(self, group: str, mode: str = "all", scope: Scope = Scope.DOCUMENT) -> None:
        self.group = group
        self.mode = mode
        self.scope = scope

    def add[F: Callable[..., Reply]](
        self,
        name: str,
        keys: str | Mapping[str, str] = "",
        *,
        aliases: Mapping[str, str] | None = None,
        listed: bool = True,
        repeats: bool = True,
        scope: Scope | None = None,
    ) -> Callable[[F], F]:
        """`keys` are separated by spaces, and may map to arguments.

        `mode:key` binds a key in another mode than this table's.
        """

        def register(function: F) -> F:
            bound = {}
            arguments_by_keys = {keys: ""} if isinstance(keys, str) else keys
            for spelled, arguments in arguments_by_keys.items():
                for key in spelled.split():
                    bound[self._mode_and_key(key)] = f"{name} {arguments}".rstrip()
            group = self.group if listed else ""
            self.append(
                Command(function, name, group, bound, aliases or {}, repeats, scope or self.scope)
            )
            return function

        return register

    def _mode_and_key(self, spelled: str) -> tuple[str, str]:
        mode, _, key = spelled.partition(":")
        return (mode, key) if mode and key else (self.mode, spelled)


def arrow_keys(letters: str = "", modifier: str = "") -> dict[str, str]:
    """Keys for the four directions: the arrows, and letters in the order of `hjkl`."""
    directions = ("left", "down", "up", "right")
    return {
        f"{modifier}{direction} {letter}": direction
        for direction, letter in zip_longest(directions, letters, fillvalue="")
    }


def split_words(text: str) -> Sequence[Word]:
    return [_word(match) for match in _WORD.finditer(text)]


def _word(match: re.Match[str]) -> Word:
    if match["bare"] is not None:
        return Word(match["bare"], match.start(), is_quoted=False)
    if match["single_quoted"] is not None:
        return Word(match["single_quoted"], match.start(), is_quoted=True)
    return Word(match["double_quoted"].replace('""', '"'), match.start(), is_quoted=True)


def quoted(word: object) -> str:
    """A value as one word of a command line, whatever it holds."""
    text = str(word)
    if re.fullmatch(r"""(?!--|["'#])\S+""", text):
        return text
    return '"' + text.replace('"', '""') + '"'

"""Which terminal this is, and what is known of it that no question can find out."""

import re
from functools import lru_cache
from typing import NamedTuple

from tui_editor.core.graphics.terminal.capabilities import Blocks

from .answers import Answers

type Version = tuple[int, ...]

_ALWAYS: Version = ()
_NEVER: Version = (10**10,)


class _Traits(NamedTuple):
    """A glyph that a font lacks is as wide as any other, so glyphs go by name and version."""

    sextants_from: Version = _NEVER
    octants_from: Version = _NEVER
    true_colour: bool = True
    places_images: bool | None = None  # well enough by kitty's protocol; None if it isn't known


_TRAITS = {
    "kitty": _Traits(_ALWAYS, (0, 40), places_images=True),
    "ghostty": _Traits(_ALWAYS, (1, 1, 1), places_images=True),
    "konsole": _Traits(_ALWAYS, places_images=True),
    "iterm2": _Traits(_ALWAYS),
    "wezterm": _Traits(_ALWAYS, places_images=False),
    "xterm.js": _Traits(_ALWAYS, places_images=False),  # as in VS Code
    "foot": _Traits(_ALWAYS, (1, 20)),
    "vte": _Traits(_ALWAYS, (7800,)),
    "windows terminal": _Traits(_ALWAYS),
    "alacritty": _Traits((2300,)),  # the version of its library, in 0.13.2
}
_OTHER_TRAITS = _Traits(true_colour=False)
# From which version each was seen to report the mouse's pixel rightly, and what it counts from.
# No question finds either out: kitty 0.26 has the mode too, but adds its window's padding.
_MOUSE_PIXELS: dict[str, tuple[Version, int]] = {"kitty": ((0, 41), 0), "xterm": ((379,), 1)}
# These stand between us and the terminal that draws, whose glyphs and images are unknown.
_GO_BETWEENS = ("tmux", "screen", "mosh", "zellij")


class Product(NamedTuple):
    name: str = ""  # in lower case; empty if it isn't known
    version: Version = ()

    @classmethod
    def signed(cls, signature: str) -> Product:
        """From such words as 'kitty(0.26.5)' and 'Konsole 22.12.3'."""
        name, *rest = re.split(r"[ (]", signature.lower(), maxsplit=1)
        return cls(name, tuple(map(int, re.findall("[0-9]{1,9}", "".join(rest)))))

    @classmethod
    @lru_cache(maxsize=4)  # the driver asks at every key
    def answering(cls, answers: Answers) -> Product:
        """Some give no name, but have device attributes of their own."""
        match answers.model, answers.features:
            case (83, version), _:
                return cls("screen", (version,))
            case _ if answers.signature:
                return cls.signed(answers.signature)
            case (84, _), _:
                return cls("tmux")
            case (1, 10), ("62",):
                return cls("mosh")
            case (0, 10), ("61", *_):
                return cls("windows terminal")
            case (61 | 65, version), _ if version >= 6000:
                return cls("vte", (version,))
            case (0, version), ("6",) if version >= 1000:
                return cls("alacritty", (version,))
        return cls()

    @property
    def is_go_between(self) -> bool:
        return self.name in _GO_BETWEENS

    @property
    def blocks(self) -> Blocks:
        if not self.name or self.is_go_between:
            return "halves"
        if self.version >= self._traits.octants_from:
            return "octants"
        return "sextants" if self.version >= self._traits.sextants_from else "quadrants"

    @property
    def has_true_colour(self) -> bool:
        return self._traits.true_colour

    @property
    def places_images(self) -> bool | None:
        return self._traits.places_images

    @property
    def first_mouse_pixel(self) -> int | None:
        """None unless its reports in pixels can be trusted."""
        since, first = _MOUSE_PIXELS.get(self.name, (_NEVER, 0))
        return first if self.version >= since else None

    @property
    def _traits(self) -> _Traits:
        return _TRAITS.get(self.name, _OTHER_TRAITS)

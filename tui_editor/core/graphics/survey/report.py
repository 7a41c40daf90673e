"""In words: what was found of the terminal, which picture is in use, and why."""

from .answers import UNKNOWN_SIZE, Answers, plain_name
from .choice import PROTOCOLS, PictureChoice
from .products import Product

_DEPTHS = {"truecolor": "true colour", "256": "256", "16": "16", "none": "none"}
_PICTURES = {
    "kitty": "real pixels, by kitty's protocol",
    "sixel": "real pixels, as sixel",
    "octants": "octants, 2×4 dots a cell",
    "sextants": "sextants, 2×3 dots a cell",
    "quadrants": "quadrants, 2×2 dots a cell",
    "halves": "half blocks, 1×2 dots a cell",
}


def findings(choice: PictureChoice) -> list[tuple[str, str]]:
    """Each has a label."""
    answers, capabilities = choice.answers, choice.capabilities
    in_use = picture_in_use(choice)
    is_chosen = in_use == _PICTURES.get(choice.mode)
    found = [
        ("terminal", _identity(answers, choice.product)),
        ("picture", in_use + (", as you chose" if is_chosen else "")),
        ("colours", f"{_DEPTHS[capabilities.depth]}, {choice.colour_source}"),
        ("cell", _cell(answers)),
    ]
    for protocol in PROTOCOLS:
        state = "in use" if protocol == capabilities.protocol else "available"
        obstacle = choice.obstacle(protocol)
        found.append((protocol, f"no: {obstacle}" if obstacle else state))
    return [*found, *(("hint", hint) for hint in _hints(choice))]


def picture_in_use(choice: PictureChoice) -> str:
    capabilities = choice.capabilities
    if capabilities.protocol:
        return _PICTURES[capabilities.protocol]
    if capabilities.draws_in_ascii:
        return "ASCII characters"
    if capabilities.depth == "none":
        return "shades"
    return _PICTURES[capabilities.blocks if capabilities.has_fine_blocks else "halves"]


def _identity(answers: Answers, product: Product) -> str:
    name = answers.signature or product.name
    if answers.pane:
        return f"{name or 'tmux'} in {plain_name(answers.pane.termtype) or 'an unknown terminal'}"
    return name or ("it gave no name" if answers.features else "it hasn't answered")


def _cell(answers: Answers) -> str:
    width, height = answers.cell_size
    return "unknown" if answers.cell_size == UNKNOWN_SIZE else f"{width}×{height} pixels"


def _hints(choice: PictureChoice) -> list[str]:
    capabilities = choice.capabilities
    hints: list[str] = []
    if capabilities.draws_in_ascii or capabilities.depth == "none" or capabilities.protocol:
        return hints
    if choice.product.name == "xterm" and not choice.answers.sixel:
        hints.append("xterm shows real pixels if it is started with -ti vt340")
    if choice.product.name == "xterm" and choice.answers.lacks_sixel_colours:
        hints.append("start xterm with -xrm 'XTerm*numColorRegisters: 256'")
    if choice.product.name == "xterm.js" and not choice.answers.sixel:
        hints.append("in VS Code, turn on terminal.integrated.enableImages")
    if capabilities.depth == "16":
        hints.append("finer glyphs need 256 colours; if the terminal has them, set 'colours'")
    elif choice.mode == "auto" and capabilities.blocks in ("halves", "quadrants"):
        hints.append("if your font has them, try the picture 'sextants' or 'octants'")
    return hints

"""What tmux says of our pane, and of the terminals that show it.

The tmux command is asked. A query that was passed through would be answered to whichever pane is
active by then, as stray text.
"""

import os
import re
import subprocess
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .answers import TmuxPane

SAMPLE_END = b" end-of-sample\n"
_PATIENCE = 1.0  # seconds, for one answer
_PASSTHROUGH_OFF = "first run: tmux set -g allow-passthrough on"

# No format tells of a popup or a menu. This menu is refused as incomplete, which ends its line,
# unless one of those is open, when it is ignored.
_SAMPLE = """\
display-menu incomplete ; display-message -p covered
list-clients -F "client #{client_tty} #{client_pid} #{window_id} #{W:#{window_id}.} \
#{client_flags} #{window_bigger} #{status} #{status-position} #{client_cell_width} \
#{client_cell_height} #{client_written} #{?SSH_CONNECTION,1,0} #{client_termfeatures} \
#{client_termname} #{client_termtype}"
display-message -p -t PANE "pane #{window_id} #{pane_left} #{pane_top} #{pane_width} \
#{pane_height} #{allow-passthrough} #{pane_in_mode}#{?pane_active,0,#{window_zoomed_flag}}\
#{P:#{pane_floating_flag}} \
#{P:#{?#{==:#{pane_width},#{window_width}},,#{history_size}}.} end-of-sample"
"""
_CLIENT = re.compile(
    r"^client (?P<tty>/\S+) (?P<process>\d+) (?P<window>\S+) (?P<windows>\S*) (?P<flags>\S*)"
    r" (?P<cropped>\d?) (?P<status>on|off|\d) (?P<position>\S+) (?P<width>\d+) (?P<height>\d+)"
    r" (?P<written>\d+) (?P<remote>\d) (?P<features>\S*) (?P<termname>\S*) (?P<termtype>.*)$",
    re.MULTILINE | re.ASCII,
)
_PANE = re.compile(
    r"^pane (?P<window>\S+) (?P<left>\d+) (?P<top>\d+) (?P<size>\d+ \d+) (?P<passthrough>\S*)"
    r" (?P<hidden>\d+) (?P<scrolled>[\d.]*)",
    re.MULTILINE | re.ASCII,
)


class TmuxClient(NamedTuple):
    """A terminal that is attached to tmux."""

    tty: str
    process: int
    window: str  # the one that it shows
    windows: tuple[str, ...]  # of its session
    written: int  # how many bytes tmux has had for it
    is_remote: bool
    is_cropped: bool  # whether the window is larger than it is
    lines_above: int  # of status
    termtype: str
    cell_size: Point | None
    true_colour: bool


class TmuxSample(NamedTuple):
    pane: TmuxPane
    size: str  # the pane's
    scrolled: str  # how far, of each pane that is narrower than the window
    clients: tuple[TmuxClient, ...]
    viewers: tuple[TmuxClient, ...]  # those that show our window


def our_pane() -> int | None:
    """Its number. Over ssh from a pane there is none, and no tmux to ask."""
    found = re.fullmatch(r"%([0-9]{1,9})", os.environ.get("TMUX_PANE", ""))
    return int(found[1]) if found and os.environ.get("TMUX") else None


def start_sampling(pane: int, count: int, interval: float) -> subprocess.Popen[bytes]:
    """One process prints all the samples, and tmux itself waits after each.

    A client in control mode would be told of changes, but it counts as attached, and so runs the
    user's hooks and keeps their sessions alive.
    """
    script = _SAMPLE.replace("PANE", f"%{pane}")
    if interval:
        script += f"run-shell -d {interval}\n"
    process = subprocess.Popen(
        ["tmux", "source-file", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that it isn't hung up on with the pane
    )
    assert process.stdin
    with process.stdin:
        process.stdin.write(script.encode() * count)
    return process


def ask_tmux() -> TmuxPane | None:
    """None outside tmux, or if it doesn't answer."""
    if (pane := our_pane()) is None:
        return None
    try:
        process = start_sampling(pane, count=1, interval=0)
        process.wait(_PATIENCE)
    except OSError, subprocess.TimeoutExpired:
        return None
    assert process.stdout
    with process.stdout:
        sample = sample_in(process.stdout.read())
    return sample.pane if sample else None


def sample_in(printed: bytes) -> TmuxSample | None:
    text = printed.decode(errors="replace")
    if not (ours := _PANE.search(text)):
        return None
    clients = tuple(_client(found) for found in _CLIENT.finditer(text) if _is_drawn_on(found))
    viewers = tuple(client for client in clients if client.window == ours["window"])
    passthrough = ours["passthrough"] in ("1", "on", "all")
    is_hidden = "1" in ours["hidden"] or "covered" in text.split("\n")
    if ours["passthrough"] == "all":  # then images go also to those who show another window
        is_hidden |= any(ours["window"] in each.windows for each in set(clients) - set(viewers))
    hindrance = _hindrance(viewers, is_hidden) if passthrough else _PASSTHROUGH_OFF
    corner = None if hindrance else (int(ours["left"]), int(ours["top"]) + viewers[0].lines_above)
    # Out of sight, the pane is drawn for those who may turn to it.
    audience = viewers or clients
    pane = TmuxPane(
        termtype=_shared({client.termtype for client in audience}) or "",
        cell_size=_shared({client.cell_size for client in audience}),
        true_colour=any(client.true_colour for client in audience),  # tmux reduces it for the rest
        passthrough=passthrough,
        corner=corner,
        hindrance=hindrance,
    )
    return TmuxSample(pane, ours["size"], ours["scrolled"], clients, viewers)


def _is_drawn_on(client: re.Match[str]) -> bool:
    return {"control-mode", "suspended"}.isdisjoint(client["flags"].split(","))


def _client(found: re.Match[str]) -> TmuxClient:
    status_lines = int({"on": "1", "off": "0"}.get(found["status"], found["status"]))
    cell_size = int(found["width"]), int(found["height"])
    has_rgb = "RGB" in found["features"].split(",")  # not listed if tmux had it from terminfo
    by_name = Capabilities.detect({"TERM": found["termname"]})
    return TmuxClient(
        tty=found["tty"],
        process=int(found["process"]),
        window=found["window"],
        windows=tuple(found["windows"].split(".")),
        written=int(found["written"]),
        is_remote=found["remote"] == "1",
        is_cropped=found["cropped"] == "1",
        lines_above=status_lines if found["position"] == "top" else 0,
        termtype=found["termtype"],
        cell_size=cell_size if all(cell_size) else None,
        true_colour=has_rgb or by_name.depth == "truecolor",
    )


def _hindrance(viewers: tuple[TmuxClient, ...], is_hidden: bool) -> str:
    """Every viewer gets the same bytes, so they must be right for all."""
    if is_hidden or not viewers:
        return "tmux isn't showing the whole pane"
    if any(viewer.is_cropped for viewer in viewers):
        return "tmux's window is larger than a terminal that shows it"
    if len({(each.termtype, each.cell_size, each.lines_above) for each in viewers}) > 1:
        return "tmux is showing the pane on terminals that differ"
    return ""


def _shared[T](values: set[T]) -> T | None:
    return values.pop() if len(values) == 1 else None

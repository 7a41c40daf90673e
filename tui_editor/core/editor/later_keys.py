"""The default keys that were free in 0.1.0. A user may have bound one, which is then no clash."""

_LATER_MODES = {"marking", "walk", "side-on", "top-down", "reach", "reach-alone"}
_LATER_KEYS = {
    "map": "I ctrl+f",
    "stage": "C E I M W f ctrl+f",
    "overview": "E v space + = - 0 ctrl+a ctrl+f",
    "object": "o",
}


def gives_way(mode: str, key: str) -> bool:
    return mode in _LATER_MODES or key in _LATER_KEYS.get(mode, "").split()

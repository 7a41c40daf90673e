import contextlib

import pytest

from tests.real_terminals.display import new_display
from tests.real_terminals.window import PROGRAMS, Window


@pytest.fixture
def window(tmp_path):
    """Opens one of PROGRAMS, on a display of its own, with a shell in `tmp_path`."""
    with contextlib.ExitStack() as stack:

        def open_window(name, size=(80, 24)):
            display = stack.enter_context(new_display())
            return stack.enter_context(Window(display, PROGRAMS[name], tmp_path, size))

        yield open_window


@pytest.fixture(params=["kitty", "xterm"])
def terminal(request, window):
    """Each one that shows real pixels, with room for the game at 300% and a panel."""
    return window(request.param, size=(90, 30))

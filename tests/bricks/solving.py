"""What the tests of the solver, its command and its live process share."""

from tests.helpers.documents import read_boards

(KLOTSKI,) = read_boards("aMMb\naMMb\ncdde\ncfge\nh..i", master="M", target="1,3")
(EASY,) = read_boards("Ma+\n...")

# Far too many positions for any budget here.
(ENDLESS,) = read_boards(
    """
    MMaabbcd
    MMeffgcd
    hheijgkk
    lmmijnno
    lpqqrsso
    tpuvrwxx
    tyuvzw..
    AyBBz...
    """,
    master="M",
    target="6,6",
)


def without_numba(folder):
    """A PYTHONPATH under which numba seems not to be installed."""
    (folder / "numba.py").write_text("raise ModuleNotFoundError(\"No module named 'numba'\")")
    return str(folder)

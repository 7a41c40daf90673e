from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.picture import Picture


def draw_rows(words, size, theme, cursor=None):
    grid = Grid.blank(size, theme.paper)
    for row, word in enumerate(words[: grid.height]):
        lead = "> " if row == cursor else "  "
        grid.write(0, row, [(lead + word, theme.ink)], theme.paper)
    return Picture.of_cells(grid)

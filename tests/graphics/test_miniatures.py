"""Miniatures: which are made at once, what stands in for the rest, and what is kept."""

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.miniatures import Miniature, Miniatures
from tui_editor.core.graphics.pixels.miniature_cache import MiniatureCache

AREA = Rect(0, 0, 1000, 1000)


class Costly:
    def __init__(self, colour="red"):
        self.colour, self.times_drawn = colour, 0

    def effort(self, size):
        return 1000

    def image(self, size):
        self.times_drawn += 1
        return Image.new("RGB", AREA.size, self.colour)


def shown(cache, source, scale=0.1, patience=0, **options):
    """The image that is ready at once, if any. The job then runs."""
    layer = Miniatures((Miniature(AREA, source, **options),), patience)
    ready, unmade = cache.ready(layer, Camera((0, 0), (500, 500), scale))
    cache.make_some(unmade, Progress())
    made = ready.miniatures[0].source
    return made and made.image((0, 0))


def test_what_is_slow_is_left_to_a_job_unless_it_is_urgent():
    cache, source = MiniatureCache(), Costly()
    assert shown(cache, source) is None
    assert shown(cache, source).size == (100, 100)
    assert shown(cache, Costly(), patience=1000).size == (100, 100)
    assert shown(cache, Costly(), is_urgent=True).size == (100, 100)


def test_the_last_image_of_a_subject_stands_in_for_its_next():
    cache, edited = MiniatureCache(), Costly("blue")
    shown(cache, Costly("red"), patience=1000, subject=7)
    assert shown(cache, edited, subject=7).getpixel((0, 0)) == (255, 0, 0)
    assert shown(cache, edited, subject=7).getpixel((0, 0)) == (0, 0, 255)


def test_smaller_sizes_come_from_the_master_and_larger_ones_from_the_source():
    cache, source = MiniatureCache(), Costly()
    for scale in (0.1, 0.05, 0.12):
        shown(cache, source, scale)
    assert source.times_drawn == 1
    shown(cache, source, 0.4)
    assert source.times_drawn == 2


def test_what_is_out_of_view_is_not_made():
    layer = Miniatures((Miniature(AREA.moved(5000, 0), Costly()),))
    assert MiniatureCache().ready(layer, Camera((0, 0), (500, 500))) == (Miniatures(()), [])


def test_those_used_longest_ago_are_dropped():
    cache, sources = MiniatureCache(kept_pixels=400_000), [Costly() for _ in range(10)]
    for source in [*sources, sources[-1], sources[0]]:
        shown(cache, source)
    assert (sources[0].times_drawn, sources[-1].times_drawn) == (2, 1)

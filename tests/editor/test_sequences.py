"""The caches that spare an edit of a long list from working on all of it."""

from random import Random

from tui_editor.core.base.sequences import Mapper, unshared


def test_a_mapper_gives_what_a_plain_map_would_and_works_only_on_what_is_new():
    chance, mapper, things, worked_on = Random(1), Mapper(), [], []

    def work_out(thing):
        worked_on.append(thing)
        return f"<{thing}>"

    for _ in range(500):
        earlier, start = things, chance.randint(0, len(things))
        added = chance.choices("abcdefgh", k=chance.randint(0, 3))
        things = [*earlier[:start], *added, *earlier[start + chance.randint(0, 3) :]]
        worked_on.clear()
        assert mapper.map(work_out, things) == [f"<{thing}>" for thing in things]
        assert len(worked_on) <= len(added)


def test_what_has_only_moved_is_shared():
    assert unshared("abcde", "adxbe") == ({"c"}, {"x"})

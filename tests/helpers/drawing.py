"""Knowing when a running editor has nothing more to draw."""

import asyncio

from textual.pilot import Pilot

# A change takes one round to reach its widget, and another to reach the screen.
_QUIET_ROUNDS = 3


async def all_drawn(app):
    """Wait until what the app has been told so far is acted on, drawn and sent."""
    repaints = []
    app.post_display_hook = lambda: repaints.append(None)
    quiet_rounds = 0
    while app.is_running and quiet_rounds < (_QUIET_ROUNDS if app.overlay else 1):
        repaints.clear()
        await Pilot(app).pause(0)
        quiet_rounds = 0 if repaints or _has_messages(app) else quiet_rounds + 1
    while app.is_running and (app.frames.is_redraw_due or not app.driver.presenter.has_sent_all):
        await asyncio.sleep(0.001)


def _has_messages(app):
    nodes = [app, *app.screen.walk_children(with_self=True)] if app.is_running else []
    return any(node.message_queue_size for node in nodes)

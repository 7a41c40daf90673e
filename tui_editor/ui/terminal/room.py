"""Filling the room that the pacer gives, which is in bytes."""

import time
from collections.abc import Iterable
from math import inf

TURN = 0.03  # seconds of drawing or encoding, after which keys are looked at


def taken(parts: Iterable[bytes], room: float, seconds: float = inf) -> bytes:
    """Until the room or the time is used up. No part is asked for that won't be sent."""
    if room <= 0:
        return b""
    data, deadline = bytearray(), time.monotonic() + seconds
    for part in parts:
        data += part
        if len(data) >= room or time.monotonic() > deadline:
            break
    return bytes(data)

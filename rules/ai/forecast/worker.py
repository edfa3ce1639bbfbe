"""A process that plays its share of a study. Its input and output are pickles, on pipes."""

import gc
import os
import pickle
import sys
import threading
from contextlib import suppress

from rules.ai.forecast import playout

# The tactics' cache is large and lasting, and Python would search it for cycles again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def _listen(called_off: set[int]) -> None:
    """Note each case that needs no more fights. End at once when the program's pipe closes."""
    with suppress(OSError):
        while case := sys.stdin.buffer.read(1):
            called_off.add(case[0])
    os._exit(0)


def _send(message: object) -> None:
    """Send the program one message, at once."""
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def main() -> None:
    """Play this worker's share of each case, and send each result."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    study, share = pickle.load(sys.stdin.buffer)
    called_off: set[int] = set()
    listener = threading.Thread(target=_listen, args=(called_off,), daemon=True)
    listener.start()
    try:
        for number in share:
            for case, fight in enumerate(study.cases):
                if case not in called_off:
                    _send((case, number, playout.play(fight, study.seed, number)))
        _send(None)
    except Exception as error:
        _send(repr(error))
    listener.join()


if __name__ == "__main__":
    main()

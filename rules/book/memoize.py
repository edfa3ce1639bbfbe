"""Memoizing a pure function whose arguments are immutable, but too large to hash."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from rules.book.names import packed

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

MOST_RESULTS = 4096


def memoize_by_identity(
    function: Callable[[*Arguments], Result],
    kept: dict[tuple[int, ...], tuple[Result, object]] | None = None,
) -> Callable[[*Arguments], Result]:
    """Reuse a result when the function is called again with the very same objects.

    The key is every argument, so a result cannot go stale: to read something new, the function
    has to be given it. A caller who must be able to drop the results gives the table `kept`.
    """
    results = {} if kept is None else kept

    @wraps(function)
    def memoized(*arguments: *Arguments) -> Result:
        key = tuple(map(id, arguments))
        known = results.get(key)
        if known is None:
            if len(results) >= MOST_RESULTS:
                results.clear()
            # The arguments are kept alive, so that no other object can take their ids.
            known = results[key] = (function(*arguments), arguments)
        return known[0]

    return memoized


_FIRST_OF_EACH: dict[bytes, tuple[Any, ...]] = {}


@memoize_by_identity
def interned(data: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return one object for all data that is equal, so that memoizing by identity finds it."""
    if len(_FIRST_OF_EACH) >= MOST_RESULTS:
        _FIRST_OF_EACH.clear()
    return _FIRST_OF_EACH.setdefault(packed(data), data)

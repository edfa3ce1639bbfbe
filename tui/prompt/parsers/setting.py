"""`set`: new details for one combatant or several."""

from rules.commands.casting import SetDetails, named_in
from tui.prompt.armed_details import armed_details
from tui.prompt.context import Context
from tui.prompt.words import Words


def set_details(context: Context, words: Words) -> SetDetails:
    """Read `set 2 dex 4 sword`, or `set 2 Cleaver (Str+2 L)`."""
    group = context.several(words)
    owner = context.fight[group[0]].sheet.group
    given, book = armed_details(context, words, context.armed, owner, "set")
    return SetDetails(group, tuple(given), named_in(given, book, context.book))

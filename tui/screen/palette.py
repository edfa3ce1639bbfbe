"""Tones as terminal styles. The 256 colors look the same under tmux and cost the fewest bytes."""

from functools import cache

from rich.style import Style

# tone: dark, light, sixteen colors, no color
_TONES = {
    "text": ("252", "235", "white", ""),
    "dim": ("245", "241", "bright_black", "dim"),
    "frame": ("88", "138", "red", "dim"),
    "title": ("bold 223", "bold 88", "bold bright_white", "bold"),
    "brand": ("160", "124", "bright_red", "bold"),
    "heading": ("bold 179", "bold 94", "bold yellow", "bold"),
    "ask": ("bold 230", "bold 232", "bold bright_white", "bold"),
    "accent": ("bold 203", "bold 124", "bold bright_red", "bold"),
    "key": ("bold 179", "bold 94", "bold yellow", "bold"),
    "number": ("223", "94", "bright_yellow", "bold"),
    "odds": ("146", "60", "cyan", ""),
    "note": ("italic 182", "italic 90", "bright_magenta", "italic"),
    "guard": ("110", "25", "bright_cyan", ""),
    "good": ("108", "22", "green", ""),
    "warn": ("215", "130", "yellow", "bold"),
    "error": ("210", "124", "bright_red", "bold"),
    "harm": ("174", "124", "bright_red", ""),
    "grave": ("bold 203", "bold 124", "bold bright_red", "bold"),
    "blood": ("168", "125", "magenta", ""),
    "bashing": ("bold 179", "bold 94", "bold yellow", "bold"),
    "lethal": ("bold 203", "bold 160", "bold bright_red", "bold"),
    "aggravated": ("bold 177", "bold 91", "bold bright_magenta", "bold"),
    "cursor": ("reverse 252", "reverse 235", "reverse white", "reverse"),
    "phase": ("bold 230", "bold 231", "bold bright_white", "bold reverse"),
}
# ground: the same four
_GROUNDS = {
    "": ("233", "255", "black", ""),
    "lit": ("52", "224", "black", ""),
    "bar": ("235", "253", "black", ""),
    "phase": ("124", "124", "red", ""),
}
THEMES = ("dark", "light", "sixteen", "mono")


def _spelt(words: str) -> str:
    return " ".join(f"color({word})" if word.isdigit() else word for word in words.split())


@cache
def style_of(theme: str, tone: str) -> Style:
    """A tone may name its ground after a slash: `text/lit`."""
    tone, _, ground = tone.partition("/")
    column = THEMES.index(theme)
    fore = _spelt(_TONES.get(tone, _TONES["text"])[column])
    back = _spelt(_GROUNDS["phase" if tone == "phase" else ground][column])
    return Style.parse(f"{fore} on {back}" if back else fore or "none")

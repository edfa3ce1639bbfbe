"""The game: dice, odds, health, pools and the phases of a turn."""

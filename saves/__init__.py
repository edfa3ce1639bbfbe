"""Files: the save, casts, character sheets, the roster, settings and the players' table file."""

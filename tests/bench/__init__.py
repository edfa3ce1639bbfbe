"""`make bench`: Nightfray beside a bare Textual app, in a real pseudo-terminal."""

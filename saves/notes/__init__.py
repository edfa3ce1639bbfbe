"""Character sheets out of a storyteller's own notes."""

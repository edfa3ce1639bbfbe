"""The prompt language: from a typed line to a command."""

"""Recursive descent from words to `syntax.py`, one file to a part of speech."""

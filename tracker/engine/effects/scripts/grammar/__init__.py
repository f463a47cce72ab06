"""The rules that read scripts, one file to a part of speech."""

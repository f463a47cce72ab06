"""The rules that clash adds to the shared grammar."""

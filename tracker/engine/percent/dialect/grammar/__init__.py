"""The words and rules that percent adds to the shared grammar."""

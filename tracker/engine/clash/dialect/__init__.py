"""Clash's dialect of the effect language. `language` reads sentences, and `effects` runs them."""

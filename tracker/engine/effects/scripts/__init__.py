"""The part of the language with which an encounter runs itself. Every dialect has it."""

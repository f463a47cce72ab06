"""Finds the HP at which a party wins an encounter as often as the GM wants."""

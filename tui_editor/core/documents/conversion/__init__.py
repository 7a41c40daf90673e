"""Imports and exports, by the converters that each kind lists."""

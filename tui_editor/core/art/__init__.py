"""Frames and their timing, from GIF, PNG, APNG, sheets and text art."""

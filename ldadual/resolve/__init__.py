"""Deciding which mentions are one person."""

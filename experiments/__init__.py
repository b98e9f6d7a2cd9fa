"""Experiments on the shared bibliographies. They are no part of the installed package."""

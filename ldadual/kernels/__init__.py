"""Compiled kernels, built from ext/. They trust their arguments: check every index first."""

"""`python -m ldadual`."""

from ldadual.cli import main

main()

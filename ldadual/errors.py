"""Failures that a user can mend. The command line prints each as one line."""


class UserError(Exception):
    """A failure whose message names the file, the place and what to do."""

    exit_code = 1


class TooMuchChanged(UserError):
    """A run would change more of the previous result than `--max-change` allows."""

    exit_code = 3


class Busy(UserError):
    """Another run holds the result folder."""

    exit_code = 4

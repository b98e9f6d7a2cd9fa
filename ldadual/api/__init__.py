"""The `Result` that a Python program gets, from a folder or from records in memory."""

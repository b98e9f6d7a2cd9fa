"""Person ids and labels that last from one run to the next, and what changed."""

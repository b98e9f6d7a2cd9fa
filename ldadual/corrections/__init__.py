"""A curator's corrections and the source's own ids, as constraints on the resolver."""

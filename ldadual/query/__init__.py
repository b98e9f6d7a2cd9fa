"""Reading a finished result: search, a person's details, rankings and networks."""

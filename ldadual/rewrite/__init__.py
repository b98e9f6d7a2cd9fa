"""Write a user's own exports again, with the persons' labels in place of the authors' names.

`documents` opens a file, and `tagged`, `bibtex` and `tables` cut it into passages, one a record.
`finder` looks each record up in the result, `names` writes its labels as each field wants them,
and `documents` applies those edits to the original. `exports` puts the steps together.
"""

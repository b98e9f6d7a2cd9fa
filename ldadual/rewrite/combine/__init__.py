"""`combine`: write the exports of several vendors as one file, with one record for each work.

`works` takes each field from the best copy, `addresses` and `citations` bring those two fields into
one style, and `formats` writes a work. `command` puts the steps together.
"""

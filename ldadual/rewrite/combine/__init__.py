"""`combine`: one file with one record a work, from the exports of several vendors.

`works` takes each field from the copy that has it best, `addresses` and `citations` bring those two
fields into one style, and `formats` writes a work. `command` puts the steps together.
"""

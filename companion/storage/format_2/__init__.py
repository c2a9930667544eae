"""The JSON that is stored today, as types of its own, so that no edit to the games can change it.

A field that is left out means its default, so a default never changes and a new field needs one.
Values are copied to and from the games' types by attribute. When one of theirs is renamed, rename it
here too and keep what is stored: `new_name: int = field(default=0, name="old_name")`.
`tests/formats/shapes.txt` pins every stored name and default.
"""

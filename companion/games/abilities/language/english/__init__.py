"""Reads ordinary card English.

`tokens` cuts a cell into sentences. `chart` finds every way in which the grammar's rules fit one, each a
draft: a tree with blanks for “it”, “they” and “that much”. `sentences` joins drafts into abilities, `timing`
gives each its trigger, and `references` fills the blanks. `reader` decides what runs.
"""

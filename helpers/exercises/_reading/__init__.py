"""Read a table's cells as numbers, dates or words, in the same way for old rows and new.

A saved model carries a copy of this package, so that it loads without the course. It must import
nothing else from `helpers`.
"""

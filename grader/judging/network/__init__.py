"""Reading the names of an output layer and a loss. Every word must be understood.

`vocabulary` lists the words, `arguments` reads what stands in a call's brackets, `terms` turns the
text into terms, and `pairing` works out what those say together.
"""

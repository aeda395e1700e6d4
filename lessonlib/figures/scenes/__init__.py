"""One module for each widget, named like it."""

"""The authored source of the notebooks: a package, so that it is installed with the code."""

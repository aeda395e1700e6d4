"""The instructor's side: an ordinary nbgrader course, with our way of running submissions."""

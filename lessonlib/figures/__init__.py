"""The lesson's figures, in matplotlib alone. `lessonlib.widgets` brings them to life."""

"""The kinds of answer that an exercise can ask for."""

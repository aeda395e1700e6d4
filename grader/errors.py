class UserError(Exception):
    """Something that the user can put right: shown as one message, without a traceback."""

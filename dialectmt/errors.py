"""The error that users see."""


class UserError(Exception):
    """A mistake that the user can mend. The message names the place, the cause and the remedy."""

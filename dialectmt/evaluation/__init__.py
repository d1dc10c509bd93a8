"""Translation metrics and their uncertainty."""

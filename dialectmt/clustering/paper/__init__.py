"""The method of Sato and Heffernan (2020)."""

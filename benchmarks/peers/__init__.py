"""Races dialectmt against OpenNMT-py and CTranslate2. `make bench` runs it."""

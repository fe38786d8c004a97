"""Searchers of the Unknown Refired, by Simon J. Bull."""

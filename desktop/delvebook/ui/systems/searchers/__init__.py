"""The screens of Searchers of the Unknown Refired."""

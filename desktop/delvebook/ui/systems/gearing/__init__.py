"""The screens of Gearing's OD&D Reference Document."""

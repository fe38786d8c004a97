"""Small parts that a rule set may build on. None of them holds a rule or a number."""

"""The pages that show a board: the rules, the board to play on, and a stored game."""

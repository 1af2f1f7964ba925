class Player:
    """A name, health points and a square."""

    def __init__(self, name, game_hp=100, position=0):
        """Keep the three values, under the same names."""

    def change_hp(self, amount):
        """Add to the health points."""

    def change_position(self, squares):
        """Add to the position."""

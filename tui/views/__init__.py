"""What a person is shown, as lines of toned text. Pure functions of the fight."""

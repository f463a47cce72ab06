"""What a clash file holds: cards, dice, Key Pages and the tables that gather them."""

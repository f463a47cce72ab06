"""What a party takes from fight to fight, and how its sheet keeps one record of it."""

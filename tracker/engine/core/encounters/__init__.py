"""How an encounter runs itself: arrivals, waves, phases, patterns and whom enemies aim at."""

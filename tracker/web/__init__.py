"""The players' pages: a seat on each phone, and the table screen. They are all drawn from views alone."""

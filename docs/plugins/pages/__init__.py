"""What every kind of block shares: the parser, the base class and the cache."""

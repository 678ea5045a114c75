"""A sentence whose tokens the reader taps, to see which units of a layer are on."""

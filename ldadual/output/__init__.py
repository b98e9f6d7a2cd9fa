"""Writing tables and graphs in the formats that other programs read."""

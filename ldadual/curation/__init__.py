"""What lasts from one run to the next: person ids, corrections and known ids, and the changes."""

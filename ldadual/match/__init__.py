"""Finding the persons of a result for a staff list, or for records that it does not hold."""

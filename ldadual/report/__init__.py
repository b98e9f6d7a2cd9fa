"""What a curator reads: persons, explanations, topics, the review queue and the HTML report."""

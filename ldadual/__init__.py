"""Find out who is who in a bibliography."""

"""Why mentions are together or apart, and which decisions are most in doubt."""

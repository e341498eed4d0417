"""Results to words and pictures, in a markup that each front end shows in its own way."""

"""Logic that exists in both Python and JavaScript, held equal."""

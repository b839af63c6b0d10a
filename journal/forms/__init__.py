"""The forms of the journal's pages, and the mixins that they share."""

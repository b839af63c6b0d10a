"""The pages that ask the history a question: its plays, its stats, and challenges and seasons."""

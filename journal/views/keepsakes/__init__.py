"""The pages of photos, pictures, recaps and the book."""

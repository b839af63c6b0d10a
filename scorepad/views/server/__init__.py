"""The pages for whoever runs the server."""

"""A few whole tasks in WebKitGTK."""

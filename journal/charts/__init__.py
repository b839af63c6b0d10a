"""The geometry of charts. Templates draw them as SVG, in units of a 320-wide picture."""

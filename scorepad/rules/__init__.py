"""The rules of scoring: plain values in, plain values out, and no Django."""

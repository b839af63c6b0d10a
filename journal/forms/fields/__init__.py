"""The fields that several forms share."""

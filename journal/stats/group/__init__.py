"""The figures of a whole journal, and of its years and seasons."""

import html
import re


def words(response):
    """What a reader sees: a trophy is 🏆, and closed menus and dialogs say nothing."""
    markup = re.sub(r"(?s)<(template|select|dialog|style)\b.*?</\1>", " ", response.text)
    markup = re.sub(r'<p class="too-old">.*?</p>', " ", markup)
    markup = re.sub(r'<span class="trophy" role="img"[^>]*>', " 🏆 ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())

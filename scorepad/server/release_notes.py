"""What is new in this release, as the changelog has it."""

from django.conf import settings
from django.utils.safestring import SafeString


def release_notes() -> SafeString:
    """The changelog's first release, as HTML. Its links lead into the manual, so they are text."""
    from markdown_it import MarkdownIt  # It is slow to load.

    release = settings.CHANGELOG_FILE.read_text("utf-8").split("\n## ")[1]
    markdown = MarkdownIt("commonmark", {"html": False})
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *details: "")
    # Whoever reads this has upgraded already, so the steps to take come last.
    _title, *sections = release.split("\n### ")
    sections.sort(key=lambda section: section.startswith("Steps to take"))
    return SafeString(markdown.render("".join(f"\n## {section}" for section in sections)))

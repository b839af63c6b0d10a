"""What is new in this release, as the changelog has it."""

from django.conf import settings
from django.utils.safestring import SafeString


def release_notes() -> SafeString:
    """The changelog's first release, as HTML. Its links lead into the manual, so they are text."""
    from markdown_it import MarkdownIt  # It is slow to load.

    release = settings.CHANGELOG_FILE.read_text("utf-8").split("\n## ")[1].partition("\n")[2]
    markdown = MarkdownIt("commonmark", {"html": False})
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *details: "")
    # Its headings are the first under the page's own.
    return SafeString(markdown.render(release.replace("\n### ", "\n## ")))

"""Finds what is wrong with the look of a page that is open."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Spacing stands in for a wide font, so that the tests need none to be installed.
WIDE_FONT = "* { letter-spacing: 0.12em }"

# A part that scrolls sideways, or cuts its text short, may hold what is wider than the screen.
_WHAT_STICKS_OUT = """(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
    const isHeld = ({ parentElement: parent }) =>
        parent && (getComputedStyle(parent).overflowX !== "visible" || isHeld(parent));
    const isSqueezed = (part, { width, height }) => {
        const em = parseFloat(getComputedStyle(part).fontSize);
        const isWords = !part.children.length && part.innerText?.length > 5;
        return isWords && width < 2.5 * em && height > 4 * em;
    };
    const outside = [...document.querySelectorAll("body *")].filter((part) => {
        const box = part.getBoundingClientRect();
        return (box.right > innerWidth + 1 && !isHeld(part)) || isSqueezed(part, box);
    });
    const isTooWide = document.documentElement.scrollWidth > innerWidth;
    return outside[0]?.outerHTML.slice(0, 120) ?? (isTooWide ? "the page" : "");
}"""
_BROKEN_WORDS = """(parts) => parts.flatMap((part) => {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest(".unseen")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
})"""
# To preload, axe copies style sheets inline, which the security policy forbids.
_RUN_AXE = """async (runOnly) => {
    const options = { preload: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
    return { violations: (await axe.run(options)).violations };
}"""
# The dark scheme changes nothing but colours, and these are axe's only rules that read them.
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def what_sticks_out(page, css=""):
    """Returns the first part that is too wide or is squeezed once `css` is added, or ""."""
    return " ".join(page.evaluate(_WHAT_STICKS_OUT, css).split())


def axe_faults(page):
    """Returns axe's report for each colour scheme in which it finds a fault."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = {}
    for scheme, rules in (("dark", _COLOUR_RULES), ("light", None)):
        page.emulate_media(color_scheme=scheme)
        results = AxeResults(page.evaluate(_RUN_AXE, rules))
        if results.violations_count:
            faults[scheme] = results.generate_report()
    return faults


def broken_words(page, selector):
    """Returns the words, within what `selector` matches, that run from one line onto the next."""
    return page.locator(selector).evaluate_all(_BROKEN_WORDS)

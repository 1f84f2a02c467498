"""What every screen has to pass: axe-core in both themes, room for a thumb, no sideways scroll."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TOO_WIDE = """[...document.querySelectorAll("html, .column, .log, dialog, :popover-open")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `It scrolls sideways: ${box.localName}.${box.className}`)"""
# A link in a sentence is as large as its words. A checkbox is as large as its label.
TOO_SMALL = """[...document.querySelectorAll("button, a, summary, input, textarea")]
    .filter((each) => each.checkVisibility() && !each.matches("p a, .prose a"))
    .map((each) => [each, (each.closest("label") ?? each).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
    .map(([each, box]) => `${Math.round(box.width)} by ${Math.round(box.height)} px: `
        + each.outerHTML.slice(0, 120))"""
# What a screen is made of, leaving out what an open dialog covers.
PARTS = """() => {
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const name = (each) => `${each.localName}.${each.getAttribute("class")}`;
    return [...front.querySelectorAll("*")]
        .filter((each) => each.checkVisibility())
        .map((each) => `${name(each.parentElement)} > ${name(each)}`);
}"""
VIOLATIONS = """async (options) => {
    await new Promise(requestAnimationFrame);
    const settings = { ...options, resultTypes: ["violations"], iframes: false };
    const { violations } = await axe.run(settings);
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""

# axe-core is slow, so it skips a screen on which nothing is new since this process began.
_audited = set()


def faults_on(page, phone):
    faults = page.evaluate(TOO_WIDE) + (page.evaluate(TOO_SMALL) if phone else [])
    parts = {(phone, part) for part in page.evaluate(PARTS)}
    if parts <= _audited:
        return faults
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    own = "dark" if page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") else "light"
    other = "light" if own == "dark" else "dark"
    # With no motion, no colour is measured halfway through a fade.
    for theme, options in [(other, {"runOnly": ["color-contrast"]}), (own, {})]:
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        faults += [f"{theme}: {each}" for each in page.evaluate(VIOLATIONS, options)]
    page.emulate_media(reduced_motion="no-preference")
    _audited.update(parts)
    return faults

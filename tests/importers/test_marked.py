from random import Random

import pytest

from delvebook.core.marked_text import Block, Span, markdown, plain, stored
from delvebook.importers.marked import from_html, from_markdown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Two** ghouls, _asleep_", "**Two** ghouls, *asleep*"),
        ("**x** 2*3*4 and <b> or <secret>", r"**x** 2\*3\*4 and \<b\> or \<secret\>"),
        ("Two [[Bestiary/Ghoul|ghouls]] by [[#1. Stair]] ![[a.png|300]]", "Two ghouls by 1. Stair"),
        ("See [the map](http://example.org/a_b), ==here==", "See the map, here"),
        ("## Altar {#altar}\n{: .wide }\n{{font-size:9px Cold}}\n\\page", "### Altar\n\nCold"),
        ("* one\n  * two\n\n3) three", "- one\n    - two\n3) three"),
        ("a | b\n--|--\n1 | [[x|y]]<br>z", "| a | b |\n| --- | --- |\n| 1 | y z |"),
        ("**Ghoul** HD 2*, AC 6, HD 3*, hp 9", r"**Ghoul** HD 2\*, AC 6, HD 3\*, hp 9"),
    ],
)
def test_markdown_keeps_its_marks_and_loses_its_codes(text, expected):
    assert markdown(from_markdown(text, as_written=True)) == expected


def test_text_with_no_look_of_markdown_is_left_as_typed():
    assert from_markdown("2*3*4, a_b_c, <b> & C:\\maps\\_old") == "2*3*4, a_b_c, <b> & C:\\maps\\_old"


def test_html_from_a_page_or_a_word_processor():
    html = """<html><head><title>T</title><style>.c1{font-weight:700}</style><body>
    <b style="font-weight:normal"><h2 id=a>Altar</h2><p>A <span class="c1">cold</span>
    <i>draught</i> &amp; dust<p>Next<br>line<ol start=3><li><p>Pull<ul><li>hard</ul><li>Run</ol>
    <table><tr><th>d4<th>Find<tr><td>1<td><b>Robe</b></table></b><script>alert(1)</script>"""
    assert markdown(from_html(html)).split("\n") == [
        *("### Altar", "", "A **cold** *draught* & dust  ", "Next  ", "line", ""),
        *("3. Pull", "    - hard", "4. Run", "", "| d4 | Find |", "| --- | --- |", "| 1 | **Robe** |"),
    ]


@pytest.mark.parametrize("seed", range(60))
def test_marked_text_comes_back_from_its_markdown(seed):
    dice = Random(seed)
    bits = [
        "orc",
        "2*3",
        "<b>",
        "a_b",
        "[x]",
        "|",
        "王",
        "(so)",
        "==",
        "%%",
        "{{a}}",
        "1.",
        "#",
        "a:: b",
        "{a:b}",
    ]

    def cell(styles=((False, False), (True, False), (False, True), (True, True))):
        spans = [
            Span(" ".join(dice.choices(bits, k=2)), *style)
            for style in dice.sample(styles, min(2, len(styles)))
        ]
        return (spans[0], Span(dice.choice(["", " ", ", "])), *spans[1:])

    unstyled = [(False, False)]
    parts = [
        [Block("paragraph", (cell(),)), Block("paragraph", (cell(),))],
        [Block("heading", (cell(unstyled)[:1],))],
        [Block("bullet", (cell(),)), Block("numbered", (cell(),), 1, "1."), Block("bullet", (cell(),))],
        [Block("header-row", (cell(unstyled)[:1], cell(unstyled)[:1])), Block("row", (cell(), cell()))],
    ]
    text = stored([block for part in dice.sample(parts, 4) for block in part])
    again = from_markdown(markdown(text), as_written=True)
    assert plain(again) == plain(text)
    assert again == text

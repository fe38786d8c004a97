from random import Random

import pytest

from delvebook.core.marked_text import Block, Span, blocks, has_marks, markdown, plain, stored

SAMPLE = stored(
    [
        Block("heading", ((Span("Altar"),),)),
        Block(
            "paragraph",
            ((Span("A "), Span("cold ", bold=True), Span("draught from "), Span("Room 4", room="r")),),
        ),
        Block(
            "bullet",
            (
                (
                    Span("Lever", italic=True),
                    Span(": up"),
                ),
            ),
        ),
        Block("numbered", ((Span("Pull"),),), 1, "1."),
        Block("header-row", ((Span("d4"),), (Span("Find"),))),
        Block("row", ((Span("1"),), (Span("a|b"),))),
    ]
)


@pytest.mark.parametrize("text", ["", "2*3*4", "<b>D&D</b>", "## Hall\n\n- one\n|---|", "  Zośka 王"])
def test_plain_text_is_marked_text_as_it_stands(text):
    assert (stored(blocks(text)), plain(text), has_marks(text)) == (text, text, False)
    assert {block.kind for block in blocks(text)} <= {"paragraph"}


def test_its_words_alone():
    assert plain(SAMPLE) == "Altar\nA cold draught from Room 4\n- Lever: up\n  1. Pull\nd4 | Find\n1 | a|b"


def test_as_markdown():
    assert markdown(SAMPLE).split("\n") == [
        *("### Altar", "", "A **cold** draught from Room 4", "", "- *Lever*: up", "    1. Pull", ""),
        *("| d4 | Find |", "| --- | --- |", "| 1 | a\\|b |"),
    ]
    assert markdown("2*3*4\n1. <b>\n- x") == "2\\*3\\*4  \n1\\. \\<b\\>  \n\\- x"
    assert markdown(stored([Block("paragraph", ((Span("un"), Span("safe", bold=True)),))])) == "un<b>safe</b>"


@pytest.mark.parametrize("seed", range(20))
def test_blocks_are_stored_whole_and_a_cut_leaves_no_mark(seed):
    dice = Random(seed)

    def cell():
        styles = dice.sample(
            [(False, False, ""), (True, False, ""), (False, True, "id"), (True, True, "")], 3
        )
        return tuple(Span(dice.choice(["*", "a b", " 王"]), *style) for style in styles[: dice.randint(0, 3)])

    content = [
        Block("numbered", (cell(),), dice.randint(0, 3), "12."),
        Block("row", (cell(), cell())),
        Block("paragraph", (cell(),)),
    ]
    text = stored(content)
    assert blocks(text) == content
    assert not has_marks(plain(text[: dice.randrange(len(text))]))

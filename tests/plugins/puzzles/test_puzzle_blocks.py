import pytest

from docs.plugins import PageError
from docs.plugins.execute import new_scope
from docs.plugins.pages.blocks import Markup, fill
from docs.plugins.pages.parse import find
from docs.plugins.puzzles.blocks import Levels, PuzzleBlock, in_words
from tests.levels import level

RAMP = "[(-2, 0), (0, 0), (2, 2)]"
RIGHT = f'Ramps({RAMP}, solution=[(0, "right", 1)])'


@pytest.fixture(autouse=True)
def new_build(monkeypatch):
    monkeypatch.setattr(PuzzleBlock, "pages", {})


def built(code):
    notes = "# goal: Go.\n# hint: Look.\n# success: Done.\n"
    [block] = find(f"```python puzzle try\n{notes}{code}\n```", "puzzle")
    block.result = block.run(new_scope())
    return block


@pytest.mark.parametrize(
    "code, message",
    [
        (f'Ramps({RAMP}, solution=[(0, "right", 2)])', "the solution's error is 2"),
        (f'Ramps({RAMP}, solution=[(0, "right", 1)], start=[(0, "right", 1)])', "already solves"),
        (f'Ramps({RAMP}, solution=[(0, "right", 1)], slope_step=0.3)', "snaps to steps of 0.3"),
        (f'Ramps({RAMP}, solution=[(2, "right", 1)])', "outside the puzzle's limits"),
        (f"Ramps({RAMP}, solution=[(0, 1, 1)])", '"right" or "left"'),
        ('Ramps([(2, 2), (0, 0)], solution=[(1, "right", 1)])', "from left to right"),
        ("Fence([(0, 0), (3, 0)], [0, 1], solution=[(1, 0, 0)])", "outside the box"),
        ("Fence([(0, 0), (2, 0)], [0, 2], solution=[(1, 0, 0)])", "each 0 or 1"),
        ("Cut(diamond(), [(0, 0)], [0], solution=(0, 0, 0))", "two outputs"),
        ("Stencil(np.full((1, 64), 0.3), [1], solution={}, threshold=0)", "sixteenths"),
        ("Nudge(random_network([64, 3, 2], activation='tanh'), [0] * 64, size=1)", "a ReLU"),
        ("diamond()", "must end in Ramps"),
    ],
)
def test_the_build_refuses_a_puzzle_that_cannot_be_played(code, message):
    with pytest.raises(ValueError, match=message):
        built(code)


@pytest.mark.parametrize("same_page", [True, False])
def test_a_name_is_used_once_on_the_site(same_page):
    first = Markup("a.md", str)
    built(RIGHT).render(first)
    with pytest.raises(PageError, match="a.md already has a puzzle called try"):
        built(RIGHT).render(first if same_page else Markup("b.md", str))


def test_paper_gets_the_target_and_the_solution_in_words():
    page = Markup("a.md", str)
    html = fill(built(RIGHT).render(page), page.slots)
    assert "a dashed line through (−2, 0), (0, 0), (2, 2)" in html
    assert "Put a kink at 0, with an arm that rises to the right by 1 for each 1 across." in html
    assert in_words(level("stencil")) == (
        "Give + to row 5, column 5. Count from 1, from the top left. Set the threshold to 0.25."
    )


def test_links_to_levels_need_no_script():
    block = Levels('["level-v", "level-triangle", "level-bow-tie"]')
    block.result = block.run(new_scope())
    page = Markup("index.md", str)
    html = fill(block.render(page), page.slots)
    assert html.count("<svg") == 3 and 'href="puzzles/#puzzle-level-v"' in html
    assert list(page.assets) == ["puzzles/game.css"]

from docs.plugins.sheets import sheets

LESSON = (
    f'<p>Lesson</p>{sheets.HEADING}<p><strong>1. A.</strong> See <a href="#figure-a">it</a>.</p>'
    '<div id="exercise-a" class="exercise highlight"><pre>start</pre></div>'
    '<details class="tip"><summary>Hint</summary><p>Nudge</p></details>'
    '<details class="success"><summary>Solution</summary><p>Secret</p></details>'
    "<h2>Further reading</h2>"
)


def test_a_sheet_has_the_exercises_alone_and_points_back_to_the_lesson():
    problems, answers = (sheets.exercises(LESSON, side, "../a/") for side in sheets.TITLES)
    assert problems == (
        '<div class="sheet-problems"><p><strong>1. A.</strong> See <a href="../a/#figure-a">it</a>.'
        '</p><div class="highlight"><pre>start</pre></div></div>'
    )
    assert "Nudge" in answers and "Secret" in answers and "Further" not in answers


def test_each_lesson_with_exercises_gets_sheets_and_so_does_the_course():
    lessons = {
        "lessons/10-b.md": "# B\n\n## Exercises\n",
        "lessons/02-a.md": "# A\n\n## Exercises\n",
        "lessons/03-none.md": "# None\n",
    }
    made = {sheet.uri.removeprefix("lessons/"): sheet for sheet in sheets.sheets(lessons)}
    assert set(made) == {f"{a}{b}.md" for a in ("02-a-", "10-b-", "") for b in sheets.TITLES}
    assert made["answers.md"].lessons == ["lessons/02-a.md", "lessons/10-b.md"]
    assert "# Problem sheet for lesson 2\n" in made["02-a-problems.md"].markdown
    assert list(sheets.sheets({})) == []

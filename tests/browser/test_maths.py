def test_no_gap_follows_a_root(visit):
    page = visit("lessons/03-circle/")
    page.evaluate("document.fonts.ready")
    gaps = page.locator("span.maths msqrt").evaluate_all(
        """roots => roots.map(root => root.getBoundingClientRect().right
            - root.lastElementChild.getBoundingClientRect().right)"""
    )
    assert gaps and max(gaps) < 1.5

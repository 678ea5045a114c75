def test_no_gap_follows_a_root(visit):
    page = visit("lessons/03-circle/")
    page.evaluate("document.fonts.ready")
    gaps = page.locator("span.maths msqrt").evaluate_all(
        """roots => roots.map(root => root.getBoundingClientRect().right
            - root.lastElementChild.getBoundingClientRect().right)"""
    )
    assert gaps and max(gaps) < 1.5


def test_the_font_comes_once_and_early_and_only_to_pages_with_maths(visit):
    starters = """() => document.fonts.ready.then(() => performance.getEntriesByType("resource")
        .filter(each => each.name.endsWith("maths.woff2")).map(each => each.initiatorType))"""
    assert visit("lessons/03-circle/").evaluate(starters) == ["link"]
    assert visit("about/architecture/").evaluate(starters) == []

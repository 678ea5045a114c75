"""Lesson 14's sentence, whose tokens light a layer's units."""

import re

from playwright.sync_api import expect

from docs.lessons.language_model import T5, units_on


def lit(path):
    dots = re.findall(r"M(\d+) (\d+)", path.get_attribute("d"))
    return {64 * int(row) + int(column) for column, row in dots}


def test_each_token_lights_its_own_units_and_is_compared_with_the_last(visit):
    page = visit("lessons/14-language-model/", 360, is_mobile=True, has_touch=True)
    figure, last = page.locator("#figure-units"), "bird"
    assert lit(figure.locator("[data-on]")) == units_on(last)
    for token in T5["tokens"]:
        figure.get_by_role("button", name=token, exact=True).tap()
        on, shared = units_on(token), units_on(token) & units_on(last)
        expect(figure.locator("output")).to_contain_text(f"“{token}” turns on {len(on)} of")
        expect(figure.locator("output")).to_contain_text(f"shares {len(shared)} with “{last}”")
        expect(figure.get_by_role("button", pressed=True)).to_have_text(token)
        assert lit(figure.locator("[data-on]")) == on
        assert lit(figure.locator("[data-before]").first) == units_on(last)
        last = token

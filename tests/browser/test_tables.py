"""The table reader in the browser's Python, which decodes the file's bytes itself."""

from playwright.sync_api import expect

from tests.playing import part, shows, upload


def test_excels_plain_csv_keeps_its_accents_and_the_decoder_comes_late(visit):
    page = visit("playground/")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    expect(part(page, "app")).to_be_visible()
    assert not any("charset" in url for url in requests)
    upload(page, "Höhe;Preis;Art\n1;2 €;pêche\n2;3 €;péché\n4;1 €;pêche", encoding="cp1252")
    shows(page, "read", "3 points in 2 classes")
    shows(page, "rows", "péché")
    assert any("charset" in url for url in requests)


def test_a_doubt_is_shown_and_its_switch_changes_the_reading(visit):
    page = visit("playground/")
    upload(page, "on,n\n01/02/2024,5\n02/02/2024,8\n03/02/2024,6\n13/02/2024,7")
    shows(page, "notes", "01/02/2024 is read as 1 February 2024")
    page.get_by_label("Dates").select_option(label="Month first")
    shows(page, "read", "3 points. 1 row left out.")
    shows(page, "left-out", "Row 5: on is “13/02/2024”, which is not a date")

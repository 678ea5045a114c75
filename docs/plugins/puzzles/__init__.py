"""Puzzles: networks that the reader builds by dragging, with no Python in the browser.

`kinds` turns an author's call into JSON, `judging` judges an answer with the library, `stills`
draws the target, and `blocks` puts it on the page. puzzle.js runs a puzzle, with one more script
for its kind, and game.js shows a page's puzzles as levels.
"""

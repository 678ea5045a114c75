import os
import sys
import warnings

import numpy as np
import pytest

from docs.plugins.examples import console, output, prompt
from docs.plugins.playground import links
from relusite import Network

NET = "from relusite import *\nnet = Network([([[3]], [-6]), ([[1]], [0])])\n"
PLANE = "from relusite import *\nnet = Network([([[1, 2]], [0]), ([[1]], [-1])])\n"


def run(code, *earlier, exercise=""):
    """An earlier example is its code, or (code, original)."""
    pairs = [(each, each) if isinstance(each, str) else each for each in earlier]
    above, parts = [{"code": code, "original": original} for code, original in pairs], []
    answer = console.run(code, above, exercise, show=parts.append)
    text = "".join(part.get("text", "") for part in parts)
    return answer | {"text": text, "drawn": [part for part in parts if "link" in part]}


def test_only_the_last_example_shows_anything():
    answer = run(
        "x\nNone\nimport sys; print('!', file=sys.stderr)", "x = 'a'; print(x)", NET + "net"
    )
    assert (answer["text"], answer["drawn"]) == ("'a'\n!\n", [])


def test_an_error_shows_the_readers_lines_and_keeps_the_output():
    answer = run("print(1)\ndef f():\n    return 1 / 0\nf()")
    assert answer["text"] == "1\n"
    assert "line 3, in f\n    return 1 / 0" in answer["error"] and "console" not in answer["error"]
    assert run("(")["error"].endswith("SyntaxError: '(' was never closed")
    assert len(run("raise ValueError('x' * 10**6)")["error"]) == prompt.MAX_ERROR


@pytest.mark.parametrize(
    ("edits", "blame"),
    [
        (["a = 2", "c = 1"], [1]),
        (["a = None", "b = 2"], [0]),
        (["a = None", "b = None"], [0, 1]),
        (["a = 2", "b = 2"], []),
    ],
)
def test_only_the_edits_that_cause_an_error_are_blamed(edits, blame):
    earlier = list(zip(edits, ["a = 1", "b = 1"]))
    assert run("a + b", *earlier)["blame"] == blame
    assert run("a + b + ''", *earlier)["blame"] == []


def test_an_example_above_may_fail_or_exit():
    answer = run("print(a); exit(); print(0)", "a = 1; exit(); a = 2", "b")
    assert answer["failed"] == [[1, "NameError: name 'b' is not defined"]]
    assert (answer["text"], answer["error"]) == ("1\n", None)
    assert run("exit(3)")["error"].endswith("SystemExit: 3")


def test_check_judges_the_exercises_own_net():
    verdict = run(NET, exercise="ramp")["verdict"]
    assert verdict["correct"] and verdict["picture"].startswith("<svg") and verdict["link"]
    assert not run("pass", exercise="ramp")["verdict"]["correct"]
    assert run(NET + "1 / 0", exercise="ramp")["verdict"] is None


def test_output_is_limited():
    assert run("print('x' * 19_999)")["text"] == "x" * 19_999 + "\n"
    assert run("for _ in range(30_000): print('x', end='')")["text"] == (
        "x" * output.MAX_TEXT + "\n… (output cut short)\n"
    )
    answer = run(NET + "for _ in range(20): net")
    assert len(answer["drawn"]) == output.MAX_PICTURES
    assert answer["text"].count("no more pictures") == 1


@pytest.mark.parametrize(
    ("code", "drawn"),
    [
        (NET, [("net", True)]),
        (NET + "twin = Network(net.layers)", [("twin", True)]),
        (NET + "net", [("", True)]),
        (NET + "pieces(net, 0, 1)", [("", True), ("net", False)]),
        (PLANE + "regions(net, ((0, 5), (0, 5)))", [("", True)]),
        ("from relusite import Network\nNetwork\nnet = Network([([[1, 2, 3]], [0])])", []),
    ],
)
def test_each_network_is_drawn_or_linked_once(code, drawn):
    answer = run(code)
    parts = answer["drawn"]
    assert answer["error"] is None
    assert [(part["name"], "picture" in part) for part in parts] == drawn
    assert sum(bool(part["link"]) for part in parts) == bool(drawn)


def test_the_link_of_regions_opens_their_network_in_their_box():
    (part,) = run(PLANE + "regions(net, ((0, 5), (1, 4)))")["drawn"]
    net = Network([([[1, 2]], [0]), ([[1]], [-1])])
    assert part["link"] == links.fragment(net, box=((0, 5), (1, 4))) != links.fragment(net)


def test_a_submodule_can_be_imported_in_two_runs():
    for code in ["import wsgiref", "import wsgiref.validate", "import wsgiref; wsgiref.validate"]:
        assert run(code)["error"] is None


def test_a_missing_module_is_explained():
    assert run("import not_in_the_browser")["error"].endswith(prompt.LACKING)


def test_a_run_leaves_no_trace():
    def state():
        options = np.get_printoptions(), np.geterr(), warnings.filters[:], np.e, Network.__call__
        system = sys.getrecursionlimit(), sys.path[:], os.getcwd(), sys.stdin, sys.displayhook
        return options, system, hasattr(np, "mine"), hasattr(os, "sep")

    before = state()
    answer = run(
        NET + "import numpy as np, os, sys, warnings\n"
        "np.set_printoptions(precision=1); np.seterr(all='raise'); warnings.simplefilter('error')\n"
        "sys.setrecursionlimit(500); sys.path.append('x'); os.chdir('..')\n"
        "np.e = np.mine = Network.__call__ = 3; del os.sep, net"
    )
    assert answer["error"] is None and state() == before


@pytest.mark.parametrize("module", ["random", "numpy.random"])
def test_a_seed_does_not_last(module):
    draws = set()
    for _ in range(2):
        run(f"import {module}; {module}.seed(0)")
        draws.add(run(f"import {module}; {module}.random()")["text"])
    assert len(draws) == 2


@pytest.mark.parametrize(
    "module, meddling, probe",
    [
        ("relusite.handwriting", "m.digit_sets()[0][0][:, :32] = 0", "m.digit_sets()[0][0].sum()"),
        ("relusite.activations", "m.ACTIVATIONS.clear()", "len(m.ACTIVATIONS)"),
        ("relusite.exercises", "m.EXERCISES['ramp'].target.inputs = 2", "m.EXERCISES"),
        ("relusite.exercises.compare", "m.FACES[:] = 0", "m.FACES.sum()"),
        ("os", "m.environ['MINE'] = '1'", "m.getenv('MINE')"),
    ],
)
def test_what_a_run_changes_in_place_does_not_reach_the_next(module, meddling, probe):
    start = f"import {module} as m\n"
    before = run(start + probe)["text"]
    assert run(start + meddling)["error"] is None
    assert run(start + probe)["text"] == before


def test_a_module_that_a_run_is_first_to_import_is_put_back_too():
    sys.modules.pop("colorsys", None)
    run("import colorsys; colorsys.ONE_THIRD = 1")
    assert run("import colorsys; colorsys.ONE_THIRD < 1")["text"] == "True\n"


def test_the_network_that_was_named_last_is_drawn():
    (part,) = run("a = Network(net.layers)\nnet = Network(a.layers)", NET)["drawn"]
    assert part["name"] == "net"


def test_only_a_right_answer_comes_with_its_network():
    assert Network.from_json(run(NET, exercise="ramp")["verdict"]["network"])([3]) == 3
    assert run(NET, exercise="identity")["verdict"]["network"] is None


def test_a_verdict_links_to_the_network_that_it_draws():
    start = NET + "net = Network([([[1], [-1]], [0.5, -0.5]), ([[0, 0]], [0])])"
    verdict = run(start, exercise="revive")["verdict"]
    linked = links.decode(verdict["link"].removeprefix("#state=")).net
    assert linked([-1, 0, 1]).ravel() == pytest.approx([1, 0, 1], abs=0.1)
    assert not Network.from_json(verdict["network"])([-1, 0, 1]).any()  # the answer itself

"""usage: flame_viewer.py SCENE FILE.svg

Uses a flame graph in a browser. browser.bats makes the file that each scene expects.
"""

import sys

from browser import Browser


def labels():
    return browser.evaluate(
        "[...document.querySelectorAll('#frames text')].map(t => t.textContent)")


def text_of(selector):
    return browser.evaluate(f"document.querySelector('{selector}').innerText").split()


def place_of(label):
    return browser.evaluate("""(() => {
        const {x, y} = document.querySelectorAll('#frames text')[%d].getBoundingClientRect();
        return [x + 2, y + 6]; })()""" % labels().index(label))


def graph_width():
    return browser.evaluate("document.getElementById('frames').getBBox().width")


def zoom():
    whole = labels()
    assert "needle" not in whole
    browser.click(*place_of("small"))
    assert "needle" not in labels() and "large" not in labels()
    browser.click(*place_of("tiny"))
    assert labels() == ["all", "main", "small", "tiny", "needle"]
    browser.point(*place_of("needle"))
    assert text_of("#tooltip") == "needle total 11 0.01% self 11 0.01%".split()

    browser.reload()
    assert "needle" in labels()
    browser.evaluate("history.back()")
    browser.wait_until(lambda: "needle" not in labels())
    assert "large" not in labels()
    browser.click(*place_of("main"))
    assert labels() == whole
    browser.click(*browser.evaluate(
        "(({x, y}) => [x + 9, y + 9])(document.getElementById('reset').getBoundingClientRect())"))
    assert browser.evaluate("location.hash") == ""


def search():
    browser.press("/", *"^rec")
    assert text_of("#matched") == ["40.00%"]
    assert browser.evaluate("document.querySelectorAll('.match').length") == 1
    browser.press("(")
    assert text_of("#matched") == "not a regular expression".split()
    browser.press("Escape", "/", *"(?i)NEEDLE", "Enter")
    assert text_of("#matched") == ["0.01%"]
    browser.press("n")
    assert "needle" in labels()
    browser.reload()
    assert text_of("#matched") == "0.01% of all, 100.00% of the zoom".split()
    browser.press("Escape", "Escape")
    assert "large" in labels() and text_of("#matched") == []


def keys():
    browser.press("ArrowUp", "ArrowUp", "ArrowUp")
    assert text_of("#tooltip")[0] == "large"
    browser.press("ArrowRight", "Enter")
    assert labels()[:3] == ["all", "main", "small"]
    browser.press("Backspace")
    assert "large" in labels()


def resize():
    for width in 600, 1900:
        browser.resize(width, 500)
        browser.wait_until(lambda: width - 60 < graph_width() < width)


def markup():
    names = [line.rpartition(" ")[0] for line in open("in").read().splitlines()]
    assert sorted(labels()) == sorted(["all", *names])
    for name in names:
        browser.point(*place_of(name))
        assert text_of("#tooltip b") == name.split()
        browser.click(*place_of(name))
        browser.reload()
        assert labels() == ["all", name]
        browser.press("Escape")
    assert browser.evaluate("document.querySelectorAll('img, planted').length") == 0
    assert browser.evaluate("window.planted") is None


def base():
    browser.point(*place_of("grew"))
    assert text_of("#tooltip")[:12] == "grew total 3 ms 100.00% base 1 ms +50.00% self 3 ms".split()
    browser.point(*place_of("gone"))
    assert text_of("#tooltip")[:9] == "gone total 0 ns 0.00% base 3 ms -75.00%".split()


def large():
    browser.press("/", *"^main$")
    assert text_of("#matched") == "at least 100.00%".split()
    browser.click(*place_of("a7"))
    assert "b7" in labels()


with Browser() as browser:
    browser.open(sys.argv[2])
    globals()[sys.argv[1]]()

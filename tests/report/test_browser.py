"""The report in headless Chromium."""

import shutil

import pytest

from simstud.metrics.layout import number
from simstud.metrics.measures import METRICS
from simstud.metrics.scoring import score
from simstud.reports.api import report

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PATIENCE = 60_000
expect = playwright.expect


@pytest.fixture(scope="module")
def tab():
    """One for the module, and no longer: Playwright keeps an event loop running while it is open."""
    expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS.split())
        page = browser.new_page(offline=True, viewport={"width": 1100, "height": 700})
        page.set_default_timeout(PATIENCE)
        yield page
        browser.close()


@pytest.fixture
def visit(tab, shapes_report):
    """Open a report. The test fails on any script error, breach of the policy or request."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def go(query=None, file=shapes_report):
        tab.goto(file.as_uri() + ("#results" if query is None else f"#traces?{query}"))
        expect(tab.locator("#explorer")).to_be_visible(visible=query is not None)
        return tab

    yield go
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def test_the_table_holds_the_scores_and_leads_to_what_is_behind_them(visit, shapes):
    page, rows = visit(), score(shapes).summary
    shown = page.locator(".results td[data-metric] b").all_inner_texts()
    assert shown == [number(row[metric], metric) for row in rows for metric in METRICS]
    page.locator(".results td[data-metric=tvd]").first.click()
    expect(page.locator("#count")).to_have_text("5 solutions, 1 failed attempt")
    expect(page.locator("#detail .pill.strategy")).to_have_text("Unit rate")
    expect(page.locator("#detail .message.user")).to_contain_text("two pens cost $4")
    page.keyboard.press("Escape")
    expect(page.locator("#explorer")).to_be_hidden()
    assert page.url.endswith("#results")


def test_every_count_is_the_number_of_attempts_that_its_link_lists(visit):
    page = visit()
    counts = page.evaluate(
        """() => [...document.querySelectorAll("#cost td a, #labels td a")]
            .filter((link) => /^\\d+$/.test(link.textContent))
            .map((link) => [+link.textContent, new URLSearchParams(link.hash.slice(PREFIX.length))])
            .map(([said, query]) => [said, matching(Object.fromEntries(query)).length])"""
    )
    assert len(counts) > 10
    assert all(said == listed for said, listed in counts)


def test_a_share_and_an_invented_strategy_lead_to_their_solutions(visit):
    page = visit()
    page.locator(".bar a").first.click()
    expect(page.locator("#entries .pill.strategy")).to_have_text(["Unit rate"] * 2)
    page.click("#leave")
    page.locator(".gaps a", has_text="new: adding").click()
    expect(page.locator("#entries .snippet")).to_have_text(["Add 4 + 4 + 4 = 12. [other:adding]"])


def test_filters_search_and_keys(visit):
    page = visit("")
    count = page.locator("#count")
    page.select_option("[name=verdict]", "unclear")
    expect(count).to_have_text("1 solution")
    page.click("#clear")
    page.fill("[name=q]", "4/2 = 2")
    expect(count).to_have_text("2 solutions")
    page.fill("[name=q]", "三小时")
    expect(count).to_have_text("0 solutions")
    page.check("[name=deep]")
    expect(count).to_have_text("2 solutions")
    page.keyboard.press("j")
    expect(page.locator("#entries button").nth(1)).to_have_attribute("aria-current", "true")
    page.reload()
    expect(page.locator("#entries button").nth(1)).to_have_attribute("aria-current", "true")


def test_math_is_typeset_and_money_is_not(visit, texts):
    page = visit("technique=temperature-0.3")
    solution = page.locator("#detail .body > .card > .text")
    expect(solution).to_contain_text("Pens cost $4 and $6 in all")
    top, bottom = (part.bounding_box() for part in solution.locator("mfrac > mn").all())
    assert top["y"] + top["height"] <= bottom["y"]
    page.check("#raw")
    assert solution.locator("div").all_text_contents() == texts["RATE"].split("\n")
    page.uncheck("#raw")


def test_each_language_takes_its_own_direction(visit):
    page = visit("technique=translate")
    page.get_by_role("button", name="Chains").click()
    lines = [page.locator(".chain .text > div", has_text=word).first for word in ("الجواب", "उत्तर", "答案")]
    direction = "element => getComputedStyle(element).direction"
    assert [line.evaluate(direction) for line in lines] == ["rtl", "ltr", "ltr"]
    assert lines[0].locator("math").evaluate(direction) == "ltr"


@pytest.mark.parametrize(
    ("technique", "name", "selector", "size"),
    [
        ("tot", "Tree", ".tree ul .step, .step.removed", 2),
        ("debate", "Debate", ".seat-1", 3),
        ("denial", "Rounds", ".banned .new", 5),
        ("denial", "All 12 calls", "details.call", 12),
    ],
)
def test_each_technique_has_its_shape(visit, technique, name, selector, size):
    page = visit(f"technique={technique}")
    expect(page.locator("#detail h3")).to_contain_text(technique)
    page.locator(".tabs button", has_text=name).click()
    expect(page.locator(selector)).to_have_count(size)


def test_hostile_text_stays_text(visit, sampled, problem, texts, tmp_path):
    hostile = texts["HOSTILE"]
    strategies = [{"id": "rate", "name": hostile, "description": hostile, "student_share": 1}]
    problems = [problem("</script>\"'&=#", text=hostile, unit=hostile, strategies=strategies)]
    run = sampled([f"{hostile} [rate]", "x" * 60_000], problems=problems, name="<img src=x> &amp; +")
    page = visit(file=report(run, out=tmp_path / "r.html"))
    page.locator(".bar a").first.click()
    expect(page.locator("#count")).to_have_text("1 solution")
    for place in (".statement", ".key", "#detail .asked", "#detail .pill.strategy", "#detail .message.reply"):
        assert "</script><script>window.owned=1</script><!-- <img" in page.text_content(place)
        assert "[/bold] \\x1b[2J \\u202e 50% {{ 7*7 }}" in page.text_content(place).replace("u001b", "x1b")
    assert page.evaluate("[window.owned, document.querySelectorAll('img, #owned, math [href]').length]") == [
        None,
        0,
    ]
    page.click("#clear")
    page.keyboard.press("j")
    expect(page.locator("#detail .card button")).to_have_text("Show the 40,000 characters left out")


def test_the_policy_refuses_any_other_script(tab, shapes_report):
    tab.goto(shapes_report.as_uri())
    added = (
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.owned = 1'}))"
    )
    assert tab.evaluate(f"{added}, window.owned") is None
    assert tab.get_attribute("meta[http-equiv]", "content").startswith("default-src 'none';")


def test_unfinished_cells_and_odd_details(visit, edited, tmp_path):
    def edit(cell):
        if cell["technique"] == "denial":
            cell.update(status="failed", error="KeyError: <x>", attempts=[])
        if cell["technique"] == "tot":
            cell.update(details={"tree": [1, {"id": 2}]}, capped="depth 2")
        return cell["technique"] != "debate"

    page = visit("failure=missing", report(edited(edit), out=tmp_path / "r.html"))
    expect(page.locator("#count")).to_have_text("0 solutions, 2 empty cells")
    expect(page.locator("#detail .notice")).to_have_text("Failed: KeyError: <x>")
    page.keyboard.press("j")
    expect(page.locator("#detail .notice")).to_contain_text("Pending")
    expect(page.locator("details.call")).to_have_count(6)
    page.select_option("[name=failure]", "capped")
    expect(page.locator("#detail .notice")).to_have_text("Cut short: depth 2")
    expect(page.locator(".tabs button").nth(1)).to_have_text("Whole cell")


def test_runs_stay_apart_even_without_shares_or_answers(visit, sampled, problem, tmp_path):
    problems = [problem(answer=None, strategies=[{"id": "rate"}, {"id": "scale"}])]
    runs = [sampled([f"[{tag}]"], problems=problems, out=tag) for tag in ("rate", "scale")]
    page = visit(file=report(*runs, out=tmp_path / "r.html"))
    expect(page.locator("h1")).to_contain_text("no student shares")
    expect(page.locator("figure")).to_have_count(1)
    page.locator(".results th a", has_text="temperature-0.3@scale").click()
    expect(page.locator("#entries .pill")).to_have_text(["○ unchecked", "scale"] * 2)


def test_it_fits_a_phone_and_follows_the_dark_setting(visit):
    page = visit()
    ink = "getComputedStyle(document.querySelector('figure [fill=\"#1d2330\"]')).fill"
    light = page.evaluate(ink)
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) == page.evaluate("getComputedStyle(document.body).color") != light
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.click("nav .button")
    expect(page.locator("#detail")).to_be_hidden()
    page.locator("#entries button").first.click()
    expect(page.locator("#listing")).to_be_hidden()
    assert page.evaluate("document.getElementById('detail').scrollWidth") <= 340

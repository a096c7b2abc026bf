"""The review page in Chromium, with the slips of a tired reviewer."""

import os
import shutil
import time

import pytest
from samples import NASTY
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

import anomaly_toolbox as at
from anomaly_toolbox.engine.review.exchange import merge_marks, read_marks
from anomaly_toolbox.engine.review.marks import with_ids
from anomaly_toolbox.engine.review.page import review_page
from dev import drone

pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="no Chromium")
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options, downloads = webdriver.ChromeOptions(), tmp_path_factory.mktemp("downloads")
    options.binary_location = shutil.which("chromium")
    for argument in ["--headless", "--window-size=1100,800", *QUIET, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.downloads = downloads
        yield driver


class Page:
    def __init__(self, browser, hits, address):
        self.browser, self.hits, self.address = browser, hits, address

    def keys(self, *keys, held=None):
        actions = webdriver.ActionChains(self.browser, duration=0)
        (actions.key_down(held).send_keys(*keys).key_up(held) if held else actions.send_keys(*keys)).perform()

    def raw_key(self, **event):
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "keyDown", **event})

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def marks(self):
        rows = self.browser.execute_script("return hits.map((hit) => [hit.row.status[0], hit.row.note])")
        return "".join(status for status, _ in rows[:4]), {place: note for place, (_, note) in enumerate(rows) if note}

    def shown(self):
        return [hit["id"] for hit in self.hits].index(self.find("#name").text)


@pytest.fixture
def page(browser, card, new):
    drone.shoot(card / NASTY, [(9, 7, 0)])
    drone.shoot(card / "b.jpg", [(9, 7, 0)], east=3, seed=1)
    (card / "</script>.jpg".replace("/", "")).write_text("no picture")
    flight = at.search_flight(card, look_for="anything", limit=8)
    hits = with_ids([{**hit, "source": str(card / hit.path)} for hit in flight.detections])
    (path := new(".html")).write_text(review_page(hits, flight.summary), encoding="utf-8")
    browser.get(path.as_uri())
    browser.execute_script("localStorage.clear()")
    browser.refresh()
    yield Page(browser, hits, path.as_uri())
    assert not browser.get_log("browser") and not browser.execute_script(
        "return performance.getEntriesByType('resource').filter((each) => !each.name.startsWith('data:')).length"
    )


def test_after_a_reload_or_a_scroll_the_hit_in_view_is_marked(page):
    page.keys("c", Keys.RIGHT)
    page.browser.refresh()
    page.keys(Keys.END, "r")
    assert page.marks()[0] == "curu" and page.find("#progress").text == "6 left, 1 confirmed, 1 rejected"
    assert "<script>.jpg was not searched" in page.find("details").text


def test_a_double_tap_a_held_key_and_a_later_space_mark_one_hit_each(page):
    webdriver.ActionChains(page.browser).double_click(page.find("[data-do=confirm]")).perform()
    time.sleep(0.5)
    page.keys(Keys.SPACE)
    for repeat in (False, True, True):
        page.raw_key(key="к", code="KeyR", autoRepeat=repeat)
    assert page.marks()[0] == "cruu"


def test_a_note_goes_to_the_hit_just_confirmed_and_undo_leaves_it(page):
    page.keys("c", "n", "crab")
    page.keys(Keys.ENTER, held=Keys.SHIFT)
    page.keys("run", Keys.ENTER)
    assert page.shown() == 1
    page.keys("r")
    page.keys("z", held=Keys.CONTROL)
    assert page.marks() == ("cuuu", {0: "crab\nrun"}) and page.shown() == 1


def test_two_tabs_share_their_marks(page):
    first = page.browser.current_window_handle
    page.browser.switch_to.new_window("tab")
    page.browser.get(page.address)
    page.keys("n", "there", Keys.ENTER)
    page.browser.close()
    page.browser.switch_to.window(first)
    WebDriverWait(page.browser, 10).until(lambda _: page.marks()[1])
    page.keys("c")
    page.browser.refresh()
    assert page.marks() == ("cuuu", {0: "there"})


def test_each_view_draws_another_picture_also_on_a_phone(page):
    def canvas(key):
        page.keys(key)
        WebDriverWait(page.browser, 10, 0.02).until(lambda _: picture() not in seen)
        return picture()

    def picture():
        return page.browser.execute_script("return view.toDataURL()")

    seen = [picture()]
    for key in "wsfb":
        seen.append(canvas(key))
    page.browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    )
    try:
        assert page.browser.execute_script("return document.documentElement.scrollWidth") == 360
        assert page.find("[data-do=reject]").rect["y"] < 660
    finally:
        page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_the_filter_the_export_and_the_print_hold_what_was_marked(page):
    page.keys("r", "c", "n", "=<i>crate", Keys.ENTER)
    Select(page.find("#filter")).select_by_value("confirmed")
    assert page.shown() == 1 and len(page.browser.find_elements("css selector", "#strip button")) == 1
    (printed,) = page.browser.find_elements("css selector", "#printed article")
    assert all(part in printed.get_attribute("textContent") for part in ("=<i>crate", "UTM 28W", "Within"))
    page.find("[data-do=export]").click()
    WebDriverWait(page.browser, 20, 0.05).until(lambda _: (page.browser.downloads / "marks.csv").exists())
    marks = read_marks(page.browser.downloads / "marks.csv")
    assert marks[0]["utm"].startswith("28W") and float(marks[0]["error_m"]) > 0
    assert merge_marks(page.hits, [marks]) == (
        {0: {"status": "rejected", "note": ""}, 1: {"status": "confirmed", "note": "=<i>crate"}},
        [],
    )

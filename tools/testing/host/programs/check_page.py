# SPDX-License-Identifier: GPL-2.0
"""check_page.py CHECK...: tries the pages in ./reports in a headless Chromium."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from reports import REPORTS, expect, faults, load, text


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--disable-gpu", "--disable-background-networking",
                 "--disable-component-update", "--no-first-run"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def visit(name, width=1280, scheme="light"):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get((REPORTS / f"{name}.html").resolve().as_uri())


def by_id(name):
    return browser.find_element(By.ID, name)


def boxes(name):
    return browser.execute_script("""return [...document.querySelectorAll('#flame .frame')]
        .filter(box => box.getAttribute('aria-label') === arguments[0])""", name)


def width_of(name):
    return 100 * sum(box.rect["width"] for box in boxes(name)) / by_id("flame").rect["width"]


def expect_quiet(name):
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]
    expect([url for url in requests if not url.startswith("data:")] == [browser.current_url],
           f"{name}: requests {requests}")
    console = browser.get_log("browser")
    expect(not console, f"{name}: console {console}")


def folded_share(name, frame):
    stacks = [line.rsplit(" ", 1) for line in text(f"{name}.folded").splitlines()]
    return (100 * sum(int(weight) for stack, weight in stacks if frame in stack.split(";")) /
            sum(int(weight) for _, weight in stacks))


def widths():
    visit("script")
    report = load(REPORTS / "script")
    running = 1 - report["waiting"]["share"] / 100
    for name, share in [("poll_delay", report["waiting"]["where"][0]["share"]),
                        ("memcpy", report["functions"][0]["share"] * running),
                        ("copy_frames", folded_share("script", "copy_frames")),
                        ("copy_audio", folded_share("script", "copy_audio"))]:
        expect(share > 3 and abs(width_of(name) - share) < 2,
               f"{name} is {width_of(name):.1f}% wide, and has {share:.1f}%")
    expect("kernel" in boxes("do_nanosleep")[0].get_attribute("class") and
           boxes("poll_delay")[0].get_attribute("data-cause") == "waiting" and
           "waiting" in by_id("legend").text, "a wait has its kernel frames and its colour")

    causes = browser.execute_script("""return [...document.querySelectorAll('#timeline > div')]
        .map(column => [...column.children].sort((a, b) => b.offsetHeight - a.offsetHeight)[0])
        .map(part => part.dataset.cause)""")
    expect(causes[1] == "waiting" and causes[-2] != "waiting", f"the timeline has {causes}")
    expect(re.search(r"waits\.c:\d+ in poll_delay", by_id("lines").text) and
           "blame" in by_id("programs").text and "Core clock cycles" in by_id("metrics").text and
           "shorten the sleep" in by_id("answers").text and "PXA168" in by_id("totals").text,
           "the lines, the processes, the metrics, the advice and the chip")
    expect_quiet("script")


def zoom_and_search():
    visit("script")
    before = width_of("copy_frames")
    box = boxes("copy_frames")[0]
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", box)
    ActionChains(browser).pause(0.2).move_to_element(box).perform()
    shown = re.match(r"copy_frames\n(\d+)% of the elapsed time", by_id("tooltip").text)
    expect(shown and abs(int(shown[1]) - before) < 2, f"the tooltip: {by_id('tooltip').text!r}")
    box.click()
    expect(width_of("copy_frames") > 99 and not boxes("poll_delay"), "a click zooms")
    by_id("reset").click()
    expect(abs(width_of("copy_frames") - before) < 0.1, "and the button zooms out")

    by_id("search").send_keys("COPY_")
    marked = {box.get_attribute("aria-label")
              for box in browser.find_elements(By.CSS_SELECTOR, "#flame .match")}
    expect({"copy_frames", "copy_audio"} <= marked and all("copy_" in name for name in marked),
           f"a search marks {marked}")
    total = int(re.search(r"(\d+)%", by_id("matched").text)[1])
    expect(abs(total - before - width_of("copy_audio")) < 3, by_id("matched").text)
    expect_quiet("script")


def contrast(one, other):
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
                  for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def legible():
    """4.5 is the least contrast that the Web Content Accessibility Guidelines allow for text."""
    for name in sorted(path.stem for path in REPORTS.glob("*.html")):
        expect((REPORTS / f"{name}.html").stat().st_size < 1e6, f"{name} is under 1 MB")
        for width, scheme in (1280, "light"), (360, "dark"):
            visit(name, width, scheme)
            expect(browser.execute_script("return document.documentElement.scrollWidth") <= width
                   and boxes("all"), f"{name} fits {width} pixels")
            expect_quiet(name)
    for scheme in "light", "dark":
        visit("script", scheme=scheme)
        colours = browser.execute_script("""const box = document.querySelector('.frame');
            return [...report.causes.map(cause => cause.name), 'running', 'mixed', 'waiting',
                    'waiting for the CPU', 'waiting, not traced'].map(cause => {
                box.dataset.cause = cause;
                return [getComputedStyle(box).color, getComputedStyle(box).backgroundColor];
            })""")
        worst = min(contrast(*pair) for pair in colours)
        expect(worst >= 4.5 and len({fill for _, fill in colours}) == len(colours),
               f"{scheme}: each cause has a colour of its own, with a contrast of {worst:.1f}")


def text_stays_text():
    visit("hostile")
    expect("</script><img src=x onerror=alert(1)>" in by_id("command").text and
           "<b>&amp;" in by_id("programs").text and boxes("<b>&amp;") and
           not browser.find_elements(By.CSS_SELECTOR, "img, #programs b"), "names are text")
    expect_quiet("hostile")
    visit("mixer")
    expect(boxes("audio::Mixer<double>::correlate"), "a C++ name is whole")


def flamegraph_pl():
    titles = re.findall(r"<title>(.*) \([\d,]+ \w+, ([\d.]+)%\)", Path("flames.svg").read_text())
    for frame in "poll_delay", "[waiting]", "copy_frames":
        share = sum(float(part) for name, part in titles if name == frame)
        expect(share > 3 and abs(share - folded_share("script", frame)) < 0.5,
               f"flamegraph.pl gives {frame} {share:.1f}%")
    expect(any(name.startswith("do_nanosleep") for name, _ in titles), "and the kernel's frames")


with start_browser() as browser:
    for check in sys.argv[1:]:
        globals()[check]()
sys.exit("\n".join(["Wrong:"] + faults) if faults else 0)

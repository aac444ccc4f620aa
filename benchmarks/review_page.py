"""How soon the review page answers a key, and checks a saved edit, in Chromium on a long review.

python -m benchmarks.review_page [--sentences 5000] [--steps 40]

The review is news in English and French, as one document. The page itself takes the times: from a key's event to the
frame after it, and from Enter to the frame that shows the server's findings. Each edit adds a number that the source
lacks, and must get a finding for it.
"""

import argparse
import os
import random
import shutil
import statistics
import time
from collections import defaultdict
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks import corpora
from benchmarks.server import server

_TIMER = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const status = document.querySelector("#saved");
  addEventListener("keydown", ({ timeStamp }) => {
    const elapsed = () => painted().then(() => performance.now() - timeStamp);
    window.answered = elapsed();
    window.checked = new Promise((done) => {
      const watcher = new MutationObserver(() => status.textContent.startsWith("Saved") && done(watcher.disconnect()));
      watcher.observe(status, { childList: true });
    }).then(elapsed);
  }, true);
}"""


def news(sentences):
    def text(language):
        lines = [line for year in (2011, 2012) for line in corpora.lines(f"newstest{year}", language)]
        return f"news.{language}", "\n".join(lines[:sentences]) + "\n"

    return {"file": text("en"), "translation": text("fr")}


def measure(page, steps):
    """Milliseconds, by what was done."""
    times, chance = defaultdict(list), random.Random(0)
    count = int(page.inner_text("#summary").split()[-2])
    page.evaluate(_TIMER)

    def press(name, *keys):
        for key in keys:
            page.keyboard.press(key)
            times[name].append(page.evaluate("answered"))

    for step in range(steps):
        press("key: next finding or sentence", "j", "j", "k", "ArrowDown", "ArrowUp")
        press("key: go to a sentence", "g", *str(chance.randint(1, count)), "Enter")
        press("key: edit", "e", "End", "Control+End", *" 987654")
        is_paused = step % 5 == 4
        if is_paused:  # the server now checks the whole document
            time.sleep(6)
        press("key: save, confirm, undo", "Enter")
        times[f"saved edit checked{', after a pause' * is_paused}"].append(page.evaluate("checked"))
        expect(page.locator(".row.current mark:is(.error, .warning)", has_text="987654")).to_be_visible()
        for key in "cu":
            press("key: save, confirm, undo", key)
            page.evaluate("checked")
        if step % 5 == 0:
            press("key: search", "/", *"mini", "Enter", "Escape")
    print(f"{count} sentences; median, 95th percentile and most, in ms")
    for name, some in times.items():
        figures = statistics.median(some), sorted(some)[int(0.95 * len(some))], max(some)
        print(f"{name:36} {len(some):4} times", *(f"{one:6.0f}" for one in figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=5000)
    parser.add_argument("--steps", type=int, default=40)
    arguments = parser.parse_args()
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        os.environ["DOCWEFT_DATA"] = data
        with server("cmd:cat") as (client, process):
            fields = {"source": "en", "target": "fr", "format": "lines"}
            name = client.post("/reviews", files=news(arguments.sentences), data=fields).json()["id"]
            client.get(f"/reviews/{name}/file", timeout=None).raise_for_status()
            print(f"opened in {sum(process.cpu_times()[:2]):.0f} s of CPU time")
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{client.base_url}/#{name}")
            expect(page.locator("#saved")).to_have_text("Saved", timeout=60_000)
            measure(page, arguments.steps)
            print(f"the server holds {process.memory_info().rss >> 20} MB")


if __name__ == "__main__":
    main()

"""How soon the review page answers a key, and checks a saved edit, in Chromium on a long review.

python -m benchmarks.review_page [--sentences 5000] [--steps 40]

The review is news in English and French, as one document. The page takes the times: from a key's event
to the frame after it, and from Enter to the frame that shows the server's findings. Each edit opens a
bracket, and must get a finding. CPU time is that of the page's main thread, and for a saved edit the
server's too.
"""

import argparse
import os
import random
import shutil
import sys
import time
from collections import defaultdict
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks import corpora
from benchmarks.server import server

_TIMER = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const status = document.querySelector("#saved");
  let watcher = new MutationObserver(() => {});
  addEventListener("keydown", ({ timeStamp }) => {
    const elapsed = () => painted().then(() => performance.now() - timeStamp);
    window.answered = elapsed();
    window.checked = new Promise((done) => {
      watcher.disconnect();
      watcher = new MutationObserver(() => status.textContent.startsWith("Saved") && done());
      watcher.observe(status, { childList: true });
    }).then(elapsed);
  }, true);
}"""


def news(sentences):
    def text(language):
        lines = [line for year in (2011, 2012) for line in corpora.lines(f"newstest{year}", language)]
        return f"news.{language}", "\n".join(lines[:sentences]) + "\n"

    return {"file": text("en"), "translation": text("fr")}


def measure(page, process, steps):
    times, chance = defaultdict(list), random.Random(0)
    count = int(page.inner_text("#summary").split()[-2])
    page.evaluate(_TIMER)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu(with_server):
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return 1000 * (metrics["TaskDuration"] + with_server * sum(process.cpu_times()[:2]))

    def press(name, *keys, until="answered"):
        for key in keys:
            before = cpu(until == "checked")
            page.keyboard.press(key)
            times[name].append((page.evaluate(until), cpu(until == "checked") - before))

    for step in range(steps):
        is_paused = step % 5 == 4
        time.sleep(6 * is_paused)  # the server begins to check the whole document
        press("key: next finding or sentence", "j", "j", "k", "ArrowDown", "ArrowUp")
        press("key: go to a sentence", "g", *str(chance.randint(1, count)), "Enter")
        press("key: edit", "e", "Control+End", *" (voir")
        press(f"saved edit checked{', after a pause' * is_paused}", "Enter", until="checked")
        if "(" not in "".join(page.locator(".row.current mark.warning").all_inner_texts()):
            sys.exit("the edit got no finding")
        for key in "cu":
            press("key: confirm, undo", key)
            page.evaluate("checked")
        if step % 5 == 0:
            press("key: search", "/", *"mini", "Enter", "Escape")
    print(f"{count} sentences; median, 95th percentile and most, in ms: by the clock | of CPU time")
    for name, some in times.items():
        columns = (sorted(column) for column in zip(*some, strict=True))
        figures = (
            " ".join(f"{one[int(share * (len(one) - 1))]:5.0f}" for share in (0.5, 0.95, 1))
            for one in columns
        )
        print(f"{name:36} {len(some):4} times", " | ".join(figures))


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
            measure(page, process, arguments.steps)
            print(f"the server holds {process.memory_info().rss >> 20} MB")


if __name__ == "__main__":
    main()

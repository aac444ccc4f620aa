"""A warm request for 50 words, then many clients at once, against a `docweft serve` started here on loopback.

python -m benchmarks.server [--seconds 300] [--clients 20] [--engine ENGINE]

Every request is new text. Under load, it ends in an address of its own, which must come back.
"""

import argparse
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Thread

import httpx2
import psutil

from benchmarks import corpora


def passages():
    """Runs of whole sentences that come to 45 to 55 words."""
    found, run = [], []
    for year in (2011, 2012, 2010):
        for line in corpora.lines(f"newstest{year}", "en"):
            run += line.split()
            if len(run) >= 45:
                found += [" ".join(run)] * (len(run) <= 55)
                run = []
    return found


@contextmanager
def server(engine):
    command = [
        sys.executable,
        "-m",
        "docweft",
        "serve",
        "--port",
        "0",
        "--pairs",
        "en-fr",
        "--engine",
        engine,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            started = next((line for line in process.stderr if "serving on" in line or print(line)), None)
            if not started:
                sys.exit("the server did not start")
            Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
            with httpx2.Client(base_url=started.split()[-1], timeout=120, trust_env=False) as client:
                yield client, psutil.Process(process.pid)
        finally:
            process.terminate()


def ask(client, text, number=None):
    """The seconds that it took, and `ok`, `error` or `mixed up`."""
    own = [] if number is None else [f"https://example.org/{number}"]
    began = time.perf_counter()
    try:
        response = client.post(
            "/translate", json={"q": " ".join([text, *own]), "source": "en", "target": "fr"}
        )
        answer = response.raise_for_status().json()["translatedText"]
    except httpx2.HTTPError:
        return time.perf_counter() - began, "error"
    is_own = re.findall(r"https://example.org/\d+", answer) == own
    return time.perf_counter() - began, "ok" if is_own else "mixed up"


def summary(results):
    seconds = sorted(each for each, _ in results)
    outcomes = [outcome for _, outcome in results]
    return (
        f"{len(results)} requests, {outcomes.count('error')} errors, {outcomes.count('mixed up')} mixed up; "
        f"median {statistics.median(seconds):.2f} s, slowest {seconds[-1]:.2f} s"
    )


def warm(client, process, texts):
    def cpu():
        return sum(process.cpu_times()[:2])

    print(f"first request: {ask(client, texts[0])[0]:.2f} s")
    results, costs = [], []
    for text in texts[1:]:
        before = cpu()
        results.append(ask(client, text))
        costs.append(cpu() - before)
    print(f"one client: {summary(results)}")
    print(f"CPU for one request: median {statistics.median(costs):.2f} s, most {max(costs):.2f} s")


def soak(client, process, texts, clients, seconds):
    numbers, end = count(), time.monotonic() + seconds

    def keep_asking():
        results = []
        while time.monotonic() < end:
            number = next(numbers)
            results.append(ask(client, texts[number % len(texts)], number))
        return results

    with ThreadPoolExecutor(clients) as pool:
        running, memory = [pool.submit(keep_asking) for _ in range(clients)], []
        for _ in range(10):
            samples, tenth = [], time.monotonic() + seconds / 10
            while time.monotonic() < tenth:
                time.sleep(0.05)
                samples.append(process.memory_info().rss >> 20)
            memory.append(f"{min(samples)}-{max(samples)}")
    print(f"{clients} clients for {seconds} s: {summary([one for each in running for one in each.result()])}")
    print("least and most resident MB in each tenth:", *memory)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300, choices=range(1, 1801), metavar="1..1800")
    parser.add_argument("--clients", type=int, default=20, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--engine", default="google-t5/t5-small")
    options, texts = parser.parse_args(), passages()
    with server(options.engine) as (client, process):
        warm(client, process, texts[:21])
        soak(client, process, texts[21:], options.clients, options.seconds)


if __name__ == "__main__":
    main()

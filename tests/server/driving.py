"""Works the review page as a person does."""

from playwright.sync_api import expect


def opened(page, client, files):
    name = client.post("/reviews", files=files, data={"source": "en", "target": "fr"}).json()["id"]
    page.goto(f"/#{name}")
    return saved(page)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")
    return page


def press(page, *keys):
    """What is not a key's name is typed."""
    for key in keys:
        page.keyboard.type(key[1:]) if key.startswith("=") else page.keyboard.press(key)


def go(page, number, *keys):
    press(page, "g", f"={number}", "Enter", *keys)


def downloaded(page, button="#download"):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_bytes()


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return saved(other)

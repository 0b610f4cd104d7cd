"""Takes the screenshots in this folder afresh. Needs chromium on PATH."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent.parent / "tests"))
from tabletop import PARTY, TO_THE_PRONE_BANDIT, Server, enter, launch  # noqa: E402

DESK = {"viewport": {"width": 1366, "height": 768}, "device_scale_factor": 1.5}
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "is_mobile": True}
COMPANY = """Brenna: F5, hp 38, STR 18/40, plate mail, shield, long sword +1
Hrolf: dwarf F4, hp 33, STR 17, chain mail, battle axe
Odo: C4, hp 22, banded mail, shield, mace; spells: bless, command
Wren: MU4, hp 11, DEX 16, dagger; spells: sleep, shield, web
Pip: halfling T5, hp 17, DEX 18, leather, short sword, sling"""
RAIDERS = """12 goblins with spears
Behind the reeds waits Grukk (AC 5; MV 9"; HD 4+1; hp 26; #AT 1; D 1-10; SA foul breath).
a hill giant"""


def set_up(page, url, party, foes, **fields):
    page.goto(f"{url}/start")
    page.locator("textarea").nth(0).fill(party)
    page.locator("textarea").nth(1).fill(foes)
    for name, value in fields.items():
        page.locator(f"#setup [name={name}]").evaluate("(field, value) => field.value = value", value)
    page.locator(".side").nth(1).locator(".card").first.wait_for()


def begin(page):
    page.locator("#begin").click()
    page.locator("#table[aria-busy=false]").wait_for()


def take(page, name):
    assert not page.locator(".message.error").count()
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)
    page.screenshot(path=HERE / f"{name}.png")


def main():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(**DESK)
        scene = {"surprise": "none", "distance": "melee", "dice": "everyone", "seed": "1"}
        set_up(page, server.url, PARTY, "3 bandits, hp 5", title="Bandits on the road", **scene)
        begin(page)
        enter(page, "Ambrose overbear Bandit 1", "Alice strike Bandit 1", "Alex strike Bandit 2", *TO_THE_PRONE_BANDIT)
        page.locator("#log summary").first.click()
        take(page, "table")
        phone = browser.new_page(**PHONE)
        phone.goto(page.url)
        take(phone, "phone")

        scene = {"surprise": "none", "distance": "30", "seed": "4", "title": "Raiders at the ford"}
        set_up(page, server.url, COMPANY, RAIDERS, **scene)
        take(page, "start")
        begin(page)
        enter(page, "show")
        page.locator(".token", has_text="Wren").click()
        page.locator(".pick", has_text="sleep").click()
        page.locator(".pick.area").first.wait_for()
        take(page, "choose")
        page.keyboard.press("Escape")
        page.emulate_media(color_scheme="dark")
        enter(page, "Wren cast sleep at Goblin 1", "Odo cast bless", ".")
        enter(page, "Brenna strike Hill giant", "outlook")
        page.locator(".prospects").wait_for()
        page.locator("#plan-f0").focus()
        page.locator("#odds .chosen").wait_for()
        take(page, "dark")

        page.keyboard.press("Escape")
        enter(page, "", "5", "", "", "", "", "")
        players = browser.new_page(**DESK)
        players.goto(f"{server.url}/players")
        take(players, "players")


if __name__ == "__main__":
    main()

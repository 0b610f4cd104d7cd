"""The table screen in a real Chromium, against a real server."""

from playwright.sync_api import expect
from tabletop import PARTY, TO_THE_PRONE_BANDIT, Server, enter

ALICES_BLOW = "Alice strikes Bandit 1: d20, needs 8 (12, prone +4)"


def ready(page):
    page.locator("#table[aria-busy=false]").wait_for()
    expect(page.locator("#line")).to_be_focused()


def walkthrough(page, server, *lines):
    reply = page.request.post(f"{server.url}/start", data={"example": "walkthrough", "dice": "everyone", "seed": "1"})
    page.goto(server.url + reply.json()["url"])
    ready(page)
    enter(page, *lines)


def row(page, name):
    return page.locator(".row", has=page.get_by_role("button", name=name, exact=True))


def test_the_walkthrough_from_an_empty_start_in_six_actions(page, server):
    page.goto(server.url)
    expect(page.locator("textarea").first).to_be_focused()
    actions = [
        lambda: page.keyboard.insert_text(PARTY),
        lambda: page.locator("textarea").nth(1).press_sequentially("3 bandits, hp 5"),
        lambda: page.get_by_label("Surprise").press("n"),
        lambda: page.get_by_label("Distance").press_sequentially("melee"),
        lambda: page.get_by_label("Real dice").press("e"),
    ]
    for action in actions:
        action()
    expect(page.locator(".card").first).to_contain_text("Ambrose fighter 3; AC 4; hp 20")
    page.keyboard.press("Control+Enter")

    ready(page)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#odds tbody th")).to_have_text(["Strike", "Pummel", "Grapple", "Overbear"])
    page.keyboard.type("overbear b")
    expect(page.locator("#suggestions li").first).to_have_text("overbear Bandit 1")
    page.keyboard.press("Tab")
    enter(page, "", "strike Bandit 1")
    page.keyboard.press("Escape")
    enter(page, *TO_THE_PRONE_BANDIT)

    expect(page.locator("#asked")).to_have_text(ALICES_BLOW)
    ready(page)
    expect(row(page, "Bandit 1").locator(".points")).to_have_text("2/5")
    expect(row(page, "Bandit 1").locator(".chip")).to_contain_text(["2 temporary", "prone"])
    page.locator("#log summary").first.click()
    expect(page.get_by_text("17 against AC 4 (DMG 73)")).to_be_visible()
    for part in ("html", "#roster"):
        assert page.locator(part).evaluate("part => part.scrollHeight <= part.clientHeight")


def test_keys_typed_faster_than_the_server_are_all_kept(page, server):
    walkthrough(page, server)
    page.keyboard.type("\n".join((*TO_THE_PRONE_BANDIT, "")))
    expect(page.locator("#asked")).to_have_text(ALICES_BLOW)


def test_a_bad_die_then_undo_and_reload(page, server):
    walkthrough(page, server, *TO_THE_PRONE_BANDIT, "21")
    expect(page.locator("#message")).to_contain_text("21 cannot come up on a d20")
    enter(page, ".")
    expect(page.locator("#moment")).to_have_text("Round 2")
    page.reload()
    ready(page)
    page.keyboard.press("Control+z")
    expect(page.locator("#asked")).to_have_text(ALICES_BLOW)


def test_a_refused_declaration_is_left_to_be_mended(page, server):
    walkthrough(page, server)
    page.keyboard.press("ArrowDown")
    enter(page, "strike Nobody")
    expect(page.locator("#message")).to_contain_text("Nobody here is called")
    expect(page.locator("#plan-f0")).to_be_focused()
    enter(page, "parry")
    page.reload()
    expect(page.locator("#plan-f0")).to_have_value("parry")


def test_the_page_carries_on_after_the_server_is_killed(page, tmp_path):
    with Server(tmp_path) as first:
        walkthrough(page, first, *TO_THE_PRONE_BANDIT)
    expect(page.locator("#warning")).to_contain_text("not answering")
    with Server(tmp_path, port=first.port):
        expect(page.locator("#warning")).to_be_hidden()
        expect(page.locator("#asked")).to_have_text(ALICES_BLOW)
        enter(page, "undo")
        expect(page.locator("#asked")).to_contain_text("Bandit 1 rolls to drop")


def test_a_stale_tab_and_a_double_click_apply_nothing_twice(page, server):
    walkthrough(page, server, "")
    stale = page.context.new_page()
    stale.route("**/screen?*", lambda route: route.fulfill(json={}))
    stale.goto(page.url)
    ready(stale)
    page.get_by_role("button", name="Roll it").dblclick()
    expect(page.locator("#asked")).to_have_text("Initiative for Bandits: d6")
    enter(stale, "4")
    expect(stale.locator("#message")).to_contain_text("not applied")
    expect(stale.locator("#asked")).to_have_text("Initiative for Bandits: d6")
    enter(stale, ".")
    expect(page.locator("#moment")).to_have_text("Round 2")


def test_the_players_view_follows_and_is_sent_no_secrets(page, server):
    walkthrough(page, server, "hp Bandits 7777", "hide Bandit 3")
    players, replies = page.context.new_page(), []
    players.on("requestfinished", lambda request: "/players" in request.url and replies.append(request.response()))
    players.goto(f"{server.url}/players")
    enter(page, *TO_THE_PRONE_BANDIT)
    expect(players.locator(".call")).to_contain_text("Alice: roll d20")
    expect(players.locator(".seen", has_text="prone")).to_contain_text("Bandit 1")
    enter(page, ".")
    expect(players.locator(".call")).to_contain_text("Round 2")
    sent = "".join(reply.json().get("html", "") if "/view" in reply.url else reply.text() for reply in list(replies))
    assert "Ambrose tries to overbear Bandit 1" in sent
    assert [secret for secret in ("777", "Bandit 3", "variable", "needs", "/fight/") if secret in sent] == []


def test_a_character_made_in_the_form_with_markup_for_a_name_stays_text(page, server):
    name = "<script>alert(1)</script>\"'><img src=x>"
    page.goto(f"{server.url}/start")
    page.get_by_label("Name of this side").first.fill("<b>Us</b>")
    page.get_by_role("button", name="Make a character").first.click()
    form = page.locator("#editor")
    for field, value in {"name": name, "class": "figter", "hp": "50", "weapon": "mace"}.items():
        form.locator(f"[name={field}]").fill(value)
    page.keyboard.press("Enter")
    expect(form.locator(".message")).to_contain_text("fighter")
    form.locator("[name=class]").fill("fighter")
    page.keyboard.press("Enter")
    expect(page.locator(".card b")).to_have_text(name)
    page.get_by_role("button", name="Save as a party").first.click()
    expect(page.locator("footer .message").first).to_contain_text("<b>Us</b>")
    page.locator("textarea").nth(1).fill("an ogre, hp 90")
    page.get_by_label("Surprise").select_option("none")
    page.get_by_label("Distance").fill("melee")
    page.locator("#begin").click()
    expect(page.locator("#odds h2")).to_contain_text(name)
    page.keyboard.type("<scr")
    expect(page.locator("#suggestions li")).to_have_text([name])
    page.keyboard.press("Escape")
    enter(page, ".")
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#sheet h2")).to_have_text(name)
    for url in (page.url, f"{page.url}/log", f"{server.url}/players", f"{server.url}/start"):
        page.goto(url)
        assert name in page.locator("body").text_content()
        assert page.locator("body script, img[src=x]").count() == 0


def test_overruling_by_mouse_and_carrying_the_party_on(page, server):
    walkthrough(page, server)
    page.get_by_role("button", name="Ambrose", exact=True).click()
    page.get_by_label("Hit points").fill("8")
    page.get_by_role("button", name="Hurt").click()
    expect(page.locator("#log")).to_contain_text("Referee: 8 damage to Ambrose.")
    page.get_by_role("button", name="Overrule").click()
    page.get_by_label("Reinforcements").fill("20 goblins")
    page.get_by_role("button", name="Bring on").click()
    page.locator(".fold").click()
    expect(page.locator(".row.member")).to_have_count(20)
    enter(page, "make Bandits fled")
    page.get_by_role("link", name="Next fight").click()
    expect(page.locator(".card").first).to_contain_text("hp 12/20")
    page.get_by_role("button", name="Edit Ambrose").click()
    page.locator("#editor [name=hp]").fill("15/20")
    page.keyboard.press("Enter")
    expect(page.locator(".card").first).to_contain_text("AC 4; hp 15/20")


def test_every_page_fits_a_phone(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    walkthrough(page, server, *TO_THE_PRONE_BANDIT, ".")
    expect(page.locator("#odds table")).to_be_visible()
    for url in (None, f"{page.url}/log", f"{server.url}/players", f"{server.url}/start"):
        if url:
            page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_banner_offers_an_unsaved_fight_and_goes_by_itself(page, tmp_path):
    with Server(folder := tmp_path / "saves") as own:
        walkthrough(page, own)
        expect(page.get_by_role("link", name="Download the fight")).to_be_hidden()
        folder.rename(tmp_path / "away")
        folder.touch()
        enter(page, "note kept")
        expect(page.locator("#warning")).to_contain_text("NOT SAVED")
        expect(page.get_by_role("link", name="Download the fight")).to_be_visible()
        folder.unlink()
        expect(page.locator("#warning")).to_be_empty()
        expect(page.get_by_role("link", name="Download the fight")).to_be_hidden()

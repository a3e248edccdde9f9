"""The command box, forms and files, by real keys and clicks, on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import DESKTOP, ROOT, staged_demo, status

desktop_only = pytest.mark.parametrize("screen", [DESKTOP], ids=["desktop"])


@pytest.fixture(scope="module")
def demo():
    with staged_demo("squad", "morrow") as running:
        yield running


def damage(game, name):
    return {where: each["damage"] for where, each in status(game, name)["locations"].items() if each["damage"]}


def test_the_box_completes_a_line_and_sends_what_was_chosen(visitor):
    visitor.become("Referee")
    visitor.click(visitor.box)
    visitor.write("/dam")
    visitor.key("Tab")
    expect(visitor.suggestions.first).to_contain_text("character:")
    visitor.key("Tab")
    visitor.write("gu")
    visitor.click(visitor.suggestions.filter(has_text="Gunner"))
    visitor.write("amount:2 loc")
    visitor.key("Tab")
    visitor.write("left")
    expect(visitor.suggestions).to_contain_text(["left arm", "left leg"])
    visitor.key("ArrowDown", "ArrowDown", "Enter")
    expect(visitor.box).to_have_value("/damage character:Gunner amount:2 location:left_leg ")
    assert "command" not in visitor.sent

    # All of the line can be read, and Send can be reached.
    assert visitor.box.evaluate("box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth")
    expect(visitor.page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport(ratio=1)
    with visitor.asking("command"):
        visitor.click(visitor.page.get_by_role("button", name="Send", exact=True))
    expect(visitor.newest).to_be_in_viewport(ratio=0.9)
    expect(visitor.box).to_be_focused()
    expect(visitor.box).to_be_empty()

    # With a list open, Enter still sends the line as it stands.
    visitor.write("/damage character:Raider 2 amount:3 location:right leg")
    expect(visitor.suggestions).to_have_count(1)
    visitor.enter()
    visitor.write("/damage character:Nobody")
    expect(visitor.suggestions).to_have_count(0)
    expect(visitor.page.locator("#hint")).to_contain_text("character: ")
    visitor.clear()
    game = visitor.export()
    assert (damage(game, "Gunner"), damage(game, "Raider 2")) == ({"left_leg": 2}, {"right_leg": 3})


def test_a_refusal_stands_by_the_box_and_the_line_stays_to_be_mended(visitor):
    before = visitor.messages.count()
    visitor.click(visitor.box)
    visitor.write("/damage character:Medic amount:1 type:sharp")
    visitor.enter()
    expect(visitor.refusal).to_contain_text("type cannot be “sharp”")
    expect(visitor.refusal).to_be_in_viewport(ratio=1)
    visitor.key(*["Backspace"] * len("sharp"))
    expect(visitor.refusal).to_be_hidden()
    visitor.write("slashing")
    expect(visitor.enter()).to_contain_text("Medic takes 1")

    visitor.write("/round next")
    visitor.enter()
    expect(visitor.refusal).to_contain_text("Only a referee")
    expect(visitor.box).to_have_value("/round next")
    expect(visitor.messages).to_have_count(before + 1)
    visitor.become("Referee")
    visitor.click(visitor.box)
    expect(visitor.enter()).to_contain_text("Round 2")


def test_forms(visitor):
    visitor.become("Referee")
    visitor.press("Hit", visitor.send("/damage character:Scout amount:1"))
    visitor.click(visitor.form.get_by_label("Amount"))
    visitor.page.keyboard.type("lots")
    visitor.click(visitor.form.get_by_role("button", name="Submit"))
    expect(visitor.form.get_by_role("alert")).to_contain_text("tick at least one")
    for name in ("Driver", "Raider 3"):
        visitor.click(visitor.form.get_by_label(name))
    visitor.form.get_by_label("Location").select_option("abdomen")
    visitor.submit()
    expect(visitor.form.get_by_role("alert")).to_contain_text("lots")
    visitor.form.get_by_label("Amount").click(click_count=3)
    visitor.page.keyboard.type("3")
    visitor.submit()
    expect(visitor.form).to_be_hidden()

    visitor.send("/npc paste")
    visitor.page.keyboard.press("Escape")
    expect(visitor.form).to_be_hidden()
    visitor.send("/npc paste")
    visitor.click(visitor.form.locator("textarea"))
    visitor.page.keyboard.type("Sentry\nSTR 11 CON 14 SIZ 12")
    visitor.submit()
    expect(visitor.form).to_be_hidden()
    visitor.press("Add hidden")

    game = visitor.export()
    assert damage(game, "Driver") == damage(game, "Raider 3") == {"abdomen": 3}
    assert next(each["sheet"]["con"] for each in game["characters"] if each["name"] == "Sentry") == 14


def test_an_export_is_downloaded_and_goes_back_in_as_an_upload(visitor, tmp_path):
    visitor.become("Referee")
    download = visitor.download(visitor.send("/game export"))
    assert download.suggested_filename.endswith(".json")
    download.save_as(saved := tmp_path / download.suggested_filename)
    visitor.send("/damage character:Scout amount:2 location:chest")

    visitor.write("/game import")
    visitor.enter()
    expect(visitor.refusal).to_contain_text("needs a file")
    visitor.choose_file(saved)
    question = visitor.enter()
    with visitor.asking("press"):
        visitor.click(question.locator("button.danger"))
    assert damage(visitor.export(), "Scout") == {}

    visitor.send("/character remove character:Medic")
    visitor.send("/character remove character:Scout")
    visitor.send("/npc clear")
    visitor.write("/game roster ")
    visitor.choose_file(ROOT / "data" / "rosters" / "morrow.csv")
    visitor.enter()
    names = [character["name"] for character in visitor.export()["characters"]]
    assert names == ["Gunner", "Driver", "Medic", "Scout", "Raider"]


@desktop_only
def test_what_people_type_stays_text(visitor):
    name = "<img src=x> **a** _b_ `c` <t:1:R>"
    visitor.become("Referee")
    visitor.send(f'/npc add name:"{name}" visibility:open')
    hit = visitor.send(f'/damage character:"{name}" amount:1 note:<b>x</b> ~~y~~')
    assert f"{name} takes 1" in hit.locator(".text").inner_text().replace("\u200b", "")
    expect(hit.locator(".text").locator("img, b, em, s, time")).to_have_count(0)
    visitor.write("/status character:<i")
    expect(visitor.suggestions).to_have_text([name])
    visitor.key("Tab")
    card = visitor.enter()
    visitor.until(lambda: card.locator("img").first.evaluate("picture => picture.naturalWidth") > 0)


@desktop_only
def test_news_does_not_snatch_away_what_is_being_read(visitor, visit, demo):
    other = visit(demo.url)
    visitor.send("/help")
    visitor.send("/damage character:Scout amount:1")
    visitor.page.get_by_role("log").hover()
    visitor.page.mouse.wheel(0, -5000)
    expect(visitor.messages.first).to_be_in_viewport(ratio=1)
    expect(visitor.newest).not_to_be_in_viewport()
    other.send("/damage character:Medic amount:1")
    expect(visitor.newest).to_contain_text("Medic takes 1")
    expect(visitor.newest).not_to_be_in_viewport()
    visitor.click(visitor.page.get_by_role("button", name="New messages"))
    expect(visitor.newest).to_be_in_viewport(ratio=0.9)


@desktop_only
def test_each_page_keeps_its_seat_and_sees_only_what_is_for_it(visitor, visit, demo):
    visitor.become("Referee")
    visitor.send("/npc add name:Sniper visibility:hidden")
    visitor.page.reload()
    expect(visitor.page.get_by_label("You are")).to_have_value("Referee")
    expect(visitor.newest).to_contain_text("Sniper")
    expect(visitor.newest).to_contain_text("Only you can see this")

    player = visit(demo.url)
    expect(player.page.get_by_label("You are")).to_have_value("Medic's player")
    visitor.send("/damage character:Medic amount:1")
    expect(player.newest).to_contain_text("Medic takes 1")
    expect(player.newest).to_contain_text("@Medic's player")
    expect(player.page.locator("body")).not_to_contain_text("Sniper")


@desktop_only
def test_a_mention_of_a_command_is_drawn_as_its_name_and_starts_its_line(visitor):
    visitor.write("/round next")
    visitor.enter()
    expect(visitor.refusal).to_contain_text("Only a referee")
    expect(visitor.refusal).not_to_contain_text("</")
    visitor.click(visitor.refusal.get_by_role("button", name="/game referee", exact=True))
    expect(visitor.box).to_have_value("/game referee ")
    expect(visitor.box).to_be_focused()


@desktop_only
def test_a_dropped_socket_connects_again_and_keeps_the_seat_and_the_line(visitor):
    visitor.page.add_init_script("""
        WebSocket = class extends WebSocket {
          constructor(address) { super(address); window.socket = this; }
        };
    """)
    visitor.page.reload()
    visitor.become("Referee")
    visitor.click(visitor.box)
    visitor.write("/round next")
    with visitor.asking("sit"):
        visitor.page.evaluate("socket.close(4000)")
    expect(visitor.page.get_by_label("You are")).to_have_value("Referee")
    visitor.click(visitor.box)
    expect(visitor.enter()).to_contain_text("Round 2")


def test_without_its_token_the_address_says_what_to_do_and_gives_nothing_away(visit, demo):
    owner = visit(demo.url)
    picture = owner.send("/status").locator("img").first.evaluate("picture => picture.src")
    assert owner.page.request.get(picture).status == 200
    assert owner.page.request.get(picture.partition("?")[0]).status == 403
    assert demo.url.startswith("http://127.0.0.1:")

    stranger = visit(demo.url.partition("#")[0])
    expect(stranger.page).to_have_title("Corpsman demo")
    expect(stranger.page.get_by_role("status")).to_contain_text("Open the whole address")
    expect(stranger.messages).to_have_count(0)
    stranger.page.goto(demo.url)
    expect(stranger.newest).to_be_visible()

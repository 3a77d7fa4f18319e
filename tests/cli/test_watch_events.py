"""The analyst hears of each new or changed match once, and of nothing else."""

import json

import pytest

from documents import SCAN, pdf, rss, served
from harness import page, path_of
from servers import Reply, redirect
from watching import EDITED, FOOTER, OTHER, TENDER, Watched, day, paragraphs, tender_table


@pytest.fixture
def site(sg, serve):
    """After its first round."""
    site = Watched(sg, serve, {"/a": paragraphs("News", TENDER), "/b": "Sand", "/c": "Coke"})
    assert site.once() == ["match-new /a"]
    return site


def test_a_match_keeps_its_identity(site):
    (first,) = site.table("results")
    site.pages["/a"] = paragraphs(OTHER, "News", EDITED)
    assert site.once() == ["match-changed /a", "match-new /a"]
    changed = site.event("match-changed")
    assert (changed["old_text"], changed["text"], changed["pattern"]) == (TENDER, EDITED, "iron")
    assert changed["also"] == "page-changed"

    site.pages.update({"/a": paragraphs(OTHER, "News"), "/b": paragraphs("Sand", EDITED)})
    assert site.once() == ["page-changed /a", "page-changed /b"]
    site.pages.update({"/b": "Sand", "/c": paragraphs("Coke", TENDER)})
    assert site.once() == ["match-changed /c"]
    last = site.table("results", "--sort", "changes")[0]
    assert (last["match"], last["found"], last["changes"]) == (first["match"], first["found"], 2)
    assert site.table("summary") == [{"pattern": "iron", "matches": 2, "pages": 2, "changes": 2}]

    site.pages["/c"] = paragraphs("Coke", "Our museum shows how grey pig iron was first made here")
    assert site.once() == ["match-gone /c", "match-new /c"]


def test_like_matches_on_one_page_are_told_apart(site):
    lots = [f"Lot {n}: {n * 7} t of grey iron for {town}" for n, town in enumerate("ABCD", 1)]
    site.pages["/b"] = paragraphs(*lots)
    site.once()
    site.pages["/b"] = paragraphs(*(lot + " now" for lot in reversed(lots[1:])))
    site.once()
    edits = {e["old_text"]: e["text"] for e in site.events if e["kind"] == "match-changed"}
    assert edits == {lot: lot + " now" for lot in lots[1:]}
    assert site.event("match-gone")["text"] == lots[0]


def test_a_rolling_list_of_like_notices_has_no_edits(site):
    notices = [f"Tender {n} is for grey iron at {n}00 a tonne" for n in range(1, 6)]
    site.pages["/b"] = paragraphs(*notices[:4])
    site.once()
    site.pages["/b"] = paragraphs(*notices[1:])
    assert site.once() == ["match-gone /b", "match-new /b"]
    site.pages["/b"] = site.pages["/b"].replace("300", "350")
    assert site.once() == ["match-changed /b"]


def test_a_teaser_that_pushes_another_off_the_front_page_is_new(site):
    site.pages["/"] = TENDER
    assert site.once() == ["page-changed /"]
    site.pages.update({"/": EDITED, "/d": EDITED})
    site.links.append("/d")
    assert site.once() == ["match-new /", "page-new /d"]


def test_entries_that_shift_down_a_paginated_list_are_no_event(site):
    def show(stories):
        for number, path in enumerate(["/b", "/b?page=2", "/b?page=3"]):
            site.pages[path] = paragraphs(*stories[2 * number :][:2])
        return site.once()

    site.links += ["/b?page=2", "/b?page=3"]
    stories = ["Sand", "Slag", "Coke", "Lime", "Tin"]
    show(stories)
    assert show(["Zinc", *stories]) == ["page-changed /b"]
    assert (site.events[0]["text"], site.events[0]["old_text"]) == ("Zinc", None)


def test_a_shared_footer_is_one_event(site):
    site.footer = FOOTER
    assert site.once() == ["match-new /", "page-changed /"]
    site.footer = FOOTER.replace("0100", "0199")
    site.pages["/b"] = "More sand"
    assert site.once() == ["match-changed /", "page-changed /b"]
    assert [e["pages"] for e in site.events] == [1, 4]
    assert site.events[0]["text"] == "More sand"

    site.footer, site.pages["/c"] = FOOTER, Reply(status=403)
    assert site.once() == ["match-changed /"]
    site.pages["/c"] = "Coke"
    assert site.once() == []
    assert [(r["pages"], r["changes"]) for r in site.table("results", "--sort", "pages")] == [
        (4, 2),
        (1, 0),
    ]


def test_markup_spacing_and_order_are_no_event(site):
    spaced = TENDER.replace(" ", "\n  &nbsp;").replace("bids", "<b>bi</b>ds")
    for body in (
        f"<div class=x>\n\t{spaced}</div><!-- 12:00 --><script>f(1)</script><h2>News</h2>",
        f"<p>{TENDER}<br>News</p>",
        paragraphs(TENDER, "News"),
    ):
        site.pages["/a"] = body
        assert site.once() == []
    assert [(r["text"], r["changes"]) for r in site.table("results")] == [(TENDER, 0)]


def test_ignored_text_is_no_event(site):
    def show(time, text=TENDER):
        site.pages["/a"] = paragraphs(f"{text} Seen at {time}", f"Advert: grey iron, lot {time}")
        return site.once()

    show("9:00")
    site.configure("ignore = advert:", r"ignore = /Seen at \d+:\d+/")
    assert show("9:30") == show("10:00") == []
    assert show("10:30", EDITED) == ["match-changed /a"]
    assert site.event("match-changed")["text"] == f"{EDITED} Seen at 10:30"


def test_only_the_server_says_that_a_page_is_gone(site):
    body = site.pages.pop("/a")
    assert site.once() == ["match-gone /a", "page-gone /a"]
    assert site.once() == []
    site.pages["/a"] = body
    assert site.once() == ["match-new /a", "page-new /a"]

    for unknown in Reply(status=503), Reply(status=403), redirect("/b", 302):
        site.pages["/a"] = unknown
        assert site.once() == []
    site.pages["/a"] = body
    site.links.remove("/a")
    assert site.once() == []
    site.pages.update({"/a": redirect("/moved"), "/moved": body})
    assert site.once() == ["page-gone /a", "page-new /moved"]


def test_an_outage_deletes_nothing(site):
    for outage in Reply(status=404), Reply(page(body="Back soon")):
        site.server.routes = lambda request, outage=outage: outage
        assert site.once() == ["site-down /"]
        assert site.once() == []
        (status,) = site.table("status")
        assert (status["state"], status["matches"], status["pages"]) == ("down", 1, 4)
        site.server.routes = site.reply
        assert site.once() == ["site-up /"]
    assert len(site.sg.table("pages", "state/foundry.h5")) == 4


def test_a_server_error_that_outlasts_the_retries_is_an_outage(site):
    site.server.routes = lambda request: Reply(status=503)
    assert site.once() == ["site-down /"]
    site.server.routes = site.reply
    assert site.once() == ["site-up /"]


def test_a_change_of_scope_is_no_event(site):
    (first,) = site.table("results")
    for option, results in [
        ("max-pages = 1", [first]),
        ("max-depth = 0", []),
        ("", [first]),
        ("exclude = /a", []),
        ("", [first]),
    ]:
        site.configure(site=option)
        assert (site.once(), site.table("results")) == ([], results)


def test_a_lowered_depth_and_a_new_address_end_the_requests_for_old_pages(site):
    site.configure(site="max-depth = 0")
    site.server.requests.clear()
    site.once()
    site.once()
    assert set(site.server.paths) == {"/"}

    site.configure()
    site.once()
    site.write("watch.ini", f"[site {site.name}]\nurl = {site.server.url}b")
    site.server.requests.clear()
    assert site.once() == []
    assert (set(site.server.paths), site.table("status")[0]["pages"]) == ({"/b"}, 1)


def test_what_the_first_crawl_missed_is_not_a_new_page(sg, serve):
    site = Watched(sg, serve, {"/a": Reply(iter([b"cut"]), headers={"Content-Encoding": "gzip"})})
    site.once()
    site.pages.update({"/a": '<a href="/behind"></a>', "/behind": TENDER, "/new": ""})
    site.links.append("/new")
    assert site.once() == ["match-new /behind", "page-new /new"]


def test_editing_the_patterns_makes_no_false_events(site):
    site.set_patterns("iron: grey iron", "sand: sand")
    assert site.once() == ["match-new /b"]
    site.set_patterns("iron: grey iron OR coke", "# renamed", "silica: sand")
    assert site.once() == ["match-new /c"]
    assert {r["pattern"] for r in site.table("results")} == {"iron", "silica"}
    site.set_patterns("iron: coke", "none: copper")
    site.pages["/a"] = paragraphs("Old news", TENDER)
    assert site.once() == ["page-changed /a"]
    assert [(r["pattern"], r["pages"]) for r in site.table("summary")] == [("iron", 1), ("none", 0)]


def test_a_store_that_is_behind_the_history_hides_no_change(site):
    store = site.sg.folder / "state/foundry.h5"
    stale = store.read_bytes()
    site.pages["/b"] = "Gravel"
    assert site.once() == ["page-changed /b"]
    store.write_bytes(stale)
    site.pages["/b"] = "Sand"
    assert site.once() == ["page-changed /b"]
    store.write_bytes(stale[:999])
    assert site.once() == []


def test_pages_that_become_copies_or_tools_are_not_gone(sg, serve):
    """A monitor of the first release took them for pages, as `raw` still does."""
    login = "<form><input name=n><input type=password></form>"
    site = Watched(sg, serve, {"/a": paragraphs(TENDER), "/login": login, "/b": "Sand"})
    site.links += ["/a?replytocom=1", "/lost"]

    def reply(request):
        request.path = request.path.split("?")[0]
        return site.reply(request) or page(title="Not found", body="Sorry.")

    site.server.routes = reply
    site.configure(site="raw = yes")
    site.once()
    assert site.table("status")[0]["pages"] == 6
    site.configure()
    assert site.once() == []
    assert site.table("status")[0]["pages"] == 3
    del site.pages["/b"]
    assert site.once() == ["page-gone /b"]


def test_one_edit_is_one_event(sg, site):
    site.set_patterns("iron: grey iron", "bids: bid", "june: June")
    site.once()
    site.configure("command = tee got\nnotify = page-changed")
    site.pages["/a"] = paragraphs("News", EDITED.replace("May", "June"))
    assert site.once() == ["match-changed /a"]
    (event,) = site.events
    assert (event["pattern"], event["also"]) == ("iron, bids, june", "match-new, page-changed")
    assert json.loads((sg.folder / "got").read_text())["events"] == [event]

    site.pages["/a"] = paragraphs("News", "The foundry invites offers for grey sand until 19 July.")
    assert site.once() == ["match-gone /a"]
    assert site.events[0]["old_text"] == event["text"]
    assert "grey sand" in site.events[0]["text"]


def test_a_runaway_regex_costs_only_its_pattern(sg, site):
    site.set_patterns("iron: grey iron", "slow: /(a+)+$/ OR news")
    assert site.once() == ["match-new /a"]
    site.pages["/a"] = paragraphs("a" * 50 + "!", "News", EDITED)
    result = sg.run("watch", "watch.ini", "--once", "--format", "json")
    assert "pattern 'slow'" in result.stderr
    assert [e["kind"] for e in json.loads(result.stdout)] == ["page-changed", "match-changed"]
    assert {row["pattern"] for row in site.table("results")} == {"iron", "slow"}


def test_own_patterns_add_to_the_shared_ones(site):
    (first,) = site.table("results")
    site.write("own.txt", "sand: sand")
    site.configure(site="patterns = own.txt")
    assert site.once() == ["match-new /b"]
    assert first in site.table("results")
    site.write("own.txt", "iron: coke")
    assert site.once() == ["match-new /c"]
    assert [row["text"] for row in site.table("results")] == ["Coke"]


def test_what_is_removed_and_put_back_has_its_history(site):
    (first,) = site.table("results")
    site.set_patterns("none: copper")
    assert site.once() == site.table("results") == []
    site.pages["/a"] = paragraphs("News", EDITED)
    assert site.once() == ["page-changed /a"]
    site.name = "another"
    site.configure()
    site.once()

    site.name = "foundry"
    site.configure()
    site.set_patterns("iron: grey iron")
    assert site.once() == ["match-changed /a"]
    (last,) = site.table("results")
    assert (last["match"], last["found"], last["changes"]) == (first["match"], first["found"], 1)


def test_swapped_deadlines_are_reported_with_their_tenders(site):
    def show(salt, coke):
        site.pages["/b"] = tender_table({"Salt": f"{salt} 2091", "Coke": f"{coke} 2091"})
        return site.once()

    site.set_patterns('due: "closing date"')
    show("4 March", "9 April")
    assert show("9 April", "4 March") == ["match-changed /b"] * 2
    assert sorted((e["old_text"], e["deadline"]) for e in site.events) == [
        ("Tender: Coke | Closing date: 9 April 2091", "2091-03-04"),
        ("Tender: Salt | Closing date: 4 March 2091", "2091-04-09"),
    ]


def test_a_deadline_that_moves_or_draws_near_is_reported_once(site):
    def show(days):
        site.pages["/b"] = paragraphs(*lots, f"Closing date: {day(days)}")
        site.pages["/c"] = paragraphs(lots[0], f"Closing date: {day(days)}")
        return site.once()

    lots = "Grey iron is wanted", "Lot 2 is grey iron too"
    show(30)
    assert show(20) == ["deadline-moved /b"]
    (moved,) = site.events
    assert (moved["old_deadline"], moved["deadline"]) == (day(30), day(20))

    site.configure(site="remind = 25d")
    assert site.once() == ["deadline-near /b"]
    assert site.events[0]["text"] == moved["text"] == "\n".join(lots)
    assert site.once() == []
    assert show(10) == ["deadline-moved /b"]
    assert site.once() == []


def test_documents_are_watched_like_pages(sg, site):
    def places():
        return [(e["document_page"], path_of(e["linked_from"])) for e in site.events]

    site.pages["/b"] = '<a href="/1.pdf">Notice</a><a href="/2.pdf">Annex</a>'
    site.pages["/1.pdf"] = served(pdf(["Lot 1"], ["Five tons of grey iron"], ["Ask Anna"]))
    site.pages["/2.pdf"] = served(pdf(SCAN))
    assert site.once() == [
        "match-new /1.pdf",
        "page-changed /b",
        "page-new /1.pdf",
        "page-new /2.pdf",
    ]
    assert "not read: it is a scan, or has no text" in [event["text"] for event in site.events]
    assert "1 document was not read" in site.table("status")[0]["note"]
    assert site.once() == []

    site.pages["/1.pdf"] = served(pdf(["Lot 1"], ["Nine tons of grey iron"], ["Ask Anna"]))
    assert (site.once(), places()) == (["match-changed /1.pdf"], [(2, "/b")])
    site.pages["/1.pdf"] = served(pdf(["Lot 1"], ["Nine tons of grey iron"], ["Ask Jan"]))
    assert (site.once(), places()) == (["page-changed /1.pdf"], [(3, "/b")])

    whole, results = site.pages["/1.pdf"], site.table("results")
    for document, option, expected in [
        (served(b"%PDF-1.4 cut"), "", results),
        (whole, "no-documents = yes", [row for row in results if not row["linked_from"]]),
        (whole, "", results),
    ]:
        site.pages["/1.pdf"] = document
        site.configure(site=option)
        assert (site.once(), site.table("results")) == ([], expected)
    del site.pages["/1.pdf"]
    assert site.once() == ["match-gone /1.pdf", "page-gone /1.pdf"]


def test_a_feed_is_a_watched_address(site):
    site.write("watch.ini", f"[site news]\nurl = {site.server.url}feed\npatterns = patterns.txt")
    site.pages["/feed"] = served(rss(("Sand", "/b")))
    assert site.once() == []
    site.pages["/feed"] = served(rss(("Lot 7", "/a")))
    assert site.once() == ["match-new /a", "page-changed /feed", "page-new /a"]

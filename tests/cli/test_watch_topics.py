"""A topic's discovery tells of each notice once."""

from documents import pdf, served
from harness import page, path_of
from watching import day, tender_table


def notice(goods, days):
    return page(
        title=f"Tender for {goods}",
        body=f"<h1>Tender for {goods}</h1><p>The council invites tenders for the supply of {goods}"
        f" for the coming winter.</p><p>Closing date: {day(days)}</p>",
    )


def test_each_notice_is_reported_once(sg, serve):
    def check(settings=""):
        (sg.folder / "watch.ini").write_text(
            f"[monitor]\nmax-depth = 0\n[topic salt]\nquery = tender salt\nseeds = seeds.txt\n"
            f"url = {council.url}\n{settings}"
        )
        events = sg.table("watch", "watch.ini", "--once")
        return sorted((e["kind"], path_of(e["url"]), e["deadline"]) for e in events)

    notices = {"/1": notice("road salt", 30), "/old": notice("rock salt", -9), "/2": page()}
    council = serve(lambda r: page(*notices) if r.path == "/" else notices.get(r.path))
    rows = {"Salt for pools": day(40), "Coke": day(41)}
    town = serve({"/": lambda request: page(title="Tenders", body=tender_table(rows))})
    (sg.folder / "seeds.txt").write_text(town.url)
    assert check() == [("notice-new", "/", day(40)), ("notice-new", "/1", day(30))]
    assert check() == []

    notices["/3"] = notice("sea salt", 50)
    notices["/moved"] = notices.pop("/1")
    rows.update({"Salt for pools": day(45), "Salt for kitchens": day(46)})
    assert check() == [
        ("deadline-moved", "/", day(45)),
        ("notice-new", "/", day(46)),
        ("notice-new", "/3", day(50)),
    ]
    assert check("remind = 35d") == [("deadline-near", "/1", day(30))]
    assert len(sg.table("watch", "watch.ini", "--results")) == 4
    (status,) = sg.table("watch", "watch.ini", "--status")
    assert (status["query"], status["every"], status["matches"]) == ("tender salt", "1d", 4)
    assert check(f"engine = {town.url}search") == []
    assert town.origin.split("/")[-1] in sg.table("watch", "watch.ini", "--status")[0]["note"]


def test_a_notice_is_reported_once_with_its_row_and_its_files(sg, serve):
    def file(goods, days):
        return served(pdf([f"Tender for {goods}"], [f"Closing date: {day(days)}"]))

    rows = {
        '<a href="/road">Road salt</a>': day(30),
        '<a href="/rock.pdf">Rock salt</a>': day(31),
        "Sea salt": day(32),
    }
    server = serve(
        {
            "/": page(title="Tenders", body=tender_table(rows)),
            "/road": notice("road salt", 30).replace("</h1>", '</h1><a href="/road.pdf">Terms</a>'),
            "/road.pdf": file("road salt", 30),
            "/rock.pdf": file("rock salt", 31),
        }
    )
    (sg.folder / "watch.ini").write_text(f"[topic salt]\nquery = tender salt\nurl = {server.url}")
    events = sg.table("watch", "watch.ini", "--once")
    assert sorted((e["deadline"], path_of(e["url"]), e["linked_from"]) for e in events) == [
        (day(30), "/road", None),
        (day(31), "/rock.pdf", server.url),
        (day(32), "/", None),
    ]
    assert sg.table("watch", "watch.ini", "--once") == []

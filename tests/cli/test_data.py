"""`--data` and `--weight`: the user's numbers, joined to a site and ranking its results."""

import gzip
import json
import shutil
import zipfile

import h5py
import pytest

from harness import Sitegraph, path_of, write_site
from migration_sites import article, site_of
from servers import Server, redirect

BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"

CLICKS = """Top pages,Clicks,Impressions,CTR,Position
{0}/,"5,000","50,000",10%,1.5
{0}/tea,300,1000,30%,2
{0}/old-tea,100,3000,3.33%,10
{0}/tea?utm_source=letter,40,0,0%,50
{0}/gone,650,9000,7.22%,3.1
{0}/unlinked-gone,90,900,10%,4
{0}/orphan,70,700,10%,5
{0}/deep,2000,8000,25%,1.2
https://elsewhere.example/tea,9,90,10%,9
"""


def routes():
    pages = site_of(
        home="tea maps old-tea missing", tea="home maps gone", maps="home tea a", a="b", b="deep"
    )
    return {
        **pages,
        "/deep": article("deep", "/"),
        "/orphan": article("orphan", "/"),
        "/old-tea": redirect("/tea"),
    }


@pytest.fixture(scope="module")
def shop(build_once):
    """`plain.h5` knows nothing of clicks.csv; `out` was analysed with it."""

    def build(folder):
        server, sg = Server(routes()), Sitegraph(folder)
        try:
            (folder / "clicks.csv").write_text(CLICKS.format(server.origin))
            sg.crawl(server, store="plain.h5")
            sg.run("analyze", server.url, "--data", "clicks.csv", "-o", "out", "--width", 400)
        finally:
            server.stop()

    return build_once("shop-with-clicks", build)


def by_path(rows):
    return {path_of(row["url"]): row for row in rows}


def joined(sg, shop, *files):
    options = [word for file in files for word in ("--data", file)]
    return by_path(sg.table("pages", shop / "plain.h5", *options))


def test_rows_of_one_page_add_up_and_rates_are_weighted_by_impressions(sg, shop):
    pages = joined(sg, shop, shop / "clicks.csv")
    assert (pages["/"]["clicks"], pages["/"]["ctr"]) == (5000, 0.1)
    tea = pages["/tea"]
    assert (tea["clicks"], tea["impressions"]) == (440, 4000)
    assert tea["ctr"] == pytest.approx(0.1, abs=1e-4) and tea["position"] == pytest.approx(8)
    assert pages["/maps"]["clicks"] is None


def test_unmatched_rows_are_counted_and_listed(sg, shop):
    words = ("pages", shop / "plain.h5", "--data", shop / "clicks.csv")
    assert "matches 3 of its 9 rows" in sg.run(*words).stderr
    rows = sg.table(*words, "--unmatched")
    assert [(path_of(row["url"]), row["reason"], row["clicks"]) for row in rows] == [
        ("/unlinked-gone", "not in the crawl", 90),
        ("/orphan", "not in the crawl", 70),
        ("/tea", "on another site", 9),
    ]


def test_a_german_search_console_zip_of_the_live_site(sg, shop):
    with zipfile.ZipFile(sg.folder / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        header = "Klicks;Impressionen;CTR;Position\r\n"
        archive.writestr(
            "Suchanfragen.csv",
            f"Häufigste Suchanfragen;{header}shop.example;9;9;100 %;1\r\n"
            "tee;1;2;50 %;1\r\nkarten;1;2;50 %;1\r\n",
        )
        archive.writestr(
            "Seiten.csv",
            f"\ufeffDie häufigsten Seiten;{header}"
            "https://www.shop.example/tea/;1.200;30.000;4 %;1,125\r\n"
            "https://www.shop.example/gone;650;1.000;6,5 %;3,5\r\n",
        )
        archive.writestr("Filter.csv", "Filter,Wert\r\nSeite,https://www.shop.example/\r\n")
    tea = joined(sg, shop, "export.zip")["/tea"]
    assert [tea[name] for name in ("klicks", "impressionen", "ctr", "position")] == [
        1200,
        30000,
        0.04,
        1.125,
    ]
    first = sg.table("audit", shop / "plain.h5", "--data", "export.zip")[0]
    assert first["detail"].startswith("it has 650 clicks; HTTP 404")


def test_analytics_with_comments_totals_and_a_second_table(sg, shop):
    (sg.folder / "ga4.csv").write_text(
        "# ----------------------------------------\n# Pages and screens\n"
        "# Start date: 20260101\n# ----------------------------------------\n\n"
        "Page path and screen class,Title,Views,Average engagement time,Depth\n"
        ",,1034,9,,Grand total\n"
        '/tea,Teas,"1,000",10,1\n/tea?ref=friend,Teas,3000,30,1\n(not set),,4,1,\n'
        "\n# All Users\nNth day,Users\n0000,17\n"
    )
    tea = joined(sg, shop, "ga4.csv")["/tea"]
    assert (tea["views"], tea["average_engagement_time"]) == (4000, 25)
    assert (tea["title"], tea["data_title"], tea["data_depth"]) == ("tea", "Teas", 1)


def test_a_list_of_backlinks_in_utf16_counts_links_and_domains(sg, shop):
    rows = [("Referring page title", "Referring page URL", "Domain traffic", "Target URL")]
    rows += [
        ("A", "https://a.example/1", "900", "https://shop.example/gone"),
        ("A", "https://www.a.example/2", "900", "https://shop.example/tea"),
        ("A", "https://a.example/3", "900", "https://shop.example/tea"),
        ("B", "https://b.example/maps", "50", "https://shop.example/tea"),
    ]
    text = "".join("\t".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
    (sg.folder / "backlinks.csv").write_text(text, encoding="utf-16")
    tea = joined(sg, shop, "backlinks.csv")["/tea"]
    assert (tea["backlinks"], tea["referring_domains"]) == (3, 2) and "domain_traffic" not in tea
    first = sg.table("audit", shop / "plain.h5", "--data", "backlinks.csv")[0]
    assert first["detail"].startswith("it has 1 backlink; HTTP 404")


def test_rotated_access_logs_count_people_and_bots(sg, shop):
    def line(request, status=200, agent=BROWSER, prefix=""):
        return (
            f'{prefix}192.0.2.7 - - [03/Jan/2027:04:05:06 +0000] "{request} HTTP/1.1" '
            f'{status} 512 "-" "{agent}"\n'
        )

    today = [
        line("GET /tea?gclid=1"),
        line("GET /tea", 304, 'A \\"quoted\\" browser'),
        line("GET /tea", agent="Mozilla/5.0 (compatible; Googlebot/2.1)"),
        line("GET /old-tea", 301),
        line("POST /tea"),
        line("GET /style.css"),
        line("\\x16\\x03", 400),
    ]
    (sg.folder / "access.log").write_bytes("".join(today).encode() + b"\xff cut off")
    earlier = line("GET /tea", prefix="shop.example:443 ") + line("GET /maps")
    (sg.folder / "access.log.2.gz").write_bytes(gzip.compress(earlier.encode()))
    pages = joined(sg, shop, "access.log", "access.log.2.gz")
    assert (pages["/tea"]["visits"], pages["/tea"]["bot_visits"]) == (3, 1)
    assert pages["/maps"]["visits"] == 1
    said = sg.run("pages", shop / "plain.h5", "--data", "access.log").stderr
    assert "from line 8" in said and "matches" not in said


def test_logs_of_iis_caddy_and_nginx_in_json_and_a_table_with_a_column_of_hosts(sg, shop):
    def caddy(host, agent=BROWSER):
        request = {"method": "GET", "host": host, "uri": "/tea", "headers": {"User-Agent": [agent]}}
        return json.dumps({"request": request, "status": 200}) + "\n"

    nginx = {"request": "GET /maps HTTP/2.0", "status": "200", "http_user_agent": BROWSER}
    files = {
        "iis.log": "#Software: Microsoft Internet Information Services 10.0\r\n"
        "#Fields: date cs-method cs-uri-stem cs-uri-query cs(User-Agent) sc-status\r\n"
        "2027-01-03 GET /a gclid=1 Mozilla/5.0+(X11) 200\r\n"
        "#Fields: sc-status cs-uri-stem cs-method\r\n304 /a GET\r\n301 /a GET\r\n",
        "caddy.log": '{"msg": "serving"}\n'
        + 2 * caddy("shop.example")
        + caddy("shop.example", "Googlebot/2.1")
        + caddy("mail.example").replace("/tea", "/inbox"),
        "nginx.log": json.dumps(nginx) + "\n",
        "hosts.csv": "Hostname,Page path,Sessions\n"
        "shop.example,/,50\nshop.example,/tea,7\nblog.shop.example,/,900\n",
    }
    write_site(sg.folder, files)
    pages = joined(sg, shop, *files)
    assert [pages[path]["visits"] for path in ("/a", "/tea", "/maps")] == [2, 2, 1]
    assert (pages["/tea"]["bot_visits"], pages["/"]["sessions"]) == (1, 50)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("Top queries,Clicks\ntea,5\n", "holds no URL"),
        ("/tea\n/maps\n", "has only URLs"),
        ("PK\x03\x04 and no more", "truncated or damaged"),
    ],
)
def test_useless_files_are_refused_with_the_cause(sg, shop, content, cause):
    (sg.folder / "bad.csv").write_text(content)
    with sg.start("pages", shop / "plain.h5", "--data", "bad.csv") as process:
        assert cause in process.communicate()[1] and process.returncode > 0


def test_analyze_requests_the_urls_of_the_data_and_ranks_by_it(sg, shop):
    findings = sg.table("audit", shop / "out/site.h5")
    found = [(row["check"], path_of(row["url"]), row["weight"]) for row in findings]
    assert found[:3] == [
        ("dead-with-traffic", "/gone", 650),
        ("dead-with-traffic", "/unlinked-gone", 90),
        ("broken-link", "/missing", 5000),
    ]
    assert "linked from 1 page" in findings[0]["detail"]
    assert [row for row in found if row[0].endswith("traffic")][2:] == [
        ("buried-with-traffic", "/deep", 2000),
        ("orphan-with-traffic", "/orphan", 70),
    ]
    repeated = {"broken-link /gone", "orphan /orphan", "single-inlink /deep"}
    assert not repeated & {f"{check} {path}" for check, path, _ in found}
    first = sg.table("audit", shop / "out/site.h5", "--priorities")[0]["sentence"]
    assert "/gone and /unlinked-gone (740 clicks in all)" in first


def test_without_a_new_crawl_unknown_urls_are_reported_as_such(sg, shop):
    options = ("--data", shop / "clicks.csv", "--check", "uncrawled-with-traffic")
    rows = sg.table("audit", shop / "plain.h5", *options)
    assert [(path_of(row["url"]), row["weight"]) for row in rows] == [
        ("/unlinked-gone", 90),
        ("/orphan", 70),
    ]
    assert "needs --data" in sg.fails("audit", shop / "plain.h5", *options[2:], status=2)


def test_the_store_keeps_the_data_until_a_newer_file_replaces_it(sg, shop):
    store = shop / "out/site.h5"
    assert by_path(sg.table("pages", store))["/tea"]["clicks"] == 440
    assert 'title="clicks"' in (shop / "out/site.gexf").read_text()
    write_site(sg.folder, {"new.csv": "url,clicks\n/tea,7\n", "more.csv": "url,sales\n/tea,2.5\n"})
    assert by_path(sg.table("pages", store, "--data", "new.csv"))["/tea"]["clicks"] == 7
    tea = by_path(sg.table("pages", store, "--data", "more.csv"))["/tea"]
    assert (tea["clicks"], tea["sales"]) == (440, 2.5)

    shutil.copy(store, sg.folder / "damaged.h5")
    with h5py.File(sg.folder / "damaged.h5", "r+") as file:
        del file["data/0/columns/2"]
        file["data/0/columns/2"] = [1]
    assert "damaged" in sg.fails("pages", "damaged.h5")


def test_weight_chooses_another_column_or_none(sg, shop):
    store = shop / "out/site.h5"
    assert sg.table("audit", store, "--weight", "Impressions")[0]["weight"] == 9000
    assert "weight" not in sg.table("audit", store, "--weight", "none")[0]
    assert sg.table("audit", shop / "plain.h5", "--weight", "inlinks")[0]["weight"] > 0
    assert "holds text" in sg.fails("audit", store, "--weight", "title", status=2)
    assert "clicks" in sg.fails("audit", store, "--weight", "clikcs", status=2)


def test_whatif_states_the_traffic_at_risk(sg, shop):
    (sg.folder / "plan.txt").write_text("remove /deep\nremove /orphan\nmove /tea to /teas\n")
    words = ("whatif", shop / "out/site.h5", "plan.txt")
    after = sg.table(*words, "--figures")[1]
    assert (after["traffic_at_risk"], after["traffic_redirected"]) == (2070, 440)
    removed = [row for row in sg.table(*words) if row["change"] == "removed"]
    assert [row["weight"] for row in removed] == [2000, 70]
    assert "traffic at risk: 2,070 clicks (25% of all), at 2 old URLs" in sg.run(*words).stderr


def test_diff_weighs_the_old_urls_whichever_store_keeps_the_data(sg, shop, serve):
    moved = {**routes(), "/teas": routes()["/tea"], "/": article("home", "/teas", "/maps")}
    del moved["/tea"], moved["/old-tea"]
    sg.crawl(serve(moved), "--urls", shop / "plain.h5", store="new.h5")
    words = ("diff", shop / "plain.h5", "new.h5", "--data", shop / "clicks.csv")
    assert sg.table(*words, "--figures")[1]["traffic_at_risk"] == 440
    summary = {row["change"]: row["weight"] for row in sg.table(*words, "--summary")}
    assert summary["lost"] == summary["moved"] == 440

    same = sg.table("diff", shop / "plain.h5", shop / "out/site.h5", "--figures")
    assert (same[0]["traffic"], same[1]["traffic_at_risk"]) == (8090, 0)


@pytest.mark.parametrize(
    "header, names",
    [
        ("Page,Clicks,,Position\n,2030,2031,", "clicks_2030 clicks_2031 position"),
        (
            ",Last month,,Now\nPage,Clicks,Views,Clicks",
            "last_month_clicks last_month_views now_clicks",
        ),
        (",clicks,clicks,views\n,sum,max,sum\npage,,,", "clicks_sum clicks_max views_sum"),
        ("Sum of Clicks,Year\nRow Labels,2029,2030,2031", "year_2029 year_2030 year_2031"),
        ("Report,Top pages\nPage,Clicks,Views,Users", "clicks views users"),
        ("Page,Clicks,Views,Users\n,2030,900,70,Grand total", "clicks views users"),
    ],
)
def test_a_header_of_several_rows_is_joined(sg, shop, header, names):
    (sg.folder / "t.csv").write_text(f"{header}\n/tea,1,2,3\n/maps,4,5,6\n")
    columns = ",".join(["url", *names.split()])
    rows = by_path(sg.table("pages", shop / "plain.h5", "--data", "t.csv", "--columns", columns))
    assert list(rows["/maps"].values())[1:] == [4, 5, 6]

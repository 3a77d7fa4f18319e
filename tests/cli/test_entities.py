"""Entities and contact cards, through `search`."""

from harness import page, write_site


def store_of(sg, tmp_path, *bodies):
    """A site with a page for each body: /0.html, /1.html and so on."""
    files = {f"{number}.html": page(body=body) for number, body in enumerate(bodies)}
    files["index.html"] = page(*files)
    return sg.crawl(write_site(tmp_path / "site", files)).path


def counts(rows):
    return [(row["type"], row["value"], row["pages"]) for row in rows]


def test_an_old_number_is_traced_to_its_pages(sg, demo_store):
    rows = sg.table("search", demo_store, "#phone")
    assert [row["value"] for row in rows[:2]] == ["+441144960100", "+441144960999"]
    assert rows[1]["urls"].split() == ["/tenders/how-to-bid.html", "/terms.html"]


def test_faxes_are_not_phones(sg, demo_store):
    faxes = {row["value"] for row in sg.table("search", demo_store, "--entity", "fax")}
    assert faxes == {"+441144960101", "+14125550143", "+492214710129", "+48320000121"}
    assert not faxes & {row["value"] for row in sg.table("search", demo_store, "#phone")}


def test_cards_keep_each_office_apart(sg, demo_store):
    cards = {
        row["zip"]: (row["phone"], row["fax"], row["email"].partition("@")[0])
        for row in sg.table("search", demo_store, "#all")
        if row["address"]
    }
    assert cards == {
        "S9 9ZZ": ("+441144960100", "+441144960101", "sales"),
        "15201": ("+14125550142", "+14125550143", "usa"),
        "50679": ("+492214710120", "+492214710129", "vertrieb"),
        "44-100": ("+48320000120", "+48320000121", "biuro"),
    }


def test_spellings_merge_across_pages(sg, tmp_path):
    store = store_of(
        sg,
        tmp_path,
        "<p>Tel. +49 (0)221 4710-120<p>Domstraße 2, 50668 Köln",
        "<p>Phone: 0221 / 47 10 120<p>Phone: 0221 4710120",
        "<a href='tel:00492214710120'>Ring us</a><p>Domstr. 2<br>D-50668 Köln",
        "<p>+44 20 7946 0018",
    )
    assert counts(sg.table("search", store, "#phone #address")) == [
        ("phone", "+492214710120", 3),
        ("address", "Domstraße 2, 50668 Köln", 2),
        ("phone", "+442079460018", 1),
    ]


def test_words_choose_the_pages(sg, tmp_path):
    store = store_of(sg, tmp_path, "<p>Admissions<p>412-555-0142", "<p>Library<p>412-555-0177")
    assert counts(sg.table("search", store, "admissions #phone")) == [("phone", "+14125550142", 1)]


def test_a_card_is_a_table_row(sg, tmp_path):
    table = (
        "<table><tr><th>Office<th>Fax<th>Phone"
        "<tr><td>1 Ladle St, Erie, PA 16501<td>814-555-0101<td>814-555-0100"
        "<tr><td>2 Mould Rd, York, PA 17401<td>717-555-0101<td>717-555-0100</table>"
    )
    rows = sg.table("search", store_of(sg, tmp_path, table), "#all")
    assert [(row["zip"], row["phone"], row["fax"]) for row in rows] == [
        ("16501", "+18145550100", "+18145550101"),
        ("17401", "+17175550100", "+17175550101"),
    ]


def test_threads_do_not_change_the_result(sg, demo_store):
    one, four = (sg.table("search", demo_store, "#all", "--threads", n) for n in (1, 4))
    assert one == four != []


def test_an_unknown_type_lists_the_valid_ones(sg, demo_store):
    message = sg.fails("search", demo_store, "--entity", "mobile", status=2)
    assert "email, phone, fax, address, zip, date, all" in message

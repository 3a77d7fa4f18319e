"""Links that act are never requested; articles that only use such words are."""

import pytest

from harness import page
from servers import redirect


def link(url, text, attributes=""):
    return f'<a href="{url}" {attributes}>{text}</a> '


ACTIONS = [
    link("/logout", "Bye"),
    link("/account/sign-out/", "Bye"),
    link("/users/7/delete", ""),
    link("/vote/12", "+1"),
    link("/shop?add-to-cart=3", "Buy"),
    link("/cart/add/3", "Buy"),
    link("/index.php?route=checkout/cart/add&product=3", "Buy"),
    link("/x?do=signOut", "Bye"),
    link("/doku.php?id=tea&do=edit", "Change"),
    link("/index.php?title=Tea&action=delete", ""),
    link("/poll.php?vote=up&id=3", "Yes"),
    link("/delete_user.php?id=3", "x"),
    link("/run?_wpnonce=8f3a2b91c0", "Go"),
    link("/s/9", "Log out"),
    link("/b?i=4", "Add to basket"),
    link("/comments/5", "×", 'data-method="delete"'),
    link("/notes/tea/edit", "Edit"),
    link("/notes/tea?was=edit", "Ändern"),
    link("/i/1", "Delete") + link("/i/2", "Delete"),
]

ARTICLES = [
    link("/blog/how-to-delete-an-account-safely", "Delete an account safely"),
    link("/blog/log-out", "Log out"),
    link("/blog/edit-photos?lang=de", "Edit photos"),
    link("/removers", "Removers"),
    link("/sql-delete.html", "DELETE"),
    link("/commands/delete.html", "delete"),
    link("/docs/cli/delete", "delete"),
    link("/docs/auth/logout", "Logout"),
    link("/wiki/Vote", "Vote"),
    link("/tag/edit/", "edit"),
    link("/2024/05/vote/", "Vote"),
    link("/index.php?title=Delete", "Delete"),
    link("/index.php?id=12", "Vote"),
    link("/watch?v=abc", "Watch"),
    link("/polls?sort=vote", "By vote"),
]


def targets(links):
    return {part.split('"')[0] for part in "".join(links).split('href="')[1:]}


@pytest.fixture
def site(serve):
    pages = {url: page(title=url, body=f"About {url}") for url in targets(ACTIONS + ARTICLES)}
    pages["/"] = page("/notes/tea", "/leave")
    pages["/notes/tea"] = page(body="".join(ACTIONS + ARTICLES))
    return serve({**pages, "/leave": redirect("/log-off", 302)})


@pytest.mark.parametrize("options", [[], ["--raw"], ["--user", "me:x"]])
def test_actions_are_never_requested_and_articles_are(sg, site, options):
    store = sg.crawl(site, *options)
    # With credentials, a link that shows a bare verb and a number is not worth the risk.
    doubtful = {"/index.php?id=12", "/polls?sort=vote"} if "--user" in options else set()
    assert (
        set(site.paths) - doubtful == {"/", "/notes/tea", "/leave"} | targets(ARTICLES) - doubtful
    )
    assert store.of_kind("tool") - doubtful == targets(ACTIONS) | {"/log-off"}
    assert store.figures["complete"] is True


def test_actions_can_be_asked_for(sg, site):
    store = sg.crawl(site, "--follow-actions")
    assert targets(ACTIONS) <= set(site.paths) and not targets(ACTIONS) & store.pages
    assert targets(ACTIONS) <= sg.crawl(site, "--follow-actions", "--raw").pages


def test_a_list_does_not_make_an_action_safe(sg, site):
    (sg.folder / "list.txt").write_text("/users/8/delete\n/notes/tea/edit\n")
    sg.crawl(site, "--urls", "list.txt")
    assert not {"/users/8/delete", "/notes/tea/edit"} & set(site.paths)


def test_an_index_or_a_sitemap_vouches_for_a_page_named_like_an_action(sg, serve):
    verbs = [f"/verbs/{name}" for name in ("copy", "delete", "list", "show")]
    server = serve({path: page(title=path) for path in (*verbs, "/terms/logout")})
    server.routes |= {"/": page("/verbs/", "/terms/logout"), "/verbs/": page(*verbs)}
    server.routes["/sitemap.xml"] = server.url + "terms/logout"
    assert sg.crawl(server).pages == {"/", "/verbs/", "/terms/logout", *verbs}


def test_a_wiki_is_not_locked_against_its_editors(sg, serve):
    names = [f"topic-{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    articles = {f"/w?id={name}": name for name in names}
    routes = {url: page(*articles, f"{url}&do=edit", title=name) for url, name in articles.items()}
    server = serve({"/": page(*articles), **routes})
    assert sg.crawl(server).pages == {"/", *articles}
    assert not [path for path in server.paths if "do=edit" in path]


def test_a_verb_joined_to_a_record_is_an_action_if_the_address_says_which(sg, serve):
    actions = ["/delete-post/7", "/remove-tag/tea", "/edit-user?id=7", "/threads/8/delete_comment"]
    articles = ["/remove-stains/2", "/delete-account", "/edit-page/intro/", "/docs/edit-user/roles"]
    routes = {path: page("/", title=path) for path in actions + articles}
    server = serve({"/": page(body="".join(f'<a href="{p}">x</a>' for p in routes)), **routes})
    assert sg.crawl(server).pages == {"/", *articles}
    assert not set(actions) & set(server.paths)

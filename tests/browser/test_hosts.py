"""The site on hosts as they come, and in browsers that cannot run it."""

import re
import shutil
from contextlib import ExitStack

import pytest

from formats.files import share
from tests.browser import hosting
from tests.browser.visitor import Tab, Visitor
from tests.samples import dungeon

GAME = share.encode(dungeon("e2e3"))
NO_INDEX = "index none-at-all;"
NO_SLASH = f"location = {hosting.SUB_PATH[:-1]} {{ try_files $uri/index.html =404; }}"
# What plain HTTP on a local network lacks. Loopback counts as secure, so it has to be taken away.
INSECURE = """
for (const name of ["serviceWorker", "clipboard", "locks", "storage", "share"])
  delete Navigator.prototype[name];
for (const name of ["subtle", "randomUUID"]) delete Crypto.prototype[name];
delete window.caches;
Object.defineProperty(window, "isSecureContext", { value: false });
"""
WATCH_COPYING = "addEventListener('copy', ({ target }) => (window.copied = target.value))"


@pytest.fixture
def host(browser, built, tmp_path):
    """Start nginx, and return it with a visitor, who must meet no script error."""
    with ExitStack() as stack:

        def start(rules="", site=built / "site"):
            server = stack.enter_context(hosting.nginx(tmp_path, site, rules))
            visitor = Visitor(browser, server.url)
            stack.enter_context(visitor.context).add_init_script(WATCH_COPYING)
            return server, visitor

        yield start


def shared_link(tab):
    tab.choose("Share")
    tab.choose("Copy a link")
    tab.hears("on the clipboard")
    return tab.page.evaluate("copied")


def test_stock_nginx_over_plain_http_plays_both_games_and_shares(host):
    server, visitor = host()
    visitor.context.add_init_script(INSECURE)
    tab = visitor.open(f"{GAME}&at=1")
    assert shared_link(tab) == f"{server.url}#{GAME}&at=1"
    tab.follow("dungeon")
    tab.until("location.hash === '#dungeon' && heard.length")
    tab.play(["e2e3"], last_words="Your move.")
    tab.follow("knight")
    tab.hears("Knight Exchange")
    tab.type("HJ")
    tab.hears("Score 1")
    assert visitor.errors == []


def test_with_no_index_for_folders_links_name_the_page_and_it_plays_offline(host):
    server, visitor = host(NO_INDEX)
    assert visitor.context.request.get(server.url).status == 403
    visitor.url += "index.html"
    tab = visitor.open(f"{GAME}&at=1")
    assert shared_link(tab) == f"{server.url}index.html#{GAME}&at=1"
    tab.kept_offline()
    tab.page.goto(f"{server.url}#knight")  # as an installed app starts
    assert tab.started().page.url == f"{server.url}index.html#knight"
    tab.go_offline(server)
    tab.reload().type("hint")
    tab.choose("Take the hint")
    tab.hears("Try")
    assert visitor.errors == []


def test_a_missing_last_slash_is_added(host):
    server, visitor = host(NO_SLASH)
    visitor.url = server.url[:-1]
    assert visitor.context.request.get(visitor.url, max_redirects=0).status == 200
    tab = visitor.open(f"{GAME}&at=1")
    assert shared_link(tab) == f"{server.url}#{GAME}&at=1"
    tab.reload().kept_offline()
    assert tab.page.evaluate("document.querySelector('link[rel=stylesheet]').sheet.cssRules.length")


def test_a_host_that_minifies_is_named_as_the_reason_for_no_offline_copy(host, built, tmp_path):
    site = shutil.copytree(built / "site", tmp_path / "minified")
    for script in site.glob("game-*/*.js"):
        script.write_text(re.sub(r"(?m)^// .*\n", "", script.read_text("utf-8")), "utf-8")
    tab = host(site=site)[1].open("knight")
    assert "will not work offline, because this site's host changes" in tab.page.inner_text("#altered")
    tab.page.click("#altered button")
    assert not tab.page.query_selector("#altered")
    tab.type("HJ")
    tab.hears("Score 1")


@pytest.mark.parametrize("file", ["session.js", "pyodide.asm.js", "pyodide.asm.wasm"])
def test_a_browser_that_cannot_read_the_code_is_told_that_it_is_too_old(host, built, file):
    _, visitor = host()
    (path,) = built.glob(f"site/*/{file}")
    unreadable = b"?" * 4 + path.read_bytes()[4:]  # as new syntax looks to an old browser
    visitor.context.route(f"**/{file}", lambda route: route.fulfill(response=route.fetch(), body=unreadable))
    tab = Tab(visitor.context.new_page())
    tab.page.goto(visitor.url)
    tab.until("document.body.dataset.state === 'failed'")
    assert tab.page.inner_text("#status").startswith("This browser is too old for the games. They need")

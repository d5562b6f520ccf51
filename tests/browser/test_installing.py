"""The site as an app: installing it, and asking the browser to keep its storage."""

from tests.browser.visitor import PATIENCE_MS, Tab, launch_options

COUNT_REQUESTS = """
window.requests = 0;
if (isSecureContext) {  // a new tab's blank page is not
  const persist = navigator.storage.persist.bind(navigator.storage);
  navigator.storage.persist = () => (requests++, persist());
}
"""
GRANTED = """async () => {
  const { durability } = await import(new URL("durability.js", document.querySelector("script[src]").src));
  return durability.granted();
}"""


def test_chromium_would_install_the_site_even_offline(browser, server, tmp_path):
    # Chromium installs nothing in a private window, which is what Playwright's usual contexts are.
    with browser.browser_type.launch_persistent_context(tmp_path, **launch_options()) as profile:
        profile.set_default_timeout(PATIENCE_MS)
        page = profile.new_page()
        devtools = profile.new_cdp_session(page)

        def objections():
            errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
            return [error["errorId"] for error in errors]

        page.goto(server.url + "licences/brainware.txt")
        assert "no-manifest" in objections()
        page.goto(server.url + "index.html#knight")
        Tab(page).kept_offline()
        assert objections() == []
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == manifest["id"] == server.url

        server.stop()
        devtools.send("Network.clearBrowserCache")
        page.reload()
        assert objections() == []


def test_persistent_storage_is_asked_for_at_the_first_stored_move(visit):
    visitor = visit()
    visitor.context.add_init_script(COUNT_REQUESTS)
    tab = visitor.open("knight")
    tab.kept_offline()
    assert (tab.page.evaluate("requests"), tab.page.evaluate(GRANTED)) == (0, False)
    tab.page.evaluate("() => { navigator.storage.persist = async () => Boolean(++requests) }")
    tab.type("HJ")
    tab.type("AG")
    tab.hears("Score 2")
    assert (tab.page.evaluate("requests"), tab.page.evaluate(GRANTED)) == (1, True)
    tab.reload().until("requests === 1")

"""What the browser can do."""

from typing import Protocol
from urllib.parse import urlsplit

from remake.export.kinds import PAGE
from remake.play.players.computer import ComputerSeat
from remake.shell.platform import Clipboard, Platform, Transfers
from remake.web.opponent import Worker, WorkerChannel
from remake.web.storage import BrowserStorage, Store


class Browser(Protocol):
    """The services that page/session.js hands to Python."""

    site: str  # the page's folder, as an address that ends in "/"
    store: Store
    transfers: Transfers
    clipboard: Clipboard

    def channel(self, opponent: str) -> Worker: ...


def browser_platform(browser: Browser) -> Platform:
    return Platform(
        BrowserStorage(browser.store, urlsplit(browser.site).path),
        lambda built_in, seed: ComputerSeat(WorkerChannel(browser.channel(built_in.label)), built_in, seed),
        print,  # to the browser's console; the live region has the screen's own words
        transfers=browser.transfers,
        clipboard=browser.clipboard,
        site=browser.site,
        exports=(PAGE,),  # a GIF needs Pillow, which has no build for the browser
    )

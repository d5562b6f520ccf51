"""A data folder, with its real paths at hand."""

from remake.play import home
from remake.play.storage.folder import FolderStorage, data_folder


class Home(home.Home):
    def __init__(self, folder=None):
        self.folder = folder or data_folder()
        self.saves, self.replays, self.printed = (self.folder / n for n in ("saves", "replays", "printed"))
        super().__init__(FolderStorage(self.folder))

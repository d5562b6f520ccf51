"""The menu at the left of every title bar."""

from collections.abc import Callable
from functools import partial

from remake.os2.pm.window import MenuItem, Window
from remake.shell.events import Callback


def system_menu(
    window: Window, start_drag: Callable[[tuple[int, int] | None], None], show_window_list: Callback
) -> list[MenuItem]:
    """`start_drag` is given the edges to pull, or None to move the whole window."""

    def free() -> bool:
        return not window.restored_area

    move = MenuItem("~Move", partial(start_drag, None), enabled=free, shortcut="Alt+F7")
    close = MenuItem("~Close", window.close, shortcut="Alt+F4")
    if window.is_dialog:
        return [move, close]
    return [
        MenuItem("~Restore", window.toggle_maximized, enabled=lambda: not free(), shortcut="Alt+F5"),
        move,
        MenuItem("~Size", partial(start_drag, (1, 1)), enabled=free, shortcut="Alt+F8"),
        MenuItem("Mi~nimize", window.minimize, shortcut="Alt+F9"),
        MenuItem("Ma~ximize", window.toggle_maximized, enabled=free, shortcut="Alt+F10"),
        MenuItem("~Hide", window.hide, shortcut="Alt+F11"),
        MenuItem(),
        close,
        MenuItem(),
        MenuItem("Window ~list", show_window_list),
    ]

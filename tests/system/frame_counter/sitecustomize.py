"""Python runs this first in a window's process. It adds a byte to a file after each frame.

A test can then wait until its key has been handled, however slowly the frames come.
"""

import os

# Popped, so that the processes which the program starts are left alone.
if path := os.environ.pop("BRAINWARE_TEST_FRAMES", None):
    import pyxel

    counter, flip = os.open(path, os.O_WRONLY | os.O_APPEND), pyxel.flip

    def flip_and_count():
        flip()
        os.write(counter, b".")

    pyxel.flip = flip_and_count

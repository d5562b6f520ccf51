"""The program above its screens: the stack of them, the ways between them, and what opens from outside."""

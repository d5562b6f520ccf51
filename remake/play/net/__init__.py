"""ChessNet: Dungeon Chess between two machines. docs/chessnet.md gives the messages."""

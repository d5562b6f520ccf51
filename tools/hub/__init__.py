"""The hub: a server that referees ChessNet games, signs their replays, and serves the site."""

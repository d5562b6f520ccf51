"""One module for each subcommand, beside `launch` and `chessnet`, which several of them share."""

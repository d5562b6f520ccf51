"""The authors' own texts, for a user who has them. None of their words ship with the program."""

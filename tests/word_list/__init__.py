"""A third kind of document, a list of words. It shows that a kind needs only a folder like this."""

NAME = "list"
SAMPLES = {"fruit.words": b"words\napple\npear\nplum\n"}

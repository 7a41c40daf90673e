"""The only code that touches Textual's driver: input, cell diff, pacing and hang-up.

Textual's own driver repaints whole lines, queues output without limit, blocks when the terminal
stalls, and dies on one invalid input byte. This one keeps two grids, the one wanted and the one
on the terminal, and sends the difference no faster than the terminal takes it.
"""

"""A walk as the keys play it. The rules of motion are in `walking/`; this only chooses pushes.

A terminal reports no key releases, and repeats only the last key that is held. So each key says
what to do from now on, and saying it again changes nothing.
"""

from itertools import zip_longest


def differences(old, new):
    rows = enumerate(zip_longest(old.words, new.words, fillvalue="nothing"), start=1)
    return [f"row {row}: {was} became {now}" for row, (was, now) in rows if was != now]

"""The `tui-editor` command."""

import gc

# Collections during the imports find nothing, and cost an eighth of the start-up time.
GC_THRESHOLDS = (200_000, 20, 100)


def run() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    from .cli.main import main
    from .core.base.locales import follow_locale

    follow_locale()
    try:
        main(prog_name="tui-editor")
    finally:
        gc.freeze()  # nor is there any point in one on the way out


if __name__ == "__main__":
    run()

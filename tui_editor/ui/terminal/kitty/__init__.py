"""Real pixels by the kitty graphics protocol: images are uploaded once, and then only placed."""

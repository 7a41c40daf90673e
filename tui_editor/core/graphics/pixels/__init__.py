"""From a picture's layers to one image, and the caches that make the next frame cheap."""

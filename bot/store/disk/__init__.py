"""Guild files as files: finding, copying, measuring and erasing them."""

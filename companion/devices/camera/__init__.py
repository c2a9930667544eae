"""The camera as a device: where its frames come from, and the thread that follows them."""

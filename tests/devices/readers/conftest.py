from tests.firmware.bench import pico, quick_retries, usb  # noqa: F401

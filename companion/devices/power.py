"""Shuts the Pi down, by asking logind: the service can't use sudo, and a polkit rule allows it just this."""

import subprocess

PATIENCE = 10.0


def shut_down() -> str:
    """Empty once the shutdown has begun; otherwise why it hasn't, in a line."""
    try:
        asked = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
        )
    except FileNotFoundError:
        return "systemctl isn't installed"
    except OSError as error:
        return f"systemctl can't be run ({error.strerror})"
    except subprocess.TimeoutExpired:
        return "the system didn't answer"
    if asked.returncode == 0:
        return ""
    complaint = asked.stderr.strip()
    if any(words in complaint.lower() for words in ("interactive authentication", "access denied")):
        return "not allowed; run the installer"
    return complaint.splitlines()[0] if complaint else f"systemctl failed ({asked.returncode})"

"""What is wrong with a reader and how to mend it, in the same words for the table and the doctor."""

import errno

from ..worker import Mendable


class Busy(Mendable):
    def __init__(self, path: str) -> None:
        super().__init__(f"another program is using {path}", "stop it (it may be the companion's service)")


class Unplugged(Mendable):
    def __init__(self, path: str) -> None:
        super().__init__(f"nothing is plugged in at {path}", "plug the reader in")


def mute_chip() -> Mendable:
    return Mendable("the PN532 isn't answering", "check its four wires, and that both switches are off (HSU)")


def noise(kind: str) -> Mendable:
    if kind == "keyboard":
        return Mendable("its keys make no code", "scan again, or slow its typing")
    return Mendable("only noise", "check baud and framing")


def diagnose(error: Exception, path: str, group: str = "dialout") -> Mendable:
    if isinstance(error, Mendable):
        return error
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return Unplugged(path)
        case errno.EACCES | errno.EPERM:
            return Mendable(f"no permission for {path}", f"add this user to the {group} group")
        case errno.EAGAIN | errno.EBUSY:
            return Busy(path)
    return Mendable(f"{path} isn't answering ({error})", "check its cable")

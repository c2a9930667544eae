"""`serve`, `doctor` and `flash`: the table and its devices."""

import gc

from ..storage import folders
from .common import Args, Commands, Failure, add_cards_option, add_settings_option, command, library_with


def add_to(commands: Commands) -> None:
    serve = command(commands, "serve", _serve, "run the table")
    serve.add_argument("--host", help="the address to listen on (default: all of this machine's)")
    serve.add_argument("--port", type=int, help="default: 8080; 0 takes any free port")
    serve.add_argument("--join-code", metavar="CODE", help="use this instead of the table's own code")
    serve.add_argument("--reader", action="append", default=[], metavar="p1=PORT", help="a serial reader")
    add_cards_option(serve)
    night = serve.add_argument_group("several boxes")
    night.add_argument("--mqtt", metavar="mqtt://HOST:PORT", help="link to this broker; mqtts:// for TLS")
    night.add_argument("--name", help="this table's name among the others")
    for flag, does in (
        ("--gather", "be the host: collect the others' tables and matches"),
        ("--follow", "take the host's cards, decks and pairings"),
    ):
        night.add_argument(flag, action="store_true", default=None, help=does)
    night.add_argument("--password-file", metavar="FILE", help="the password of mqtt://USER@HOST")
    night.add_argument("--ca-file", metavar="FILE", help="the certificate to trust for mqtts://")
    doctor = command(commands, "doctor", _doctor, "check the installation and each device")
    for parser in (serve, doctor):
        add_settings_option(parser)
        about = "a camera over the mat: usb, pi, a device, an MJPEG address or a video file"
        parser.add_argument("--camera", metavar="SOURCE", help=about)
    flash = command(commands, "flash", _flash, "put the firmware on a reader pod", data=False)
    flash.add_argument("port", nargs="?", metavar="PORT", help="default: the Pico that is plugged in")


def _serve(args: Args) -> int:
    # What is loaded at the start never becomes garbage, so the collector is told to pass it by.
    gc.disable()
    from .. import app, config

    gc.freeze()
    gc.enable()

    try:
        night = {key: getattr(args, key) for key in config.NightSettings.__struct_fields__}
        settings = config.load(
            args.settings,
            args.data,
            host=args.host,
            port=args.port,
            readers=args.reader,
            night=night,
            camera=args.camera,
        )
        if args.camera:
            _check_camera(args.camera)
        folders.check_library(args.data)
        app.serve(settings, args.data, library_with(args.cards, args.data, args), args.join_code)
    except config.BadSettings as error:
        raise Failure(error) from error
    return 0


def _check_camera(source: str) -> None:
    """One in the settings is only reported, so that a box still plays without it."""
    from ..camera import CameraError, check_installed

    try:
        check_installed()
        from ..devices.camera.sources import check

        check(source)
    except CameraError as error:
        raise Failure(error) from error


def _doctor(args: Args) -> int:
    from .. import doctor

    return doctor.run(args.settings, args.data, args.camera)


def _flash(args: Args) -> int:
    from ..devices import flash

    return flash.main(args.port)

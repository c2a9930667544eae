"""One shop barcode is read as UPC-A's 12 digits, EAN-13's 13 or UPC-E's 8, depending on the reader."""

import re

# UPC-E leaves out a run of zeros. Each is a UPC-A less its check digit, and what is kept; the first fit wins.
_SHORTENINGS = (
    (r"([01]..)([012])0000(...)", r"\1\3\2"),
    (r"([01]...)00000(..)", r"\g<1>\g<2>3"),
    (r"([01]....)00000(.)", r"\g<1>\g<2>4"),
    (r"([01].....)0000([5-9])", r"\1\2"),
)


def forms(code: str) -> list[str]:
    """The code itself, and then its other forms if it is a UPC with the right check digit."""
    if not re.fullmatch(r"[0-9]{8}|0?[0-9]{12}", code):
        return [code]
    upc_a = _lengthened(code) if len(code) == 8 else code[-12:]
    checked = (3 * sum(map(int, upc_a[::2])) + sum(map(int, upc_a[1::2]))) % 10 == 0
    known = [upc_a, f"0{upc_a}", *_shortened(upc_a)]
    return list(dict.fromkeys([code, *known])) if checked and code in known else [code]


def _lengthened(upc_e: str) -> str:
    body, last, check = upc_e[:6], upc_e[6], upc_e[7]
    if last in "012":
        return f"{body[:3]}{last}0000{body[3:]}{check}"
    if last in "34":
        return f"{body[: int(last) + 1]}00000{body[int(last) + 1 :]}{check}"
    return f"{body}0000{last}{check}"


def _shortened(upc_a: str) -> list[str]:
    fits = ((re.fullmatch(pattern, upc_a[:-1]), kept) for pattern, kept in _SHORTENINGS)
    return [fit.expand(kept) + upc_a[-1] for fit, kept in fits if fit][:1]

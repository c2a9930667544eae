"""Merges the bookmarks of two copies of one match."""

from collections.abc import Callable, Iterator, Sequence

from .bookmarks import Bookmark, latest

Test = Callable[[Bookmark, Bookmark], bool]


def merged(
    ours: Sequence[Bookmark], theirs: Sequence[Bookmark], in_place: Callable[[Bookmark], bool]
) -> Iterator[tuple[Bookmark | None, Bookmark]]:
    """Each of theirs as it should be stored, after the one of ours that it is, if any.

    `in_place` says whether a bookmark still stands at the move that it was made at.
    """

    # One from format 1 has no uid, and is known by its moment.
    def alike(one: Bookmark, other: Bookmark) -> bool:
        return not (one.uid and other.uid) and one.about == other.about

    def same_move(one: Bookmark, other: Bookmark) -> bool:
        return alike(one, other) and one.number == other.number

    def moved_back(one: Bookmark, other: Bookmark) -> bool:
        return alike(one, other) and not in_place(one if one.number < other.number else other)

    surest_first: list[Test] = [
        lambda one, other: bool(one.uid) and one.uid == other.uid,
        lambda one, other: same_move(one, other) and _share_a_wording(one, other),
        lambda one, other: moved_back(one, other) and _share_a_wording(one, other),
        same_move,
        moved_back,
    ]
    free, waiting = list(ours), list(theirs)
    for same in surest_first:
        for mark in waiting.copy():
            if own := next((each for each in free if same(each, mark)), None):
                free.remove(own)
                waiting.remove(mark)
                yield own, _with_newer_note(own, mark)._replace(uid=own.uid or mark.uid)
    yield from ((None, mark) for mark in waiting)


def _share_a_wording(one: Bookmark, other: Bookmark) -> bool:
    return one.note == other.note or any({one.note, *one.earlier} & {other.note, *other.earlier})


def _with_newer_note(ours: Bookmark, theirs: Bookmark) -> Bookmark:
    """If neither note was made from the other, ours stays and theirs becomes an earlier wording."""
    ahead, behind = _follows(theirs, ours), _follows(ours, theirs)
    # Both hold where a note was changed and then changed back.
    newer = ahead and (not behind or len(theirs.earlier) > len(ours.earlier))
    kept, other = (theirs, ours) if newer else (ours, theirs)
    unknown = [each for each in (*other.earlier, other.note) if each not in ("", kept.note, *kept.earlier)]
    return ours._replace(note=kept.note, earlier=latest([*kept.earlier, *dict.fromkeys(unknown)]))


def _follows(later: Bookmark, first: Bookmark) -> bool:
    return first.note in later.earlier or not (first.note or first.earlier)

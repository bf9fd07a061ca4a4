"""Matches labels by name, unless renumbering or moving has given a name to another scene."""

from functools import cache

from kagpy.compiler.ids.seeds import holds_most, unique_runs
from kagpy.compiler.ids.sides import FREE, Pair, Side, meetings, runs_of, singles
from kagpy.compiler.ids.units import LABEL, STOP


def kept_labels(old: Side, new: Side) -> list[Pair]:
    """Those that have their name and their script still, however much their scenes have changed."""
    pairs = meetings(old.names, new.names)
    return _unless_contradicted(
        old, new, [(i, j) for i, j in pairs if old.partners[i] == FREE == new.partners[j]]
    )


def moved_labels(old: Side, new: Side) -> list[Pair]:
    def names(side: Side) -> dict[str, int]:
        labels = [n for n in side.free if side.units[n].sort == LABEL]
        return singles([side.units[n].text for n in labels], labels)

    return _unless_contradicted(old, new, meetings(names(old), names(new)))


def relabelled_lines(old: Side, new: Side) -> list[Pair]:
    """Between two matched units, labels have come or gone and nothing else has changed."""

    def lines(side: Side, run: range) -> dict[int, tuple[str, str]]:
        return {
            n: (side.units[n].speaker, side.keys[n]) for n in run if side.units[n].sort != LABEL
        }

    between = {(run.start - 1, run.stop): run for run in runs_of(new.free)}
    pairs: list[Pair] = []
    for run in runs_of(old.free):
        if now := between.get((old.partners[run.start - 1], old.partners[run.stop])):
            olds, news = lines(old, run), lines(new, now)
            if [*olds.values()] == [*news.values()]:
                pairs += zip(olds, news, strict=True)
    return pairs


def without_stand_ins(old: Side, new: Side, pairs: list[Pair]) -> list[Pair]:
    """A scene that stands elsewhere word for word is not the changed one that has its place."""
    olds = {i: _contents(old, i) for i in old.landmarks[:-1] if old.partners[i] == FREE}
    news = {j: _contents(new, j) for j in new.landmarks[:-1] if new.partners[j] == FREE}
    moved = {*olds.values()} & {*news.values()} - {frozenset()}

    def is_stand_in(i: int, j: int) -> bool:
        was, now = olds.get(old.scene_of(i).start - 1), news.get(new.scene_of(j).start - 1)
        return was in moved and now is not None and now != was

    return [pair for pair in pairs if not is_stand_in(*pair)] if moved else pairs


def _contents(side: Side, label: int) -> frozenset[str]:
    """A scene gains a stop when it comes to end a script."""
    return frozenset(side.keys[n] for n in side.scene_of(label) if side.units[n].sort != STOP)


def _unless_contradicted(old: Side, new: Side, pairs: list[Pair]) -> list[Pair]:
    """Where the lines below a label show it to be another, they are matched in its stead."""
    runs = _runs_in_free_scenes(old, new) if pairs else []
    to_new, to_old = old.partners.copy(), new.partners.copy()
    for i, j in runs:
        to_new[i], to_old[j] = j, i

    def is_borne_out(i: int, j: int) -> bool:
        before, after = old.scene_of(i), new.scene_of(j)
        went = next((to_new[n] for n in before if to_new[n] != FREE), FREE)
        if went in after:
            return True
        came = next((to_old[n] for n in after if to_old[n] != FREE), FREE)
        if came != FREE:
            return came in before
        return went == FREE or holds_most(new.keys_in(after), old.keys_in(before))

    false = dict(pair for pair in pairs if not is_borne_out(*pair))
    olds = {n for i in false for n in old.scene_of(i)}
    news = {n for j in false.values() for n in new.scene_of(j)}
    true = [(i, j) for i, j in pairs if i not in false]
    return true + [(i, j) for i, j in runs if i in olds or j in news]


def _runs_in_free_scenes(old: Side, new: Side) -> list[Pair]:
    """A run of common lines may be chance, so it counts only where nothing else is matched."""

    @cache
    def is_free(side: Side, scene: range) -> bool:
        return side.is_free(range(scene.start - 1, scene.stop))

    return [
        (i, j)
        for i, j in unique_runs(old, new)
        if is_free(old, old.scene_of(i)) and is_free(new, new.scene_of(j))
    ]

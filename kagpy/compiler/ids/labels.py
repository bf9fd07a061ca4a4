"""Matches labels by name, unless renumbering or moving has given a name to another scene."""

from functools import cache

from kagpy.compiler.ids.alignment import undisputed
from kagpy.compiler.ids.seeds import holds_most, unique_runs
from kagpy.compiler.ids.sides import FREE, Pair, Side, meetings, singles
from kagpy.compiler.ids.units import LABEL, SCRIPT, STOP

_MOST_RIVALS = 32


def kept_landmarks(old: Side, new: Side) -> list[Pair]:
    """The top of each script, and each label that has its name and its script still."""
    return _unless_contradicted(old, new, _nearest_twins(old, new, meetings(old.names, new.names)))


def moved_labels(old: Side, new: Side) -> list[Pair]:
    def names(side: Side) -> dict[str, int]:
        labels = [n for n in side.free if side.units[n].sort == LABEL]
        return singles([side.units[n].text for n in labels], labels)

    return _unless_contradicted(old, new, meetings(names(old), names(new)))


def without_stand_ins(old: Side, new: Side, pairs: list[Pair]) -> list[Pair]:
    """A scene that stands elsewhere word for word is not the changed one that has its place."""
    olds = {i: _contents(old, i) for i in old.landmarks[:-1] if old.partners[i] == FREE}
    news = {j: _contents(new, j) for j in new.landmarks[:-1] if new.partners[j] == FREE}
    moved = {*olds.values()} & {*news.values()} - {frozenset()}

    def is_stand_in(i: int, j: int) -> bool:
        was, now = olds.get(old.scene_of(i).start - 1), news.get(new.scene_of(j).start - 1)
        return was in moved and now is not None and now != was

    return [pair for pair in pairs if not is_stand_in(*pair)] if moved else pairs


def _nearest_twins(old: Side, new: Side, pairs: list[Pair]) -> list[Pair]:
    """Several scripts may have nearly the same scene, under the same name.

    One that has changed may really be another of them, moved in. That is believed only if the old
    scene has turned up elsewhere; otherwise the name counts for nothing, and the neighbours decide.
    """
    namesakes = dict(pairs)
    by_name: dict[str, list[int]] = {}
    for i in old.landmarks:
        if old.units[i].sort == LABEL:
            by_name.setdefault(old.units[i].text, []).append(i)

    def distance(i: int, j: int) -> int:
        return len(old.keys_in(old.scene_of(i)) ^ new.keys_in(new.scene_of(j)))

    @cache
    def unclaimed() -> set[frozenset[str]]:
        same = {j for i, j in pairs if not distance(i, j)}
        return {_contents(new, j) for j in new.landmarks[:-1] if j not in same}

    for labels in [labels for labels in by_name.values() if len(labels) > 1]:
        unsure = [i for i in labels if old.is_free(old.scene_of(i))]
        unsure = [i for i in unsure if i not in namesakes or distance(i, namesakes[i])]
        nearest = []
        for i, j in [(i, namesakes.pop(i)) for i in unsure if i in namesakes]:
            distances = {rival: distance(rival, j) for rival in [i, *unsure[:_MOST_RIVALS]]}
            least = min(distances.values())
            rivals = [rival for rival in distances if distances[rival] == least]
            if i in rivals:
                nearest.append((i, j))
            elif _contents(old, i) in unclaimed():
                nearest += [(rival, j) for rival in rivals]
        namesakes.update(undisputed(nearest))
    return list(namesakes.items())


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
        if went in after or old.units[i].sort == SCRIPT:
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
    is_old_free, is_new_free = cache(old.is_free), cache(new.is_free)
    return [
        (i, j)
        for i, j in unique_runs(old, new)
        if is_old_free(old.scene_of(i)) and is_new_free(new.scene_of(j))
    ]

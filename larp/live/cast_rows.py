"""A character's row on the board."""

from larp.live import challenges, foes, fragments
from larp.live.fragments import Row, row
from larp.live.snapshot import Snapshot
from larp.models import Character, Reveal
from larp.text.data import as_data
from rules.core.display import Description, Tag

# About as many as fit on a row's line, after her form and state.
TAG_LETTERS = 30
SEEN: dict[str, str] = {
    Reveal.HIDDEN: "hidden",
    Reveal.WORDS: "players see state",
    Reveal.TRACK: "players see track",
}


def cast_row(snapshot: Snapshot, character: Character) -> Row:
    description = snapshot.describe(character, staff=True)
    short_name = snapshot.short_names(character.scene_id)[character.name]
    figure, scars = snapshot.chronicle.system.controls.figure, snapshot.scar_effects(character)
    # What holds all night is only named. Choosing the row tells what it does.
    lasting = [each.name for each in scars] + [each.text for each in description.always]
    tags = *description.tags, *map(Tag, lasting)
    fitting = _fitting(tags)
    notes = list(filter(None, [_tags(description), *_about(character, description)]))
    return row(
        "cast_row",
        f"row-{character.uuid}",
        uuid=str(character.uuid),
        data=_data(snapshot, character, description, short_name, notes),
        name=character.name,
        short_name=short_name,
        notes=" · ".join(notes),
        hidden=character.reveal == Reveal.HIDDEN,
        alias=character.alias,
        form=description.form,
        track=fragments.track(description.levels),
        armor=tuple(item for item in description.armor if item.counts),
        headline=description.headline,
        penalty=description.penalty,
        tone=description.tone,
        badges=snapshot.timer(character).badges(fitting),
        more=len(tags) - len(fitting),
        heading=figure and figure.heading,
        figure=next((p.left for p in description.pools if figure and p.key == figure.pool), None),
        dying=description.dying,
        dead=description.dead,
    ).popitem()


def _about(character: Character, description: Description) -> tuple[str, ...]:
    alias = character.alias and f"as “{character.alias}”"
    return alias, description.nature, SEEN.get(character.reveal, "")


def _tags(description: Description) -> str:
    return ", ".join(
        f"{tag.text} {tag.until}".strip() + f" ({tag.reminder})" * bool(tag.reminder)
        for tag in description.row_tags
    )


def _data(
    snapshot: Snapshot,
    character: Character,
    description: Description,
    short_name: str,
    notes: list[str],
) -> str:
    """`Character` in static/js/board/scene.js."""
    figure = character.chronicle.system.controls.figure
    pools = (
        pool
        for pool in description.pools
        if pool.column and pool.left is not None and not (figure and pool.key == figure.pool)
    )
    return as_data(
        {
            "uuid": character.uuid,
            "seat": character.seat,
            "name": character.name,
            "shortName": short_name,
            "side": character.on_side.value,
            "copyOf": character.copy_of,
            "dead": description.dead,
            "state": description.headline,
            "pools": [(pool.label, pool.left) for pool in pools],
            "scars": [str(each) for each in snapshot.scar_effects(character)],
            "notes": notes,
            "attacks": foes.attacks_of(character),
            "contestant": challenges.in_scene(snapshot, character, staff=True)
            if character.chronicle.plays_challenges
            else None,
        }
    )


def _fitting(tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """All that are fatal. Otherwise the first, and the second if at least its name fits."""
    if not tags[1:]:
        return tags
    if tags[1].fatal:
        return tuple(tag for tag in tags if tag.fatal)
    needed = len(str(tags[0]) + tags[0].reminder + (tags[1].text or tags[1].until))
    return tags[: 1 if needed > TAG_LETTERS else 2]

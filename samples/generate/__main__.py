"""Write every sample asset: run ``python -m samples.generate`` from the repository root."""

from pathlib import Path

from . import aurora, characters, harbor, hill, sound, voices, warehouse, winter

SAMPLES = Path(__file__).resolve().parent.parent


def main() -> None:
    hill.draw(dusk=False).save(SAMPLES / "hello/bgimage/bg001.jpg")
    hill.draw(dusk=True).save(SAMPLES / "hello/bgimage/bg002.jpg")
    characters.hana("calm").save(SAMPLES / "hello/fgimage/hana.png")
    characters.hana("smile").save(SAMPLES / "hello/fgimage/hana_smile.png")
    sound.save(sound.morning(), SAMPLES / "hello/bgm/morning.ogg")
    sound.save(sound.chime(), SAMPLES / "hello/sound/chime.ogg")
    voices.record(SAMPLES / "hello", ("",))

    harbor.draw().save(SAMPLES / "harbor/bgimage/harbor.jpg")
    warehouse.draw().save(SAMPLES / "harbor/bgimage/warehouse.jpg")
    characters.mira("calm").save(SAMPLES / "harbor/fgimage/mira.png")
    characters.mira("smile").save(SAMPLES / "harbor/fgimage/mira_smile.png")
    characters.mira("worried").save(SAMPLES / "harbor/fgimage/mira_worried.png")
    sound.save(sound.tide(), SAMPLES / "harbor/bgm/tide.ogg")
    sound.save(sound.coins(), SAMPLES / "harbor/sound/coins.ogg")
    sound.save(sound.door(), SAMPLES / "harbor/sound/door.ogg")

    showcase(SAMPLES / "showcase")


def showcase(folder: Path) -> None:
    pictures = {
        "bgimage/village.jpg": winter.village(night=False),
        "bgimage/village_night.jpg": winter.village(night=True),
        "bgimage/lake.jpg": winter.lake(),
        "fgimage/hana.png": characters.hana("calm"),
        "fgimage/hana_smile.png": characters.hana("smile"),
        "fgimage/hana_worried.png": characters.hana("worried"),
        "fgimage/mira.png": characters.mira("calm"),
        "fgimage/mira_smile.png": characters.mira("smile"),
        "fgimage/scarf.png": winter.scarf(),
        "fgimage/lantern.png": winter.lantern(),
        "image/flake.png": winter.button(lit=False),
        "image/flake_lit.png": winter.button(lit=True),
    }
    for name in ("hana", "mira"):
        pictures[f"fgimage/{name}_half.png"] = characters.mouth(name, 7)
        pictures[f"fgimage/{name}_open.png"] = characters.mouth(name, 16)
    for name, picture in pictures.items():
        picture.save(folder / name)
    winter.swirl().save(folder / "image/swirl.png", optimize=True)
    aurora.save(pictures["bgimage/lake.jpg"], folder / "video/aurora.ogv")
    sound.save(sound.snowfall(), folder / "bgm/snowfall.ogg")
    sound.save(sound.gust(), folder / "sound/gust.ogg")
    sound.save(sound.chime(), folder / "sound/chime.ogg")
    voices.record(folder, ("", "ja"))


if __name__ == "__main__":
    main()

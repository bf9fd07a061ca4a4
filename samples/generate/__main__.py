"""Write every sample asset: run ``python -m samples.generate`` from the repository root."""

from pathlib import Path

from . import characters, harbor, hill, sound, warehouse

SAMPLES = Path(__file__).resolve().parent.parent


def main() -> None:
    hill.draw(dusk=False).save(SAMPLES / "hello/bgimage/bg001.jpg")
    hill.draw(dusk=True).save(SAMPLES / "hello/bgimage/bg002.jpg")
    characters.hana("calm").save(SAMPLES / "hello/fgimage/hana.png")
    characters.hana("smile").save(SAMPLES / "hello/fgimage/hana_smile.png")
    sound.save(sound.morning(), SAMPLES / "hello/bgm/morning.ogg")
    sound.save(sound.chime(), SAMPLES / "hello/sound/chime.ogg")

    harbor.draw().save(SAMPLES / "harbor/bgimage/harbor.jpg")
    warehouse.draw().save(SAMPLES / "harbor/bgimage/warehouse.jpg")
    characters.mira("calm").save(SAMPLES / "harbor/fgimage/mira.png")
    characters.mira("smile").save(SAMPLES / "harbor/fgimage/mira_smile.png")
    characters.mira("worried").save(SAMPLES / "harbor/fgimage/mira_worried.png")
    sound.save(sound.tide(), SAMPLES / "harbor/bgm/tide.ogg")
    sound.save(sound.coins(), SAMPLES / "harbor/sound/coins.ogg")
    sound.save(sound.door(), SAMPLES / "harbor/sound/door.ogg")


if __name__ == "__main__":
    main()

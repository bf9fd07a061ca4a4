"""Finds a text's translation: in the exact locale, then in its language."""

from kagpy.story.model import Json, Story


def locale_chain(code: str, default: str) -> list[str]:
    """The locales to try before the story's own language, such as `pt_BR` and `pt`."""
    chain = []
    while code and code != default:
        chain.append(code)
        code = code.rpartition("_")[0]
    return chain


class Locales:
    def __init__(self, story: Story, chain: list[str]) -> None:
        self._locales = [story.locales[code] for code in chain if code in story.locales]

    def text(self, text_id: str) -> str | list[Json] | None:
        """Plain words, or segments. Either may be empty on purpose; None is a missing one."""
        for locale in self._locales:
            if text_id in locale["texts"]:
                found: str | list[Json] = locale["texts"][text_id]
                return found
        return None

    def table(self, name: str) -> dict[str, str]:
        """The `phrases`, or the `assets` that stand in for others."""
        return {k: v for locale in reversed(self._locales) for k, v in locale[name].items()}

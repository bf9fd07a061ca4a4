"""Writes a passage as KAG."""

from functools import reduce

from attrs import Factory, define, evolve

from kagpy.importers import kag
from kagpy.importers.draft import FIRST, Script, Target
from kagpy.importers.twee.layout import mark_pages
from kagpy.importers.twee.page import Page, Screen
from kagpy.importers.twee.tree import (
    Ask,
    Break,
    Do,
    Goto,
    If,
    Include,
    Link,
    Node,
    Print,
    Remark,
    Speaker,
    Style,
    Text,
    always_leaves,
    always_offers,
    is_blank,
    walk,
)  # fmt: skip

DESTINATION = "tf.passage"
FOLLOW = Target(FIRST, "follow_link")
_LIVE = "f.kag_links"
"""The numbers of the links that can still be picked, in a passage that has to know."""


@define
class Places:
    passages: dict[str, Target]
    labels: kag.Names
    has_speakers: bool
    parts: dict[str, Target] = Factory(dict)
    """Where a passage is called, when it is included."""
    shown: set[str] = Factory(set)
    """The included passages that show something."""


class PassageWriter:
    def __init__(self, places: Places, script: Script, label: str) -> None:
        self._places, self._script, self._label = places, script, label
        self._page = Page(script, places.has_speakers)
        self._stretches: list[tuple[Target, Link, int]] = []
        self._links: list[str] = []
        """Each link as it is written, if they are being tracked."""
        self._tracks = False
        self._is_revealing = False
        self._may_page = True

    def write(self, nodes: list[Node]) -> None:
        links = [node for node in walk(nodes) if isinstance(node, Link)]
        reveals = not all(always_leaves(link.body) for link in links)
        self._tracks = reveals or (bool(links) and not always_offers(nodes))
        self._script.add("[cm]", *[kag.tag("eval", exp=f"{_LIVE} = []")] * self._tracks)
        self._play(nodes)
        if not always_leaves(nodes):
            self._stop(bool(links), is_sure=always_offers(nodes))
        again = self._fresh("again") if reveals else None
        self._is_revealing = True
        for target, link, number in self._stretches:
            self._write_stretch(target, link, number, again)
        if again:
            self._write_menu(again)

    def write_part(self, nodes: list[Node]) -> None:
        """It may be called in the middle of a line, or among links."""
        self._page.screen, self._may_page = Screen(None, False), False
        self._nodes(nodes)
        self._page.end_line()
        self._script.add("[return]")

    def _play(self, nodes: list[Node]) -> None:
        mark_pages(nodes)
        self._page.screen = Screen()
        self._nodes(nodes)

    def _stop(self, has_links: bool, is_sure: bool) -> None:
        """The text of an ending must wait for a click, as no link holds it on the screen."""
        if not has_links:
            self._page.turn()
        self._page.end_line()
        if has_links and not is_sure:
            self._script.add(kag.tag("p", cond=f"!{_LIVE}.length"))
        self._script.add("[s]")

    def _write_stretch(self, target: Target, link: Link, number: int, again: Target | None) -> None:
        self._script.origin = link.origin
        self._script.label(target.label)
        self._script.add("[cm]")
        stays = again if not always_leaves(link.body) else None
        if stays and not link.repeats:
            self._script.add(kag.tag("eval", exp=f"{_LIVE}.remove({number})"))
        self._play(link.body)
        if stays:
            self._page.new_line()
            self._page.statement(self._script.way("jump", stays))
        self._page.end_line()

    def _write_menu(self, again: Target) -> None:
        self._script.label(again.label)
        for number, link in enumerate(self._links, 1):
            self._script.add(f"{kag.tag('if', exp=f'{_LIVE}.includes({number})')}{link}[r][endif]")
        self._stop(has_links=True, is_sure=False)

    def _fresh(self, words: str) -> Target:
        return Target(self._script.name, self._places.labels.fresh(f"{self._label}_{words}"))

    def _nodes(self, nodes: list[Node]) -> None:
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if isinstance(node, If):
                self._if(node, following if isinstance(following, Break) else None)
            else:
                self._node(node)
            if isinstance(node, Goto):
                return

    def _node(self, node: Node) -> None:
        page = self._page
        match node:
            case Text(words):
                page.text(words)
            case Break(lines, may_turn):
                turns = lines > 1 and may_turn and self._may_page and page.screen.has_text
                page.turn() if turns else page.new_line()
            case Speaker(name):
                page.speaker(name)
            case Style(name, is_on):
                page.style(name, is_on)
            case Print(value):
                page.begin_text()
                page.inline(kag.tag("emb", exp=value.text))
            case Do(statement):
                page.statement(kag.tag("eval", exp=statement.text))
            case Ask():
                self._ask(node)
            case Goto():
                page.statement(self._way("jump", node, []))
            case Include(_, passage):
                page.copy_screen()
                page.statement(self._script.way("call", self._places.parts[passage]))
                if passage in self._places.shown:
                    page.screen.has_text = page.screen.in_line = True
            case Remark():
                self._remark(node)
            case Link():
                self._link(node)

    def _ask(self, node: Ask) -> None:
        self._page.statement(kag.tag("eval", exp=f"{node.variable.text} = {node.initial.text}"))
        self._page.begin_text()
        self._page.inline(f"{kag.tag('edit', name=node.variable.text)}[l][commit]")

    def _remark(self, node: Remark) -> None:
        """It goes above the line that is being written."""
        self._script.origin = node.origin
        if node.problem:
            self._script.report(node.problem, node.source)
        else:
            self._script.comment(node.source)

    def _if(self, node: If, following: Break | None) -> None:
        """On an empty page each branch takes the break after it, so that none is left blank."""
        page, script = self._page, self._script
        before, may_page = page.copy_screen(), self._may_page
        self._may_page = may_page and before.has_text is False
        screens = [before] if node.arms[-1].test else []
        for number, arm in enumerate(node.arms):
            opener = "else" if not arm.test else "elsif" if number else "if"
            page.statement(kag.tag(opener, exp=arm.test.text if arm.test else ""))
            page.screen = evolve(before)
            script.depth += 1
            self._nodes(arm.body)
            if following and before.in_line is False:
                self._node(following)
            screens += [page.copy_screen()] * (not always_leaves(arm.body))
            if page.screen.in_line is False:
                page.end_line()
            script.depth -= 1
        page.statement("[endif]")
        page.screen, self._may_page = reduce(Screen.merged, screens or [before]), may_page

    def _way(self, name: str, goto: Goto, statements: list[str]) -> str:
        """The tag that leads to a passage, after running some statements."""
        if goto.passage.constant is not None:
            target = self._places.passages[goto.passage.constant]
        else:
            target = FOLLOW
            statements = [*statements, f"{DESTINATION} = {goto.passage.text}"]
        if name == "link":
            return self._script.way(name, target, exp="; ".join(statements))
        return "".join(kag.tag("eval", exp=s) for s in statements) + self._script.way(name, target)

    def _link(self, link: Link) -> None:
        self._script.origin = link.origin
        acts = [node for node in link.body if not is_blank(node)]
        statements = [node.statement.text for node in acts if isinstance(node, Do)]
        caption = self._caption(link.caption)
        if len(acts) == len(statements) + 1 and isinstance(acts[-1], Goto):
            opener = self._way("link", acts[-1], statements)
        else:
            words = "".join(node.words for node in link.caption if isinstance(node, Text))
            target = self._fresh(kag.first_words(words))
            self._stretches.append((target, link, len(self._links) + 1))
            opener = self._script.way("link", target)
        written = f"{opener}{caption}[endlink]"
        if self._tracks:
            self._links.append(written)
            self._page.statement(kag.tag("eval", exp=f"{_LIVE}.push({len(self._links)})"))
        if not (self._is_revealing and self._tracks):
            self._page.begin_text()
            self._page.inline(written)
        elif self._page.screen.in_line is not False:
            self._page.begin_text()
            self._page.inline(caption)

    def _caption(self, nodes: list[Node]) -> str:
        outer, scrap = self._page, Script("", set(), self._script.origin)
        self._page = Page(scrap, has_speakers=False)
        self._nodes(nodes)
        self._page.end_line()
        self._page = outer
        return "".join(scrap.lines)

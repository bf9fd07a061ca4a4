"""What version 3.17 of the protocol asks of a server, message by message."""

import json
import subprocess
import sys
from urllib.parse import quote

import pytest

from tests.editing.projects import write

FIRST = "😀港[jump target=*end]\n*end\n[call storage='章 1#.ks'][s]\n"
OTHER = "こんにちは、今日はいい天気ですね。[p][jump storage=first.ks target=*end]\n"
EDITS = {"workspace": {"workspaceEdit": {"documentChanges": True}}}


class Wire:
    """No client library stands between, so that it can send what a library would not."""

    def __init__(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([sys.executable, "-m", "kagpy", "lsp"], **pipes)
        self.notices, self._count = [], 0

    def send(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method} | more
        body = json.dumps(message | ({} if params is None else {"params": params})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def answer(self, number):
        while True:
            size = int(self.process.stdout.readline().partition(b":")[2])
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(size))
            if message.get("id") == number:
                return message["error"] if "error" in message else message["result"]
            self.notices.append(message)

    def ask(self, method, params=None):
        self._count += 1
        self.send(method, params, id=self._count)
        return self.answer(self._count)

    def begin(self, able, **more):
        params = {"processId": None, "rootUri": None, "capabilities": able} | more
        result = self.ask("initialize", params)
        self.send("initialized", {})
        return result["capabilities"]

    def open(self, uri, text, version=7):
        item = {"uri": uri, "languageId": "kag", "version": version, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})

    def ask_at(self, method, uri, line, character, **more):
        place = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
        return self.ask(f"textDocument/{method}", place | more)

    def end(self):
        """The exit status, and all that went to standard error."""
        self.send("exit")
        return self.process.wait(60), self.process.stderr.read()


@pytest.fixture
def wire():
    wire = Wire()
    with wire.process:
        yield wire
        wire.process.kill()


@pytest.fixture
def folder(tmp_path):
    files = {"first.ks": FIRST, "章 1#.ks": OTHER, "kagpy.ids": ""}
    return write(tmp_path.resolve() / "c: 港 100%", files)


def test_a_session_has_a_beginning_and_an_end(wire):
    assert wire.ask("shutdown")["code"] == -32002
    wire.open("file:///too/early.ks", "[jmup]")
    wire.begin({}, rootUri="vscode-vfs://host/folder")
    assert wire.ask("initialize", {"processId": None, "capabilities": {}})["code"] == -32600
    wire.send("$/unheardOf", {})
    wire.send("$/cancelRequest", {"id": 99})
    assert wire.ask("$/unheardOf", {})["code"] == -32601
    for uri in ("untitled:Untitled-1", "git:/a/first.ks?ref=1"):
        wire.open(uri, "[jmup]")
        assert wire.ask_at("hover", uri, 0, 2) is None
    assert wire.ask("shutdown") is None
    assert wire.ask_at("hover", "file:///a.ks", 0, 0)["code"] == -32600
    assert (wire.end(), wire.notices) == ((0, b""), [])


def test_a_request_that_cannot_be_read_is_answered_and_an_exit_with_no_shutdown_fails(wire):
    wire.begin({})
    assert wire.ask("textDocument/hover", {"position": 1})["code"] == -32602
    assert wire.end()[0] == 1


def test_a_plain_editor_gets_plain_answers_under_its_own_spelling_of_a_uri(wire, folder):
    able = wire.begin({"general": {"positionEncodings": ["utf-7", "utf-32"]}})
    assert (able["positionEncoding"], able["renameProvider"]) == ("utf-32", True)
    root = f"{folder.parent.as_uri()}/c:{quote(folder.name[2:]).lower()}"
    first, other = f"{root}/first.ks", f"{root}/{quote('章 1#.ks')}"
    wire.open(first, FIRST.replace("\n", "\r"))
    assert wire.ask_at("hover", first, 0, 4)["contents"]["kind"] == "plaintext"
    outline = wire.ask("textDocument/documentSymbol", {"textDocument": {"uri": first}})
    assert [symbol["location"]["uri"] for symbol in outline] == [first]
    changes = wire.ask_at("rename", first, 1, 999, newName="fin")["changes"]
    assert changes.keys() == {first, other, f"{root}/kagpy.ids"}
    assert changes[first][0]["range"]["start"] == {"line": 0, "character": FIRST.index("end")}
    assert "cannot create or move" in wire.ask_at("rename", first, 2, 16, newName="b")["message"]
    published = [n["params"] for n in wire.notices if n["params"]["uri"] == first]
    assert {params["version"] for params in published} == {7}
    assert wire.ask("shutdown") is None and wire.end() == (0, b"")


def test_edits_have_versions_and_spare_a_file_that_the_editor_could_garble(wire, folder):
    write(folder, {"章 1#.ks": OTHER.encode("cp932")})
    first, other = ((folder / name).as_uri() for name in ("first.ks", "章 1#.ks"))
    wire.begin(EDITS)
    wire.open(first, FIRST)
    assert "章 1#.ks is not Unicode" in wire.ask_at("rename", first, 1, 2, newName="fin")["message"]
    wire.open(other, OTHER, version=3)
    changes = wire.ask_at("rename", first, 1, 2, newName="fin")["documentChanges"]
    versions = {
        change["textDocument"]["uri"]: change["textDocument"]["version"] for change in changes
    }
    assert versions == {first: 7, other: 3, (folder / "kagpy.ids").as_uri(): None}


def test_a_cancelled_request_is_answered_and_does_not_upset_the_next(wire, folder):
    first = (folder / "first.ks").as_uri()
    wire.begin({})
    wire.open(first, FIRST)
    wire.send("textDocument/documentSymbol", {"textDocument": {"uri": first}}, id="slow")
    wire.send("$/cancelRequest", {"id": "slow"})
    answer = wire.answer("slow")
    assert isinstance(answer, list) or answer["code"] == -32800
    [place] = wire.ask_at("definition", first, 0, 18)
    assert place["range"]["start"] == {"line": 1, "character": 1}

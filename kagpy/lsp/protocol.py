"""The rules of a session's beginning and end that pygls leaves out, and its first-use costs."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

from kagpy.story.model import Json

_CODES = types.ErrorCodes


class Protocol(LanguageServerProtocol):
    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def structure_message(self, data: Json) -> Any:
        """A request that cannot be read is still answered."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        method, is_ready = getattr(message, "method", None), self._workspace is not None
        if method in (None, types.EXIT):
            refusal = None
        elif self._shutdown:
            refusal = _CODES.InvalidRequest, "the server has been shut down"
        elif method == types.INITIALIZE:
            refusal = (_CODES.InvalidRequest, "`initialize` comes once") if is_ready else None
        else:
            refusal = (
                None if is_ready else (_CODES.ServerNotInitialized, "`initialize` comes first")
            )
        if not refusal:
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=types.ResponseError(*refusal))

    def notify_plainly(self, method: str, params: Json) -> None:
        """`notify` takes only objects, and a thousand diagnostics are slow to make into those."""
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def rehearse_a_key(self) -> None:
        """The reader of each kind of message is generated at its first use, which takes long."""
        params = {
            "textDocument": {"uri": "", "version": 0},
            "contentChanges": [{"text": ""}],
            "position": {"line": 0, "character": 0},
            "context": {"triggerKind": 1},
        }
        for more in (
            {"method": types.TEXT_DOCUMENT_DID_CHANGE},
            {"method": types.TEXT_DOCUMENT_COMPLETION, "id": 0},
            {"method": types.CANCEL_REQUEST, "params": {"id": 0}},
        ):
            self.structure_message({"jsonrpc": self.VERSION, "params": params} | more)

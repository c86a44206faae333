"""Plays an editor for `xc lsp`, through pygls's client."""

import asyncio
import contextlib
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsprotocol import types
from pygls.lsp.client import LanguageClient

PATIENCE = 60


def position(text, offset):
    lines = text[:offset].replace("\r\n", "\n").split("\n")
    return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def offset_of(text, place):
    lines = text.splitlines(keepends=True) + [""]
    before = lines[place.line].encode("utf-16-le")[: 2 * place.character].decode("utf-16-le")
    return sum(map(len, lines[: place.line])) + len(before)


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


class Editor:
    def __init__(self, xc, folder, *flags):
        self.folder, self.loop = folder, asyncio.new_event_loop()
        self.texts, self.versions, self.published = {}, {}, {}
        self.client, self.news = LanguageClient("test", "1"), asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(published):
            self.published[path_of(published.uri)] = published
            self.news.set()

        self.wait(self.client.start_io(str(xc), "lsp", *flags, cwd=folder))
        self.ask(types.INITIALIZE, types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri()))
        self.tell(types.INITIALIZED, types.InitializedParams())

    @property
    def process(self):
        return self.client._server

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def ask(self, method, parameters):
        async def request():
            return await self.client.protocol.send_request_async(method, parameters)

        return self.wait(request())

    def tell(self, method, parameters):
        async def notify():
            self.client.protocol.notify(method, parameters)

        self.wait(notify())

    def quit(self):
        self.ask(types.SHUTDOWN, None)
        self.tell(types.EXIT, None)
        status = self.wait(self.process.wait())
        self.wait(self.client.stop())
        self.loop.close()
        return status

    def document(self, name):
        return types.TextDocumentIdentifier((self.folder / name).as_uri())

    def edit(self, name, text):
        """Saves nothing."""
        uri, version = self.document(name).uri, self.versions.get(name, 0) + 1
        if name in self.texts:
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            changed = types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(version, uri), changes)
            self.tell(types.TEXT_DOCUMENT_DID_CHANGE, changed)
        else:
            opened = types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", version, text))
            self.tell(types.TEXT_DOCUMENT_DID_OPEN, opened)
        self.texts[name], self.versions[name] = text, version

    def close(self, name):
        del self.texts[name]
        self.tell(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(self.document(name)))

    def diagnostics(self, name, until=lambda found: True):
        """Those of the present text."""

        async def published():
            while True:
                found = self.published.get(self.folder / name)
                is_current = found and (name not in self.texts or found.version == self.versions[name])
                if is_current and until(found.diagnostics):
                    return list(found.diagnostics)
                self.news.clear()
                await self.news.wait()

        return self.wait(published())

    def text(self, path):
        with contextlib.suppress(ValueError, KeyError):
            return self.texts[str(path.relative_to(self.folder))]
        return path.read_text()

    def covered(self, path, stretch):
        text = self.text(self.folder / path)
        return text[offset_of(text, stretch.start) : offset_of(text, stretch.end)]

    def at(self, name, marked):
        """`marked` is a piece of the file's text, with a `|` for the cursor."""
        text = self.texts[name]
        offset = text.index(marked.replace("|", "")) + marked.index("|")
        return {"text_document": self.document(name), "position": position(text, offset)}

"""The language server's framing, life cycle and errors."""

import json

from lsp_support import ServerTest, codes, frame, job, position, span

SUSPECT = job("#SBATCH --time=24:00", "./run")


class LifeCycleTest(ServerTest):
    def test_requests_are_taken_only_between_initialize_and_shutdown(self):
        client = self.launch()
        self.assertEqual(client.request("textDocument/hover", {})["error"]["code"], -32002)
        client.notify("textDocument/didOpen", {"textDocument": {"uri": self.uri, "text": SUSPECT}})
        self.assertEqual(client.initialize()["serverInfo"]["name"], "gpulint")
        self.assertEqual(client.request("initialize", {})["error"]["code"], -32600)
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(client.request("textDocument/hover", {})["error"]["code"], -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(), 0)
        self.assertEqual(client.passed_over, [])

    def test_an_end_without_shutdown_is_status_1(self):
        for stream in (b"", frame({"jsonrpc": "2.0", "method": "exit"}), b"Content-Length: 99\r\n\r\n{"):
            self.assertEqual(self.gpulint("lsp", "--stdio", stdin=stream, status=1).stdout, "")

    def test_ids_come_back_untouched(self):
        client = self.start()
        for identifier in (0, -7, "a\U0001F600", ""):
            client.write(frame({"jsonrpc": "2.0", "id": identifier, "method": "no/such"}))
            response = client.receive()
            self.assertEqual((response["id"], response["error"]["code"]), (identifier, -32601))

    def test_unknown_notifications_and_stray_responses_get_no_answer(self):
        client = self.start()
        client.notify("$/cancelRequest", {"id": 1})
        client.notify("no/such")
        client.write(frame({"jsonrpc": "2.0", "id": 99, "result": None}))
        self.assertIsNone(client.ask("hover", "file:///not/open", position=position(0, 0)))
        self.assertEqual(client.passed_over, [])

    def test_the_encoding_is_the_clients_first_that_is_known(self):
        for offered, agreed in ((None, "utf-16"), (["latin-1", "utf-32", "utf-8"], "utf-32"), (["utf-8"], "utf-8")):
            result = self.launch().initialize({"general": {"positionEncodings": offered}})
            self.assertEqual(result["capabilities"]["positionEncoding"], agreed)


class BadInputTest(ServerTest):
    def test_each_fault_is_one_error_and_the_server_lives_on(self):
        oversized = 32 * 1024 * 1024 + 1
        faults = {
            "no JSON": (frame(b"{nope"), -32700),
            "empty": (frame(b""), -32700),
            "not UTF-8": (frame(b'"\xff"'), -32700),
            "too deep": (frame(b"[" * 100000), -32700),
            "a batch": (frame([]), -32600),
            "no method": (frame({"jsonrpc": "2.0"}), -32600),
            "no version": (frame({"method": "shutdown"}), -32600),
            "a list as id": (frame({"jsonrpc": "2.0", "id": [], "method": "shutdown"}), -32600),
            "no length": (b'Content-Type: text/plain\r\n\r\n{"a": 1}\r\n\r\n', -32700),
            "negative length": (b"Content-Length: -2\r\n\r\n{}", -32700),
            "short length": (b'Content-Length: 3\r\n\r\n{"jsonrpc": "2.0"}', -32700),
            "endless header": (b"x" * 100000 + b"\r\n\r\n", -32700),
            "oversized": (frame(b'"' + b"x" * (oversized - 2) + b'"'), -32600),
            "absurd length": (b"Content-Length: " + b"9" * 40 + b"\r\n\r\n", -32600),
        }
        client = self.start()
        for name, (stream, code) in faults.items():
            with self.subTest(name):
                client.write(stream)
                self.assertEqual(codes(client.open(self.uri, SUSPECT)), ["time-unit-suspect"])
                self.assertEqual([(each["id"], each["error"]["code"]) for each in client.passed_over], [(None, code)])
                client.passed_over.clear()

    def test_headers_may_vary_and_arrive_in_pieces(self):
        client = self.start()
        body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "no/such"}, ensure_ascii=False).encode()
        stream = b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n" % len(body)
        for byte in stream + body:
            client.write(bytes([byte]))
        self.assertEqual(client.receive()["id"], "é")

    def test_bad_parameters(self):
        client = self.start()
        client.open(self.uri, SUSPECT)
        document = {"textDocument": {"uri": self.uri}}
        for method, params in (("hover", None), ("hover", document), ("completion", [1]),
                               ("completion", {**document, "position": position(-1, 0)}),
                               ("codeAction", {**document, "range": span(1, 5, 2)})):
            self.assertEqual(client.request(f"textDocument/{method}", params)["error"]["code"], -32602)

    def test_a_malformed_change_leaves_the_text_as_it_was(self):
        client = self.start()
        client.open(self.uri, SUSPECT)
        changes = [{"text": ""}, {"text": 3}]
        client.notify("textDocument/didChange", {"textDocument": {"uri": self.uri}, "contentChanges": changes})
        self.assertIn("24 minutes", client.ask("hover", self.uri, position=position(1, 16))["contents"]["value"])
        self.assertEqual([each["method"] for each in client.passed_over], ["window/logMessage"])

    def test_a_script_beyond_the_size_limit_is_passed_over(self):
        client = self.start()
        self.assertEqual(client.open(self.uri, SUSPECT + "#" * 4 * 1024 * 1024), [])
        self.assertIn("4 MiB", client.passed_over[0]["params"]["message"])
        self.assertIsNone(client.ask("completion", self.uri, position=position(0, 0)))
        self.assertEqual(codes(client.change(self.uri, SUSPECT)), ["time-unit-suspect"])

    def test_nul_and_half_an_emoji_are_text(self):
        client = self.start()
        self.assertIn("nul-byte", codes(client.open(self.uri, SUSPECT + "echo \0\n")))
        found = client.change(self.uri, job("#SBATCH --comment=\ud83d --time=24:00", "./run \\ud83d"))
        self.assertEqual(found[-1]["range"], span(1, 27, 32))

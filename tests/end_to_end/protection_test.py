"""Every way into a cluster, tried by callers who may not use it."""

import ctypes
import os
import re
import socket
from pathlib import Path
from urllib.parse import quote

import grpc

from live_cluster import BUS_KEY, REDIS_PASSWORD, SCOPES, TOKENS, ClusterTest
from names import http_routes
from product import PATIENCE, ROOT
from sessions_test import texts

IN_OPEN = 0x20
OPEN_TO_PLAYERS = ("/v1/heartesp/", "/v1/sign-out", "/diorama.v1.HeartEsp", "GET /v1/topics$",
                   "/accounts$", "Plots/ListTopics$", "Plots/AddAccount$")
NO_TOKEN, NO_SCOPE = grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED


def grpc_methods():
    protos = "".join(file.read_text() for file in (ROOT / "proto").rglob("*.proto"))
    return [f"/diorama.v1.{service}/{method}"
            for service, body in re.findall(r"(?ms)^service (\w+) {(.*?)^}", protos)
            for method in re.findall(r"rpc (\w+)", body)]


def grpc_code(channel, method, token=None):
    metadata = [("authorization", f"Bearer {TOKENS.get(token, token)}")] if token else []
    try:
        next(channel.unary_stream(method)(b"", timeout=PATIENCE, metadata=metadata), None)
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


def is_open(way):
    return any(part in way + "$" for part in OPEN_TO_PLAYERS)


class Protection(ClusterTest):
    def setUp(self):
        super().setUp()
        self.start_workers()

    def test_over_http_a_player_may_play_heartesp_and_nothing_else(self):
        player = self.succeeds("POST /v1/heartesp/player", {}, token=None)
        cookie = player.headers["Set-Cookie"].split(";")[0]
        self.succeeds("POST /v1/heartesp/games", {}, token=None, Cookie=cookie)
        routes = [route for route in http_routes() if not is_open(route)]
        self.assertIn("POST /v1/scenes", routes)
        for route in (*routes, "GET /metrics"):
            for token in (None, cookie.split("=", 1)[1]):
                reply = self.gateway.ask(route, token=token, Cookie=cookie)
                self.assertEqual(reply.status, 401, route)
        for program in self.programs.values():
            self.assertEqual(program.ask("GET /metrics", token=None).status, 401)

    def test_each_scope_opens_its_own_routes_alone(self):
        for route, scope in (("POST /v1/scenes", "generate"), ("POST /v1/batches", "generate"),
                             ("POST /v1/worlds", "generate"), ("POST /v1/sessions", "play"),
                             ("POST /v1/plans", "play"), ("GET /v1/cluster", "administer"),
                             ("POST /v1/crowd/reviews", "administer")):
            allowed = [name for name in SCOPES if self.gateway.ask(route, token=name).status != 403]
            self.assertEqual(allowed, [scope], route)

    def test_each_grpc_method_on_each_port_wants_a_token(self):
        served = set()
        for name, program in self.programs.items():
            channel = self.enterContext(grpc.insecure_channel(
                program.address("gRPC"), [("grpc.enable_http_proxy", 0)]))
            for method in grpc_methods():
                code = grpc_code(channel, method)
                if code == grpc.StatusCode.UNIMPLEMENTED:
                    continue
                served.add(method)
                if name == "gateway" and is_open(method):
                    continue
                self.assertEqual(code, NO_TOKEN, (name, method))
                self.assertEqual(grpc_code(channel, method, "a-token-of-nobodys"), NO_TOKEN)
                if name != "gateway":
                    codes = [grpc_code(channel, method, scope) for scope in SCOPES]
                    self.assertGreaterEqual(codes.count(NO_SCOPE), len(SCOPES) - 1, (name, method))
        self.assertEqual(served, set(grpc_methods()))

    def test_a_page_of_another_origin_is_refused_on_every_route(self):
        for route in http_routes():
            reply = self.gateway.ask(route, Origin="https://elsewhere.example")
            self.assertEqual(reply.status, 403, route)
            self.assertNotIn("Access-Control-Allow-Origin", reply.headers)

    def test_no_secret_is_in_a_log_a_command_line_or_an_answer(self):
        wrong = "a-secret-token-with-a-slip"
        shown = [self.gateway.ask("POST /v1/scenes", {"prompt": "prison cell"}, token=token).body
                 for token in (*TOKENS, wrong)]
        shown.append(self.status("--json").encode())
        self.redis.stop()
        for program in self.programs.values():
            shown += [program.ask("GET /readyz").body, program.ask("GET /metrics").body,
                      Path(f"/proc/{program.process.pid}/cmdline").read_bytes(),
                      program.log_file.read_bytes()]
        everything = b"".join(shown).decode()
        self.assertIn('"token_name":"generate"', everything)
        for secret in (*TOKENS.values(), wrong, REDIS_PASSWORD, BUS_KEY):
            self.assertFalse(secret in everything, secret)

    def test_no_request_chooses_a_path_an_address_or_a_command(self):
        folder = self.scratch / "private"
        folder.mkdir()
        for name in ("diary", "diary.png", "diary.glb", "diary.json", "diary.pddl", "index.html"):
            (folder / name).write_text("#!/bin/sh\n")
            (folder / name).chmod(0o755)
        libc = ctypes.CDLL(None)
        opened = libc.inotify_init1(os.O_NONBLOCK)
        self.addCleanup(os.close, opened)
        self.assertGreater(libc.inotify_add_watch(opened, bytes(folder), IN_OPEN), 0)
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.setblocking(False)

        story, diary, cell = texts("last-bridge"), folder / "diary", {"prompt": "prison cell"}
        for text in (f"{diary}", f"{diary}.glb", f"{'../' * 12}{diary}", f"file://{diary}",
                     f"http://127.0.0.1:{listener.getsockname()[1]}/", f"$(cat {diary})"):
            requests = [
                *((f"GET {start}/{quote(text, safe=safe)}", None) for safe in ("", "/")
                  for start in ("", "/assets", "/v1/blobs", "/v1/scenes", "/v1/stories")),
                *(("POST /v1/models", {"hash": text, "source": library + text})
                  for library in ("", "placeholder/", "recipe/", "polyhaven/", "openverse/")),
                *(("POST /v1/generate", {"scene": cell, "versions": {kind: text}})
                  for kind in ("knowledge", "library")),
                ("POST /v1/scenes", {"prompt": text}),
                ("POST /v1/scenes", {**cell, "models": {"libraries": [text]}}),
                ("POST /v1/scenes", {**cell, "objects": [{"id": "a", "category": text}]}),
                ("POST /v1/plans", {"story": story, "planner": text}),
                ("POST /v1/plans", {"story": {"domain": text, "problem": text}}),
                ("POST /v1/sessions/load", {"saved": text}),
            ]
            for route, body in requests:
                reply = self.gateway.ask(route, body)
                self.assertNotEqual(reply.status, 500, (route, body, reply.body))
                self.assertNotIn(b"unknown field", reply.body)
                self.assertRaises(BlockingIOError, os.read, opened, 4096)
                self.assertRaises(BlockingIOError, listener.accept)
        diary.read_text()
        self.assertTrue(os.read(opened, 4096), "the watch would have noticed nothing")

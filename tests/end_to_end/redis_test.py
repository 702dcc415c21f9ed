"""A Redis that is full, that is a cluster, or that is too old."""

import signal
import socket
import threading
from urllib.error import HTTPError

from belongings import import_files, imported, served, use
from ports import reserve_port
from product import ProductTest
from sites import Redis, Site, eventually


def rooms(count):
    return {"requests": [{"scene": {"prompt": "prison cell", "seed": seed, "restarts": 1},
                          "glb": True} for seed in range(count)]}


def used_memory(redis):
    return int(redis.ask("info", "memory").partition("used_memory:")[2].split()[0])


def readiness(server):
    try:
        return server.opener.open(f"http://{server.http}/readyz").read().decode()
    except HTTPError as error:
        return error.read().decode()


class Redises(ProductTest):
    def site(self, *settings):
        redis = Redis(self.scratch / "redis", "--appendonly", "no", *settings)
        return Site(self.scratch / "home", self.enterContext(redis))

    def states(self, server, batch, count):
        return {server.await_job(f"{batch}-{index}")["state"] for index in range(count)}

    def test_what_can_be_made_again_gives_way_to_accepted_jobs(self):
        site = self.site()
        import_files(site, self.scratch)
        before = imported(site)
        with site.serve() as server:
            self.assertEqual(self.states(server, server.call("batches", rooms(2))["id"], 2),
                             {"DONE"})
            site.redis.ask("config", "set", "maxmemory", used_memory(site.redis) + 4_000_000)
            self.assertEqual(self.states(server, server.call("batches", rooms(40))["id"], 40),
                             {"DONE"})
            self.assertIn("errorstat_OOM", site.redis.ask("info", "errorstats"))
            self.assertEqual(readiness(server), "ready\n")
        self.assertEqual(imported(Site(self.scratch / "other", site.redis)), before)

    def test_with_nothing_left_to_give_way_jobs_wait_and_the_server_says_why(self):
        site = self.site()
        with site.serve("--failure-timeout", "1") as server:
            batch = server.call("batches", rooms(12))["id"]
            server.process.send_signal(signal.SIGSTOP)  # Or the jobs might end meanwhile.
            site.redis.ask("config", "set", "maxmemory", 1)
            server.process.send_signal(signal.SIGCONT)
            self.assertIn("Raise its maxmemory", readiness(server))
            self.assertEqual(site.redis.ask("keys", "*:blob:*").strip(), "")
            self.assertGreater(int(server.call("cluster")["unfinished_jobs"]), 0)
            site.redis.ask("config", "set", "maxmemory", 0)
            self.assertEqual(self.states(server, batch, 12), {"DONE"})

    def test_a_redis_cluster_holds_everything_and_is_backed_up(self):
        shards = [self.enterContext(Redis(self.scratch / name, "--cluster-enabled", "yes",
                                          "--cluster-port", str(port)))
                  for name, port in (("a", reserve_port()), ("b", reserve_port()))]
        # The one that is named has no slot, so it sends the client on.
        shards[0].ask("cluster", "addslotsrange", 0, 16383)
        shards[1].ask("cluster", "meet", "127.0.0.1", shards[0].port, shards[0].command[-1])
        eventually(lambda: all("state:ok" in each.ask("cluster", "info") for each in shards))
        site, copy = Site(self.scratch / "home", shards[1]), Site(self.scratch / "copy")
        import_files(site, self.scratch)
        with site.serve() as server:
            keys = use(server)
            before = imported(site), served(server, keys)
        self.assertEqual(before[1]["ends"], ["DONE", "FAILED"])
        site.run("backup", self.scratch / "a.backup")
        copy.run("restore", self.scratch / "a.backup")
        with copy.serve() as server:
            self.assertEqual((imported(copy), served(server, keys)), before)

    def test_a_redis_before_version_7_is_refused_by_name(self):
        def answer_as_version_6(listener):
            with listener.accept()[0] as client:
                client.recv(1 << 16)
                client.sendall(b"-ERR Error compiling script (new function): user_script:1: "
                               b"unexpected symbol near '#'\r\n")

        with socket.create_server(("127.0.0.1", 0)) as listener:
            threading.Thread(target=answer_as_version_6, args=[listener], daemon=True).start()
            url = f"redis://127.0.0.1:{listener.getsockname()[1]}"
            self.assertIn("upgrade it to version 7", Site(self.out).attempt(
                "votes", "export", "--redis", url).stderr)

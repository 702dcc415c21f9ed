"""deploy/stunnel.conf, as it stands, between the command and a Redis that speaks only TLS."""

import shutil

from containers import ENTRYPOINT, Network
from live_cluster import eventually
from product import ROOT, ProductTest
from tls_redis import PASSWORD, TlsRedis
from tools import make_certificate


class Stunnel(ProductTest):
    def import_through_tunnel(self, certified_name):
        network, settings = Network(self), self.scratch / "settings"
        files = make_certificate(self.scratch / "tls", certified_name)
        self.redis = TlsRedis(network, self.scratch / "tls", "--tls-auth-clients", "no")
        network.publish([("redis.example.com", self.redis.host.address)])
        settings.mkdir()
        shutil.copy(ROOT / "deploy/stunnel.conf", settings)
        (settings / "redis-ca.crt").write_text(files["ca.crt"])
        (settings / "password").write_text(PASSWORD)
        (settings / "edges.csv").write_text("relation,start,end\nAtLocation,gong,izakaya\n")

        host = network.add_host("server")
        mounts = [(settings, "/etc/diorama", True), (host.folder, "/var/lib/diorama", False)]
        self.tunnel = host.start([*ENTRYPOINT, "stunnel", "/etc/diorama/stunnel.conf"], mounts)
        eventually(lambda: self.tunnel.check_alive()
                   or host.start(["bash", "-c", ": < /dev/tcp/127.0.0.1/6379"]).wait() == 0)
        return host.start(["diorama", "knowledge", "import", "/etc/diorama/edges.csv",
                           "--redis=redis://diorama@127.0.0.1:6379",
                           "--redis-password-file=/etc/diorama/password"], mounts)

    def test_it_reaches_the_redis_of_that_name(self):
        self.assertIn("new version", self.import_through_tunnel("redis.example.com").succeeds())
        self.assertGreater(int(self.redis.ask("DBSIZE")), 0)

    def test_it_refuses_a_certificate_for_another_name(self):
        self.assertEqual(self.import_through_tunnel("other.example.com").wait(), 3)
        self.assertIn("Subject checks failed", self.tunnel.log())
        self.assertEqual(int(self.redis.ask("DBSIZE")), 0)

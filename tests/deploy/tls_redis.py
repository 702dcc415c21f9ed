"""A Redis of the operator's own, which speaks only TLS."""

from containers import ENTRYPOINT
from live_cluster import eventually

PASSWORD = "the-password-of-redis"


class TlsRedis:
    """On port 6380, with the user "diorama". `certificate` is a folder of make_certificate's."""

    def __init__(self, network, certificate, *flags):
        self.host = network.add_host("redis")
        self.mounts = [(certificate, "/tls", True), (self.host.folder, "/data", False)]
        self.server = self.host.start(
            [*ENTRYPOINT, "redis-server", "--port", "0", "--tls-port", "6380", "--dir", "/data",
             "--tls-cert-file", "/tls/tls.crt", "--tls-key-file", "/tls/tls.key",
             "--tls-ca-cert-file", "/tls/ca.crt", "--tls-replication", "yes", "--save", "",
             "--repl-diskless-sync-delay", "0", "--requirepass", "of-the-operator",
             "--masterauth", "of-the-operator",
             "--user", "diorama", "on", f">{PASSWORD}", "~*", "+@all", "-@admin", *flags],
            self.mounts)
        eventually(lambda: self.server.check_alive() or "Ready to accept" in self.server.log())

    def ask(self, *command):
        return self.host.start(
            ["redis-cli", "-p", "6380", "--tls", "--cacert", "/tls/ca.crt",
             "--cert", "/tls/tls.crt", "--key", "/tls/tls.key", *command],
            self.mounts, {"REDISCLI_AUTH": "of-the-operator"}).succeeds()

"""Containers without an engine: the build's programs, each with its own address and files.

They are in a network of this process's own, from which nothing else can be reached, so commands
run just as they are written: on every address, with fixed ports, paths and host names.
"""

import ctypes
import json
import os
import re
import signal
import subprocess
import unittest
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

from live_cluster import Reply
from product import BUILD, PATIENCE, ROOT
from tools import run, tool

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
OWN_ADDRESS = "10.0.0.1"

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
ENTRYPOINT = json.loads(re.search(r"(?m)^ENTRYPOINT (.*)", DOCKERFILE)[1])
IMAGE_VARIABLES = dict(re.findall(r"(?m)^ENV (\w+)=(.*)", DOCKERFILE))
WORKDIR = re.findall(r"(?m)^WORKDIR (.*)", DOCKERFILE)[-1]

# This machine's /usr stands in for the image's.
ROOT_FILES = [
    "--ro-bind", "/usr", "/usr", "--tmpfs", "/usr/local", "--proc", "/proc", "--dev", "/dev",
    "--ro-bind", BUILD / "bin", "/usr/local/bin", "--dir", WORKDIR,
    "--ro-bind", ROOT / "data", "/usr/local/share/diorama/data", "--remount-ro", "/usr/local",
    *(word for name in ("bin", "lib", "lib64")
      for word in ("--symlink", f"usr/{name}", f"/{name}")),
    *(word for name in ("alternatives", "ld.so.cache", "ssl")
      for word in ("--ro-bind-try", f"/etc/{name}", f"/etc/{name}")),
    *(word for name in ("hosts", "host.conf", "nsswitch.conf")
      for word in ("--symlink", f"/run/names/{name}", f"/etc/{name}"))]
ISOLATION = ["--unshare-user", "--uid", "10001", "--gid", "10001", "--unshare-pid", "--as-pid-1",
             "--unshare-uts", "--die-with-parent"]


def leave_the_machines_network():
    trial = subprocess.run(
        ["unshare", "--map-root-user", "--net", "sh", "-c",
         '"$0" link add name trial type bridge && "$0" link add type veth && exec "$@"',
         tool("ip"), tool("bwrap"), *ISOLATION, *ROOT_FILES, "/usr/bin/true"],
        capture_output=True, text=True, check=False)
    if trial.returncode != 0:
        raise unittest.SkipTest(f"no namespaces can be made here: {trial.stderr}")
    user, group = os.getuid(), os.getgid()
    assert ctypes.CDLL(None).unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0
    for name, text in (("setgroups", "deny"), ("uid_map", f"0 {user} 1"),
                       ("gid_map", f"0 {group} 1")):
        Path("/proc/self", name).write_text(text)


def ask(address, route, body=None, token=None, tls=None):
    """`route` is like "GET /readyz", and `tls` an SSLContext."""
    connection = (HTTPSConnection(address, timeout=PATIENCE, context=tls) if tls
                  else HTTPConnection(address, timeout=PATIENCE))
    try:
        connection.request(*route.split(" "), None if body is None else json.dumps(body),
                           {"Authorization": f"Bearer {token}"} if token else {})
        reply = connection.getresponse()
        return Reply(reply.status, dict(reply.getheaders()), reply.read())
    finally:
        connection.close()


class Network:
    """Everything in it is killed when `test` ends."""

    def __init__(self, test):
        leave_the_machines_network()
        self.test, self.hosts = test, []
        self.names = test.scratch / "names"
        self.names.mkdir()
        (self.names / "host.conf").write_text("multi on\n")
        (self.names / "nsswitch.conf").write_text("hosts: files\n")
        self.publish([])
        run(tool("ip"), "-batch", "-", input=(
            "link set lo up\nlink add name switch address 02:00:00:00:00:01 type bridge\n"
            f"address add {OWN_ADDRESS}/24 dev switch\nlink set switch up\n"))

    def publish(self, records):
        """Makes these pairs of a name and an address all that resolves."""
        draft = self.names / "draft"
        draft.write_text("".join(f"{address} {name}\n" for name, address in records))
        draft.rename(self.names / "hosts")

    def add_host(self, name):
        self.hosts.append(Host(self, f"{name}-{len(self.hosts)}", len(self.hosts) + 2))
        return self.hosts[-1]


class Host:
    """An address and a loopback, which the containers of a pod share."""

    def __init__(self, network, name, number):
        self.network, self.name, self.address = network, name, f"10.0.0.{number}"
        self.folder = network.test.scratch / name
        self.folder.mkdir()
        self.keeper = network.test.enterContext(subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; exec cat"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.keeper.stdout.readline()
        self.enter = ["nsenter", f"--net=/proc/{self.keeper.pid}/ns/net"]
        run(tool("ip"), "-batch", "-", input=(
            f"link add name port{number} type veth peer name eth0 netns {self.keeper.pid}\n"
            f"link set port{number} master switch up\n"))
        run(*self.enter, tool("ip"), "-batch", "-", input=(
            f"link set lo up\naddress add {self.address}/24 dev eth0\nlink set eth0 up\n"))

    def start(self, command, mounts=(), variables=None):
        """Each of `mounts` is a folder, its path in the container, and whether it is read-only."""
        return Container(self, command, mounts, variables or {})

    def connections(self):
        """The address and port at the other end of each connection that it has made lately."""
        rows = [line.split() for line in run(*self.enter, tool("ss"), "-4taHn").splitlines()]
        listening = {row[3].split(":")[1] for row in rows if row[0] == "LISTEN"}
        return {(row[4].split(":")[0], int(row[4].split(":")[1])) for row in rows
                if row[3].split(":")[1] not in listening and not row[4].startswith("127.")}


class Container:
    def __init__(self, host, command, mounts, variables):
        self.log_file = host.folder / f"{len(list(host.folder.glob('*.log')))}.log"
        binds = [word for folder, path, read_only in mounts
                 for word in ("--ro-bind" if read_only else "--bind", folder, path)]
        reader, writer = os.pipe()
        with self.log_file.open("w") as log, open(reader) as report:
            self.process = subprocess.Popen(
                [*host.enter, tool("bwrap"), *ISOLATION, "--hostname", host.name, *ROOT_FILES,
                 "--ro-bind", host.network.names, "/run/names", *binds, "--remount-ro", "/",
                 "--chdir", WORKDIR, "--info-fd", str(writer), *command],
                env={"PATH": "/usr/local/bin:/usr/bin", **IMAGE_VARIABLES, **variables},
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, pass_fds=[writer])
            os.close(writer)
            self.first_process = os.pidfd_open(json.load(report)["child-pid"])
        host.network.test.addCleanup(self.kill)

    def log(self):
        return self.log_file.read_text()

    def check_alive(self):
        assert self.process.poll() is None, self.log()

    def send(self, number):
        try:
            signal.pidfd_send_signal(self.first_process, number)
        except ProcessLookupError:
            pass

    def kill(self):
        self.send(signal.SIGKILL)
        self.process.wait()

    def wait(self, seconds=PATIENCE):
        return self.process.wait(seconds)

    def succeeds(self):
        assert self.wait() == 0, self.log()
        return self.log()

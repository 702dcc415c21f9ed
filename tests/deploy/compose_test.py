"""The Compose file's services as processes, in the order and with the checks that it gives."""

import json
import signal
from graphlib import TopologicalSorter

from containers import ENTRYPOINT, Network, ask
from live_cluster import eventually
from product import ROOT, ProductTest, read_scene, shared_scene
from tools import run, tool


class Service:
    def __init__(self, network, name, settings):
        self.host, self.settings = network.add_host(name), settings
        volumes = settings["volumes"] + [{"target": path} for path in settings.get("tmpfs", [])]
        self.mounts = []
        for number, volume in enumerate(volumes):
            folder = network.test.scratch / "volumes" / volume.get("source", f"{name}-{number}")
            folder.mkdir(parents=True, exist_ok=True)
            self.mounts.append((folder, volume["target"], volume.get("read_only")))
        self.main = self.run(ENTRYPOINT + settings["command"])

    def run(self, command):
        return self.host.start([word.replace("$$", "$") for word in command], self.mounts,
                               self.settings.get("environment"))

    def is_healthy(self):
        self.main.check_alive()
        form, *words = self.settings["healthcheck"]["test"]
        return self.run(["sh", "-c", *words] if form == "CMD-SHELL" else words).wait() == 0

    def await_condition(self, condition):
        if condition == "service_healthy":
            eventually(self.is_healthy)
        elif condition == "service_completed_successfully":
            self.main.succeeds()


class Compose(ProductTest):
    def test_its_services_become_healthy_serve_a_scene_and_stop_well(self):
        if run(tool("docker-compose"), "version", "--short").startswith("1."):
            self.skipTest("the file needs Compose 2")
        settings = json.loads(run(tool("docker-compose"), "--file", ROOT / "deploy/compose.yaml",
                                  "config", "--format=json"))["services"]
        needs = {name: each.get("depends_on", {}) for name, each in settings.items()}
        network, services = Network(self), {}
        for name in TopologicalSorter(needs).static_order():
            for other, need in needs[name].items():
                services[other].await_condition(need["condition"])
            services[name] = Service(network, name, settings[name])
            network.publish([(name, each.host.address) for name, each in services.items()])
        maker = services.pop("secrets")
        for service in services.values():
            eventually(service.is_healthy)

        gateway = services["gateway"]
        token = gateway.run(["cat", "/run/secrets/diorama/token"]).succeeds().strip()
        request = (f"{gateway.host.address}:7480", "POST /v1/scenes",
                   {"prompt": "prison cell", "seed": 1})
        self.assertEqual(ask(*request).status, 401)
        self.assertEqual(ask(*request, token).json, read_scene(shared_scene("prison cell")))
        maker.run(maker.settings["command"]).succeeds()
        self.assertIn(token, gateway.run(["cat", "/run/secrets/diorama/tokens.csv"]).succeeds())

        for service in reversed(services.values()):
            service.main.send(signal.SIGTERM)
            service.main.succeeds()

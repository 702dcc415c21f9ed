"""Runs a rendered chart's pods, with as much of a kubelet and of cluster DNS as they need."""

import signal
import socket
import ssl
from base64 import b64decode

from chart import WORKLOADS, by_component, template_of
from containers import ENTRYPOINT, Network, ask
from live_cluster import eventually
from network_policy import Peer, allows

# A kubelet does not check a pod's certificate either.
TRUSTING = ssl.create_default_context()
TRUSTING.check_hostname, TRUSTING.verify_mode = False, ssl.CERT_NONE


def files_of(resource):
    if resource["kind"] == "Secret":
        return {key: b64decode(value).decode() for key, value in resource["data"].items()}
    return {**resource.get("data", {}), **{key: b64decode(value).decode() for key, value
                                           in resource.get("binaryData", {}).items()}}


class Namespace:
    def __init__(self, test, resources):
        self.network, self.resources, self.pods = Network(test), resources, []
        # By the name of a Secret or a ConfigMap. A test adds the operator's own.
        self.files = {each["metadata"]["name"]: files_of(each) for each in resources
                      if each["kind"] in ("Secret", "ConfigMap")}
        self.outside_names = []

    def claim(self, name):
        folder = self.network.test.scratch / "claims" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def start(self, component, kinds=WORKLOADS):
        self.publish()
        self.pods.append(Pod(self, component, by_component(self.resources, *kinds)[component]))
        self.publish()
        return self.pods[-1]

    def await_ready(self, *pods):
        for pod in pods:
            eventually(lambda: pod.passes("readinessProbe"))
            assert pod.passes("startupProbe") and pod.passes("livenessProbe")
            pod.is_ready = True
        self.publish()

    def endpoints(self, name):
        [service] = [each["spec"] for each in self.resources
                     if each["kind"] == "Service" and each["metadata"]["name"] == name]
        return [pod.host.address for pod in self.pods
                if service["selector"].items() <= pod.labels.items()
                and (pod.is_ready or service.get("publishNotReadyAddresses"))]

    def publish(self):
        names = [each["metadata"]["name"] for each in self.resources if each["kind"] == "Service"]
        self.network.publish(self.outside_names + [
            (name, address) for name in names for address in self.endpoints(name)])

    def forbidden_connections(self):
        """Those that pods have made, and that the NetworkPolicies would have dropped."""
        peers = {host.address: Peer() for host in self.network.hosts}
        peers |= {pod.host.address: Peer(pod.labels) for pod in self.pods}
        made = [(pod, *end) for pod in self.pods for end in pod.host.connections()]
        assert made
        return [(pod.host.name, address, port) for pod, address, port in made if not allows(
            self.resources, Peer(pod.labels), peers.get(address, Peer()), port)]


class Pod:
    def __init__(self, namespace, component, workload):
        self.namespace, self.component, self.is_ready = namespace, component, False
        self.spec = template_of(workload)["spec"]
        self.labels = template_of(workload)["metadata"]["labels"]
        self.host = namespace.network.add_host(component)
        self.volumes = {each["name"]: self.make_volume(each) for each in self.spec["volumes"]}
        for claim in workload["spec"].get("volumeClaimTemplates", []):
            name = claim["metadata"]["name"]
            self.volumes[name] = namespace.claim(f"{name}-{workload['metadata']['name']}")
        for container in self.spec.get("initContainers", []):
            started = self.run(container)
            if container.get("restartPolicy") == "Always":
                eventually(lambda: self.probe(container, started, container["startupProbe"]))
            else:
                started.succeeds()
        [self.container] = self.spec["containers"]
        self.main = self.run(self.container)

    def make_volume(self, volume):
        if "persistentVolumeClaim" in volume:
            return self.namespace.claim(volume["persistentVolumeClaim"]["claimName"])
        folder = self.host.folder / volume["name"]
        folder.mkdir()
        for source in volume["projected"]["sources"] if "projected" in volume else [volume]:
            if origin := source.get("secret") or source.get("configMap"):
                files = self.namespace.files[origin["name"]]
                for item in origin.get("items") or [{"key": key, "path": key} for key in files]:
                    (folder / item["path"]).write_text(files[item["key"]])
        return folder

    def run(self, container, command=None):
        return self.host.start(
            command or container.get("command", ENTRYPOINT) + container["args"],
            [(self.volumes[each["name"]], each["mountPath"], each.get("readOnly"))
             for each in container["volumeMounts"]],
            {each["name"]: each["value"] for each in container.get("env", [])})

    def probe(self, container, running, probe):
        running.check_alive()
        if "exec" in probe:
            return self.run(container, probe["exec"]["command"]).wait() == 0
        target = probe.get("httpGet") or probe["tcpSocket"]
        [port] = [each["containerPort"] for each in container["ports"]
                  if each["name"] == target["port"]]
        try:
            if "tcpSocket" in probe:
                socket.create_connection((self.host.address, port)).close()
                return True
            return ask(f"{self.host.address}:{port}", f"GET {target['path']}",
                       tls=target["scheme"] == "HTTPS" and TRUSTING).status == 200
        except OSError:
            return False

    def passes(self, name):
        return name not in self.container or self.probe(self.container, self.main,
                                                        self.container[name])

    def terminate(self):
        self.is_ready = False
        self.main.send(signal.SIGTERM)

    def await_exit(self):
        """It must end well, before the kubelet would kill it."""
        status = self.main.wait(self.spec.get("terminationGracePeriodSeconds", 30))
        assert status == 0, self.main.log()
        self.namespace.pods.remove(self)
        self.namespace.publish()

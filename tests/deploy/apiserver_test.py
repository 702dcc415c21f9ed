"""The chart on a real kube-apiserver, which checks and stores all of it. No pod runs."""

import json
import os
import ssl
from http.client import HTTPSConnection

from chart import CHART, VALUES, template_of
from live_cluster import Program, eventually
from ports import reserve_port
from product import PATIENCE, ProductTest
from tools import make_certificate, run, tool

TOKEN = "the-token-of-the-administrator"
WORKLOAD_PATHS = ("apps/v1/namespaces/{}/deployments", "apps/v1/namespaces/{}/statefulsets",
                  "batch/v1/namespaces/{}/jobs", "batch/v1/namespaces/{}/cronjobs")
# Their schemas are their operators', so here they may hold anything.
FOREIGN_KINDS = (("keda.sh", "v1alpha1", "ScaledObject"),
                 ("monitoring.coreos.com", "v1", "PodMonitor"),
                 ("monitoring.coreos.com", "v1", "PrometheusRule"))


class ApiServer(ProductTest):
    def setUp(self):
        super().setUp()
        etcd, apiserver, self.helm_path = map(tool, ("etcd", "kube-apiserver", "helm"))
        store, peers = (f"http://127.0.0.1:{reserve_port()}" for _ in range(2))
        self.port, self.tls = reserve_port(), self.scratch / "tls"
        make_certificate(self.tls, "localhost")
        self.start(etcd, f"--data-dir={self.scratch}/etcd", "--unsafe-no-fsync",
                   f"--listen-client-urls={store}", f"--advertise-client-urls={store}",
                   f"--listen-peer-urls={peers}")
        server = self.start(
            apiserver, f"--etcd-servers={store}", f"--secure-port={self.port}",
            "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
            f"--tls-cert-file={self.tls}/tls.crt", f"--tls-private-key-file={self.tls}/tls.key",
            f"--token-auth-file={self.write('tokens', f'{TOKEN},admin,1,system:masters')}",
            f"--service-account-key-file={self.tls}/ca.crt", "--service-account-issuer=test",
            f"--service-account-signing-key-file={self.tls}/ca.key",
            # No controller makes a namespace's default account here.
            "--disable-admission-plugins=ServiceAccount")

        def is_ready():
            assert server.process.poll() is None, server.log()[-1:]
            try:
                return self.ask("GET", "/readyz")[0] == 200
            except OSError:
                return False

        eventually(is_ready)

    def start(self, *command):
        program = Program(command, self.scratch / f"{os.path.basename(command[0])}.log", {})
        self.addCleanup(program.stop)
        return program

    def ask(self, method, path, body=None):
        connection = HTTPSConnection("localhost", self.port, timeout=PATIENCE,
                                     context=ssl.create_default_context(cafile=self.tls / "ca.crt"))
        try:
            connection.request(method, path, body and json.dumps(body), {
                "Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"})
            reply = connection.getresponse()
            return reply.status, reply.read().decode(), reply.getheader("Warning")
        finally:
            connection.close()

    def create(self, path, body):
        status, text, warning = self.ask("POST", f"{path}fieldValidation=Strict", body)
        self.assertEqual((status, warning), (201, None), text)

    def read(self, path):
        return json.loads(self.ask("GET", path)[1])

    def helm(self, namespace, *arguments):
        return run(self.helm_path, *arguments, f"--namespace={namespace}", "--qps=1000",
                   "--burst-limit=1000", env={
                       "HOME": str(self.scratch), "HELM_KUBETOKEN": TOKEN,
                       "HELM_KUBEAPISERVER": f"https://localhost:{self.port}",
                       "HELM_KUBECAFILE": str(self.tls / "ca.crt")})

    def define(self, group, version, kind):
        plural, anything = kind.lower() + "s", "x-kubernetes-preserve-unknown-fields"
        self.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions?", {
            "metadata": {"name": f"{plural}.{group}"},
            "spec": {"group": group, "scope": "Namespaced",
                     "names": {"kind": kind, "plural": plural},
                     "versions": [{"name": version, "served": True, "storage": True, "schema": {
                         "openAPIV3Schema": {"type": "object", anything: True}}}]}})
        eventually(lambda: kind in self.ask("GET", f"/apis/{group}/{version}")[1])

    def check_installs(self, namespace, release):
        self.create("/api/v1/namespaces?", {"metadata": {
            "name": namespace, "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}})
        self.helm(namespace, "install", release, CHART, "--values", VALUES[namespace])
        pods = [template_of(workload) for path in WORKLOAD_PATHS
                for workload in self.read("/apis/" + path.format(namespace))["items"]]
        self.assertGreaterEqual(len(pods), 8)
        route = f"/api/v1/namespaces/{namespace}/pods?dryRun=All&"
        for pod in pods:
            pod["metadata"]["name"] = "pod"
            for mount in pod["spec"]["containers"][0]["volumeMounts"]:
                if mount["name"] == "data":  # A StatefulSet's controller adds its claim.
                    pod["spec"]["volumes"].append(
                        {"name": "data", "persistentVolumeClaim": {"claimName": "data"}})
            self.create(route, pod)
        pods[0]["spec"]["securityContext"] = {}
        self.assertIn("violates PodSecurity", self.ask("POST", route, pods[0])[1])

    def check_upgrades(self):
        def secrets():
            return self.read("/api/v1/namespaces/jobs/secrets/diorama")["data"]

        def jobs():
            return {job["metadata"]["name"]
                    for job in self.read("/apis/batch/v1/namespaces/jobs/jobs")["items"]}

        first_secrets, first_jobs = secrets(), jobs()
        self.helm("jobs", "upgrade", "diorama", CHART, "--values", VALUES["jobs"],
                  "--set=image.tag=next,tokens.studio.scopes={generate},redis.blobShareMb=600")
        self.assertEqual({key for key, _ in secrets().items() - first_secrets.items()},
                         {"token-studio", "tokens.csv"})
        self.assertEqual((len(jobs()), jobs() & first_jobs), (2, set()))
        self.helm("jobs", "rollback", "diorama")
        self.assertEqual((secrets(), jobs()), (first_secrets, first_jobs))

    def refuse_as_keda_does(self):
        """Its webhook refuses a ScaledObject whose Deployment has another autoscaler."""
        path = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolic"
        self.create(path + "ies?", {"metadata": {"name": "keda"}, "spec": {
            "paramKind": {"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler"},
            "matchConstraints": {"resourceRules": [{
                "apiGroups": ["keda.sh"], "apiVersions": ["*"], "resources": ["scaledobjects"],
                "operations": ["CREATE"]}]},
            "validations": [{
                "expression": "params.spec.scaleTargetRef.name != object.spec.scaleTargetRef.name",
                "message": "already managed by an hpa"}]}})
        self.create(path + "ybindings?", {"metadata": {"name": "keda"}, "spec": {
            "policyName": "keda", "validationActions": ["Deny"],
            "paramRef": {"selector": {}, "parameterNotFoundAction": "Allow"}}})
        eventually(lambda: "already managed" in self.ask(
            "POST", "/apis/keda.sh/v1alpha1/namespaces/defaults/scaledobjects?dryRun=All",
            {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "a"},
             "spec": {"scaleTargetRef": {"name": "diorama-placer"}}})[1])

    def check_changes_of_autoscaler(self):
        def scalers():
            return [len(self.read(f"/apis/{group}/namespaces/defaults/{kind}")["items"])
                    for group, kind in (("autoscaling/v2", "horizontalpodautoscalers"),
                                        ("keda.sh/v1alpha1", "scaledobjects"))]

        self.refuse_as_keda_does()
        self.helm("defaults", "upgrade", "diorama", CHART,
                  "--set=autoscaling.mode=keda,autoscaling.keda.prometheus=http://prometheus")
        self.assertEqual(scalers(), [1, 6])
        self.helm("defaults", "rollback", "diorama")
        self.assertEqual(scalers(), [7, 0])

    # One test, as the server takes seconds to start.
    def test_it_installs_at_the_restricted_level_upgrades_and_rolls_back(self):
        for kind in FOREIGN_KINDS:
            self.define(*kind)
        for name in VALUES:
            self.check_installs(name, "a" * 53 if name == "external" else "diorama")
        self.check_upgrades()
        self.check_changes_of_autoscaler()

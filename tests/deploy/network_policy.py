"""What Kubernetes' NetworkPolicies let through, as its API reference defines them."""

from dataclasses import dataclass

from chart import selects


@dataclass
class Peer:
    """A pod of the release's namespace, or of one with these labels. With neither, no pod."""

    labels: dict = None
    namespace: dict = None

    def is_among(self, peers):
        def is_named(peer):
            if "namespaceSelector" in peer:
                return bool(self.namespace) and selects(peer["namespaceSelector"], self.namespace)
            return bool(self.labels) and selects(peer["podSelector"], self.labels)

        return not peers or any(map(is_named, peers))


def allows(resources, source, target, port):
    def lets(own, direction, side, other):
        policies = [each["spec"] for each in resources if each["kind"] == "NetworkPolicy"
                    and own.labels and selects(each["spec"]["podSelector"], own.labels)
                    and direction.title() in each["spec"]["policyTypes"]]
        return not policies or any(
            other.is_among(rule.get(side))
            and ("ports" not in rule or port in [each["port"] for each in rule["ports"]])
            for policy in policies for rule in policy.get(direction, []))

    return lets(source, "egress", "to", target) and lets(target, "ingress", "from", source)

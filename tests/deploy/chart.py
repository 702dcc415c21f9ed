"""The Helm chart, rendered."""

from pathlib import Path

import yaml

from product import ROOT
from tools import run, tool

CHART = ROOT / "deploy/helm/diorama"
VALUES = {"defaults": CHART / "values.yaml",
          **{file.stem: file for file in sorted(Path(__file__).with_name("values").iterdir())}}
WORKLOADS = ("Deployment", "StatefulSet", "Job", "CronJob")


def render(values="defaults", *flags, release="diorama"):
    text = run(tool("helm"), "template", release, CHART, "--namespace=games",
               "--kube-version=1.29.0", "--no-hooks", "--values", VALUES[values], *flags)
    return [each for each in yaml.load_all(text, yaml.CSafeLoader) if each]


def component_of(resource):
    return resource["metadata"]["labels"]["app.kubernetes.io/component"]


def by_component(resources, *kinds):
    return {component_of(each): each for each in resources if each["kind"] in kinds}


def template_of(workload):
    spec = workload["spec"]
    return (spec["jobTemplate"]["spec"] if "jobTemplate" in spec else spec)["template"]


def flags_of(workload):
    words = template_of(workload)["spec"]["containers"][0]["args"]
    return dict(word.split("=", 1) for word in words if "=" in word)


def selects(selector, labels):
    """Whether a label selector, which may use `In` but no other operator, matches."""
    rules = selector.get("matchExpressions", [])
    assert all(rule["operator"] == "In" for rule in rules)
    return (selector.get("matchLabels", {}).items() <= labels.items()
            and all(labels.get(rule["key"]) in rule["values"] for rule in rules))

"""The product's commands, flags, routes and metrics, read from its programs and its source."""

import re
import subprocess

from product import BUILD, ROOT

PROGRAMS = ("diorama", *(f"diorama-{service}" for service in (
    "assets", "expander", "gateway", "mediator", "placer", "relations", "renderer")))


def commands():
    """Each as its words, with its flags."""
    def from_there(program, *words):
        text = subprocess.check_output([BUILD / "bin" / program, *words, "--help"], text=True)
        options, _, subcommands = text.partition("\nSubcommands:\n")
        yield (program, *words), re.findall(r"^  (--[\w-]+)", options, re.MULTILINE)
        for word in re.findall(r"^  ([a-z][\w-]*)", subcommands, re.MULTILINE):
            yield from from_there(program, *words, word)

    return {words: flags for program in PROGRAMS for words, flags in from_there(program)}


def find_in_source(pattern):
    source = "".join(path.read_text() for folder in ("platform", "services")
                     for path in (ROOT / folder).rglob("*.cc"))
    return sorted(set(re.findall(pattern, source)))


def http_routes(parameter="x"):
    return [re.sub(r"{\w+}", parameter, route)
            for route in find_in_source(r'"((?:GET|POST|PUT|PATCH|DELETE) /v\d+/[^"]*)"')]


def metrics():
    return find_in_source(r'(?:Counter|Gauge|Histogram) \w+{\s*"(\w+)"')

"""What the user docs promise to callers, as lines of text that begin with a kind and a name."""

import re
import subprocess

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet

from names import commands, http_routes, metrics
from product import ROOT

FOR_CONTRIBUTORS = ("architecture.md", "contributing.md", "performance.md")
# The docs show a method of these by its full name, or not at all.
BEHIND_GATEWAY = ("Assets", "Expander", "Placer", "Relations", "Renderer")


def descriptors(protos=ROOT / "proto"):
    """A FileDescriptorSet, serialized."""
    names = sorted(str(path.relative_to(protos)) for path in protos.rglob("*.proto"))
    return subprocess.check_output(["protoc", "--descriptor_set_out=/dev/stdout", *names],
                                   cwd=protos)


def short(type_name):
    return type_name.removeprefix(".diorama.v1.")


def describe_types(scope, messages, enums):
    """Each type's name, with its lines and the types that it holds."""
    for enum in enums:
        name = scope + enum.name
        yield name, ([f"value {name}.{each.name} = {each.number}" for each in enum.value], [])
    for message in messages:
        name, lines = scope + message.name, []
        for field in message.field:
            kind = short(field.type_name) or FieldDescriptorProto.Type.Name(field.type)
            label = FieldDescriptorProto.Label.Name(field.label)
            lines.append(f"field {name}.{field.name} = {field.number} {label} {kind}")
        yield name, (lines, [short(field.type_name) for field in message.field if field.type_name])
        yield from describe_types(name + ".", message.nested_type, message.enum_type)


def methods(serialized):
    return {f"{service.name}.{rpc.name}": rpc
            for file in FileDescriptorSet.FromString(serialized).file
            for service in file.service for rpc in service.method}


def describe_methods(serialized, names):
    """The methods with these names, and all that they take and return."""
    types = dict(each for file in FileDescriptorSet.FromString(serialized).file
                 for each in describe_types("", file.message_type, file.enum_type))
    reached = []
    for name, rpc in methods(serialized).items():
        if name in names:
            reached += [short(rpc.input_type), short(rpc.output_type)]
            yield f"rpc {name} ({reached[-2]}) {'stream ' * rpc.server_streaming}{reached[-1]}"
    while reached:
        lines, held = types.pop(reached.pop(), ([], []))
        reached += held
        yield from lines


def shown_methods(serialized, root=ROOT):
    pages = [root / "README.md", *root.glob("docs/*.md"), *root.glob("examples/*.md")]
    manual = "".join(page.read_text() for page in pages if page.name not in FOR_CONTRIBUTORS)
    return [name for name in methods(serialized) for service, method in [name.split(".")]
            if f"`{name}`" in manual or f"`{method}`" in manual and service not in BEHIND_GATEWAY]


def describe_names():
    """Commands, flags, routes and metrics, which manual_test.py holds the docs to show."""
    lines = {*(f"route {route}" for route in http_routes("{}")),
             *(f"metric {name}" for name in metrics())}
    for words, flags in commands().items():
        name = " ".join(words)
        lines.update([f"command {name}", *(f"flag {name} {flag}" for flag in flags)])
    return sorted(lines)


def unannounced(released, current, changelog):
    """The promises that are broken, and that the changelog does not name in backticks."""
    named = {re.sub(r"{\w+}", "{}", text) for text in re.findall(r"`([^`\n]+)`", changelog)}

    def is_named(line):
        kind, _, rest = line.partition(" ")
        if kind == "flag":
            return not named.isdisjoint(rest.rsplit(" ", 1))
        if kind in ("rpc", "field", "value"):
            name = rest.split()[0]
            return name in named or kind != "rpc" and name.rpartition(".")[0] in named
        return rest in named

    return sorted(line for line in set(released) - set(current) if not is_named(line))

"""What callers rely on, as lines of text. A compatible change only adds lines."""

import re
import subprocess

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet

from product import BUILD, ROOT

PROGRAMS = ("diorama", *(f"diorama-{service}" for service in (
    "assets", "expander", "gateway", "mediator", "placer", "relations", "renderer")))


def descriptors(protos=ROOT / "proto"):
    """A FileDescriptorSet, serialized."""
    names = sorted(str(path.relative_to(protos)) for path in protos.rglob("*.proto"))
    return subprocess.check_output(["protoc", "--descriptor_set_out=/dev/stdout", *names],
                                   cwd=protos)


def describe_types(scope, messages, enums):
    for enum in enums:
        for value in enum.value:
            yield f"value {scope}.{enum.name}.{value.name} = {value.number}"
    for message in messages:
        name = f"{scope}.{message.name}"
        yield f"message {name}"
        for field in message.field:
            kind = field.type_name or FieldDescriptorProto.Type.Name(field.type)
            label = FieldDescriptorProto.Label.Name(field.label)
            oneof = field.HasField("oneof_index") and message.oneof_decl[field.oneof_index].name
            yield (f"field {name}.{field.name} = {field.number} {label} {kind} "
                   f"json={field.json_name} oneof={oneof}")
        yield from describe_types(name, message.nested_type, message.enum_type)


def describe_protos(serialized):
    for file in FileDescriptorSet.FromString(serialized).file:
        yield from describe_types(file.package, file.message_type, file.enum_type)
        for service in file.service:
            for rpc in service.method:
                yield (f"rpc {file.package}.{service.name}.{rpc.name}"
                       f"({'stream ' * rpc.client_streaming}{rpc.input_type}) returns "
                       f"({'stream ' * rpc.server_streaming}{rpc.output_type})")


def describe_command(program, *words):
    text = subprocess.check_output([BUILD / "bin" / program, *words, "--help"], text=True)
    options, _, subcommands = text.partition("\nSubcommands:\n")
    name = " ".join((program, *words))
    yield f"command {name}"
    for flag in re.findall(r"^  (--[\w-]+)", options, re.MULTILINE):
        yield f"flag {name} {flag}"
    for word in re.findall(r"^  ([a-z][\w-]*)", subcommands, re.MULTILINE):
        yield from describe_command(program, *words, word)


def describe_names():
    """Commands, flags, routes and metrics."""
    lines = {line for program in PROGRAMS for line in describe_command(program)}
    source = "".join(path.read_text() for folder in ("platform", "services")
                     for path in (ROOT / folder).rglob("*.cc"))
    for route in re.findall(r'"((?:GET|POST|PUT|PATCH|DELETE) /v\d+/[^"]*)"', source):
        lines.add("route " + re.sub(r"{\w+}", "{}", route))
    lines.update("metric " + name for name in re.findall(r'"(diorama_\w+)",\s*"', source))
    return sorted(lines)

"""What callers rely on, as lines of text. A compatible change only adds lines."""

import subprocess

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorSet

from names import commands, http_routes, metrics
from product import ROOT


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


def describe_names():
    """Commands, flags, routes and metrics."""
    lines = {*(f"route {route}" for route in http_routes("{}")),
             *(f"metric {name}" for name in metrics())}
    for words, flags in commands().items():
        name = " ".join(words)
        lines.update([f"command {name}", *(f"flag {name} {flag}" for flag in flags)])
    return sorted(lines)

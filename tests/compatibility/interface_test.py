"""RPCs, fields, routes, flags and metrics that were released stay as they were."""

import shutil

from interface import describe_names, describe_protos, descriptors
from product import ROOT, ProductTest
from samples import releases


def broken(released, current):
    return sorted(set(released) - set(current))


class Interface(ProductTest):
    def test_every_released_message_and_rpc_is_unchanged(self):
        current = list(describe_protos(descriptors()))
        for release in releases():
            released = describe_protos((release / "descriptors.binpb").read_bytes())
            self.assertEqual(broken(released, current), [], f"breaks callers of {release.name}")

    def test_every_released_command_flag_route_and_metric_is_there(self):
        current = describe_names()
        for release in releases():
            released = (release / "names.txt").read_text().splitlines()
            self.assertEqual({line.split()[0] for line in released},
                             {"command", "flag", "metric", "route"})
            self.assertEqual(broken(released, current), [], f"breaks users of {release.name}")

    def test_a_breaking_change_is_told_from_an_addition(self):
        protos = shutil.copytree(ROOT / "proto", self.scratch / "proto")
        file = protos / "diorama/v1/gateway.proto"
        text, released = file.read_text(), list(describe_protos(descriptors()))
        field = "int32 batch_size = 11;"
        for old, new, breaks in (
                (field, field + " string owner = 999;", False), (field, "", True),
                (field, "int32 batch_length = 11;", True), (field, "int32 batch_size = 999;", True),
                (field, "sint32 batch_size = 11;", True), (field, "repeated " + field, True),
                ("CANCELLED = 5;", "CANCELLED = 6;", True), ("rpc GetJob(", "rpc ReadJob(", True),
                ("returns (stream Job)", "returns (Job)", True)):
            self.assertIn(old, text)
            file.write_text(text.replace(old, new))
            changed = describe_protos(descriptors(protos))
            self.assertEqual(bool(broken(released, changed)), breaks, new)

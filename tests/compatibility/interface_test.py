"""What a release's user docs showed still works, or CHANGELOG.md has its upgrade step."""

import shutil

from interface import describe_methods, describe_names, descriptors, unannounced
from product import ROOT, ProductTest
from samples import releases


def changes_since(release):
    return (ROOT / "CHANGELOG.md").read_text().partition(f"\n## {release.name}\n")[0]


class Interface(ProductTest):
    def assert_kept(self, release, released, current):
        self.assertEqual(unannounced(released, current, changes_since(release)), [],
                         f"breaks users of {release.name}: name it in CHANGELOG.md, in backticks")

    def test_the_methods_that_the_docs_showed_keep_their_messages(self):
        for release in releases():
            shown = (release / "methods.txt").read_text().split()
            self.assertIn("Gateway.Generate", shown)
            self.assert_kept(release,
                             describe_methods((release / "descriptors.binpb").read_bytes(), shown),
                             describe_methods(descriptors(), shown))

    def test_every_released_command_flag_route_and_metric_is_there(self):
        current = describe_names()
        for release in releases():
            released = (release / "names.txt").read_text().splitlines()
            self.assertEqual({line.split()[0] for line in released},
                             {"command", "flag", "metric", "route"})
            self.assert_kept(release, released, current)

    def test_a_break_is_told_from_an_addition_and_from_what_was_never_shown(self):
        protos = shutil.copytree(ROOT / "proto", self.scratch / "proto")
        file, shown = protos / "diorama/v1/gateway.proto", ["Gateway.GetJob", "Gateway.WatchJob"]
        text, released = file.read_text(), list(describe_methods(descriptors(), shown))
        field = "int32 batch_size = 11;"
        for old, new, breaks in (
                (field, field + " string owner = 999;", False), (field, "", True),
                (field, "int32 batch_length = 11;", True), (field, "int32 batch_size = 999;", True),
                (field, "sint32 batch_size = 11;", True), (field, "repeated " + field, True),
                ("CANCELLED = 5;", "CANCELLED = 6;", True), ("rpc GetJob(", "rpc ReadJob(", True),
                ("returns (stream Job)", "returns (Job)", True),
                ("rpc GetBlob(", "rpc ReadBlob(", False), ("int64 total_size = 2;", "", False)):
            self.assertIn(old, text)
            file.write_text(text.replace(old, new))
            changed = describe_methods(descriptors(protos), shown)
            self.assertEqual(bool(unannounced(released, changed, "")), breaks, new)

    def test_a_break_is_allowed_once_the_changelog_names_it(self):
        gone = {"field Job.index = 3 LABEL_OPTIONAL TYPE_INT32": "Job.index",
                "value Job.State.DONE = 3": "Job.State",
                "rpc Gateway.GetJob (JobName) Job": "Gateway.GetJob",
                "flag diorama serve --drain": "--drain",
                "command diorama status": "diorama status",
                "route GET /v1/jobs/{}": "GET /v1/jobs/{id}"}
        for line, name in gone.items():
            self.assertEqual(unannounced(gone, [], f"`{name}` is gone."), sorted({*gone} - {line}))

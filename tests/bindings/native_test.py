"""The library as C and C# programs use it."""

import re
import shutil
import subprocess

from product import BUILD, PATIENCE, ROOT, SHARED, ProductTest, read_scene, shared_scene

LIBRARY = BUILD / "lib/libdiorama.so"


class Native(ProductTest):
    def output(self, *command):
        result = subprocess.run(list(map(str, command)), cwd=self.scratch, timeout=PATIENCE,
                                env={"PATH": "/usr/bin", "LD_LIBRARY_PATH": LIBRARY.parent},
                                capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_it_exports_its_header_alone_and_loads_no_transport(self):
        declared = re.findall(r"(?m)^\w.*?(diorama_\w+)\(",
                              (ROOT / "bindings/c/diorama.h").read_text())
        exported = self.output("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                               LIBRARY).split()
        self.assertIn("diorama_scene", exported)
        self.assertEqual(sorted(exported), sorted(declared))
        loaded = self.output("ldd", LIBRARY)
        self.assertIn("protobuf", loaded)
        self.assertNotRegex(loaded, "grpc|gpr|zmq|redis")

    def test_eight_threads_that_cancel_get_the_same_answers(self):
        self.assertRegex(self.output(BUILD / "tests/bin/many_calls", 1500),
                         r"scene: \d\d+ answered, [1-9]\d* cancelled")

    def test_csharp_runs_its_example_and_its_checks(self):
        if not shutil.which("mcs"):
            self.skipTest("there is no Mono: run scripts/install test")
        for program in ("examples/csharp/MakePlace.cs", "tests/bindings/BindingTest.cs"):
            self.output("mcs", "-warn:4", "-warnaserror", "-langversion:7.2", ROOT / program,
                        ROOT / "bindings/csharp/Diorama.cs", f"-out:{(ROOT / program).stem}.exe")
        printed = self.output("mono", "MakePlace.exe", "kitchen", self.out)
        kitchen = shared_scene("kitchen")
        self.assertEqual([line.split()[0] for line in printed.splitlines()],
                         [thing["id"] for thing in read_scene(kitchen)["placements"]])
        self.assertEqual((self.out / "scene.glb").read_bytes(),
                         (kitchen / "scene.glb").read_bytes())
        self.assertEqual(self.output("mono", "BindingTest.exe", SHARED / "home"), "passed\n")

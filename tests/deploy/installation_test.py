"""What `cmake --install` leaves, after it has been moved."""

import os
import shlex
import shutil
from pathlib import Path

from live_cluster import WORKERS, Program
from product import BUILD, ROOT, SMALL_PICTURE, ProductTest, environment, gltf_errors
from tools import run


class Installation(ProductTest):
    def install(self, *components):
        for component in components:
            run("cmake", "--install", BUILD, "--component", component, "--prefix", self.out)
        return self.out.rename(self.scratch / "another place")

    def test_the_programs_work_from_any_folder_with_their_own_data(self):
        prefix = self.install("runtime")
        variables = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        if not (BUILD / "share/diorama/web").exists():
            self.skipTest("the web pages were not built")
        report = run(Path(__file__).with_name("try_installation"), *SMALL_PICTURE, env=variables)
        self.assertIn(f"in {prefix}/bin made a scene", report)

        release = run(prefix / "bin/diorama", "--version")
        self.assertRegex(release, r"^diorama \d+\.\d+\.\d+\n$")
        for name in ("gateway", *WORKERS):
            self.assertEqual(run(prefix / f"bin/diorama-{name}", "--version").split()[-1],
                             release.split()[-1])
        for script in ("bash-completion/completions/diorama", "zsh/site-functions/_diorama",
                       "fish/vendor_completions.d/diorama.fish"):
            self.assertIn("completion answer", (prefix / "share" / script).read_text())

        shutil.rmtree(prefix / "share/diorama/data")
        with self.assertRaisesRegex(AssertionError, f"{prefix}/share/diorama/data"):
            run(prefix / "bin/diorama", "expand", "kitchen", env=environment(DIORAMA_HOME=self.out))

    def test_another_project_gets_the_client_stubs_by_find_package(self):
        prefix = self.install("development")
        for file in (prefix / "lib/cmake").rglob("*.cmake"):
            self.assertNotIn(str(ROOT), file.read_text())
        self.assertTrue((prefix / "include/diorama/v1/gateway.proto").is_file())
        run("cmake", "-S", ROOT / "examples/cpp", "-B", self.out, "-G", "Ninja",
            f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", self.out)

        server = Program([BUILD / "bin/diorama", "serve", "--grpc=0", "--http=0"],
                         self.scratch / "log", environment(DIORAMA_HOME=self.scratch / "home"))
        self.addCleanup(server.stop)
        self.assertIn("toilet", run(self.out / "example-room-client", server.address("gRPC"),
                                    "prison cell", 1, self.scratch / "models"))

    def test_a_c_project_gets_the_library_by_find_package_and_by_pkg_config(self):
        prefix = self.install("runtime", "library", "development")
        example = prefix / "share/doc/diorama/examples/c"
        run("cmake", "-S", example, "-B", self.out, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", self.out)
        printed = run(self.out / "make-place", '{"prompt": "cottage"}', self.scratch / "cottage",
                      env={})
        self.assertGreater(len({line.split()[2] for line in printed.splitlines()}), 2)
        self.assertEqual(gltf_errors(self.scratch / "cottage/scene.glb"), [])

        flags = run("pkg-config", "--cflags", "--libs", "diorama",
                    env={**os.environ, "PKG_CONFIG_PATH": prefix / "lib/pkgconfig"})
        run("cc", example / "make_place.c", *shlex.split(flags), "-o", self.out / "by-flags")

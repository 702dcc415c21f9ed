"""Programs that Debian 12 lacks, which scripts/install-conda fetches where it can."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from product import PATIENCE

FETCHED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "diorama/tools/bin"


def tool(name):
    """Its path. The test is skipped without it."""
    path = shutil.which(name, path=f"{FETCHED}:{os.environ['PATH']}:/usr/sbin")
    if not path:
        raise unittest.SkipTest(f"there is no {name}: put it or micromamba on PATH")
    return path


def run(*command, **options):
    """What it prints. It must succeed."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                            timeout=PATIENCE, check=False, **options)
    assert result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"
    return result.stdout


def make_certificate(folder, *hosts):
    """A new authority's certificate for `hosts`, as the files of a TLS Secret."""
    folder.mkdir()
    request = ("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
               "-nodes", "-days", "1")
    run(*request, "-subj", "/CN=authority", "-keyout", "ca.key", "-out", "ca.crt", cwd=folder)
    run(*request, "-subj", f"/CN={hosts[0]}", "-CA", "ca.crt", "-CAkey", "ca.key",
        "-addext", "basicConstraints=CA:FALSE",
        "-addext", "subjectAltName=" + ",".join(f"DNS:{host}" for host in hosts),
        "-keyout", "tls.key", "-out", "tls.crt", cwd=folder)
    return {name: (folder / name).read_text() for name in ("ca.crt", "tls.crt", "tls.key")}

"""Runs one test for ctest, which learns from the exit status whether it was skipped."""

import sys
import unittest

SKIPPED = 77

module, name = sys.argv[1:]
loader = unittest.TestLoader()
loader.testNamePatterns = [f"*.test_{name}"]
result = unittest.TextTestRunner().run(loader.loadTestsFromName(module))
for _, reason in result.skipped:
    print(f"skipped: {reason}")
if not result.wasSuccessful() or result.testsRun == 0:
    sys.exit(1)
sys.exit(SKIPPED if result.skipped else 0)

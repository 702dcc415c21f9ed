"""Small requests are answered while a large one runs. bench/fairness measures how soon."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from product import SHARED, ProductTest, diorama, read_scene
from sites import Site, eventually

HUGE = {"prompt": "kitchen", "restarts": 1_000_000}


def gives_way(server):
    """Whether one of its threads runs only on idle cores."""
    for thread in os.listdir(f"/proc/{server.process.pid}/task"):
        with suppress(ProcessLookupError):
            if os.sched_getscheduler(int(thread)) == os.SCHED_IDLE:
                return True
    return False


class Fairness(ProductTest):
    def test_requests_and_jobs_end_beside_a_million_restarts_and_a_batch_of_them(self):
        site = Site(self.scratch / "home")
        site.home.mkdir()
        for cache in ("blobs", "cache"):
            (SHARED / "home" / cache).mkdir(parents=True, exist_ok=True)
            (site.home / cache).symlink_to(SHARED / "home" / cache)
        with ThreadPoolExecutor() as pool, site.serve() as server:
            large = pool.submit(server.call, "scenes", HUGE)
            batch = server.call("batches", {"requests": [
                {"scene": HUGE | {"seed": seed}} for seed in range(1, 100)]})["id"]
            eventually(lambda: server.call("places") and gives_way(server))
            scene = server.call("scenes", {"prompt": "kitchen", "seed": 1})
            job = server.call("jobs", {"request": {"scene": {"prompt": "kitchen", "seed": 2}}})
            self.assertEqual(server.await_job(job["id"])["state"], "DONE")
            self.assertFalse(large.done())
            self.assertEqual(server.call(f"jobs?batch={batch}&state=DONE")["jobs"], [])
        diorama("scene", "kitchen", "--seed", 1, "--formats", "json", "--out", self.out)
        self.assertEqual(scene, read_scene(self.out))

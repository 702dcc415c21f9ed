"""What is wrong with the sockets, joints and navmesh of a GLB, judged from the file alone."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from glb import read_nodes

SOCKET_OF_TAG = {"seat": "sit", "bed": "lie", "container": "store"}
# Metres.
OFF_NAVMESH = 0.1
TOUCH = 0.004
GODOT_CELL = 0.25


def navmesh_of(nodes):
    [navmesh] = [node.triangles for node in nodes if node.kind == "navmesh"]
    return navmesh


def gap_to(navmesh, point):
    """Along the ground, to the nearest triangle at about the point's height."""
    level = navmesh[(navmesh[:, :, 1].min(1) - 0.3 < point[1])
                    & (navmesh[:, :, 1].max(1) + 0.3 > point[1])]
    start = level[:, :, [0, 2]] - np.asarray(point)[[0, 2]]
    edge = np.roll(start, -1, 1) - start
    if (start[..., 0] * edge[..., 1] <= start[..., 1] * edge[..., 0]).all(1).any():
        return 0
    share = np.clip(-(start * edge).sum(2) / np.maximum((edge * edge).sum(2), 1e-12), 0, 1)
    return np.linalg.norm(start + share[..., None] * edge, axis=2).min(initial=np.inf)


def things_that_need_sockets(nodes):
    """Pairs of an id and a socket's category."""
    return {(node.extras["id"], SOCKET_OF_TAG[tag]) for node in nodes
            for tag in node.extras.get("tags", "").split(",") if tag in SOCKET_OF_TAG}


def missing_sockets(nodes):
    return sorted(things_that_need_sockets(nodes) - {
        (node.extras["of"], node.extras["category"]) for node in nodes if node.kind == "socket"})


def unreached_sockets(nodes):
    navmesh = navmesh_of(nodes)
    return [node.extras["id"] for node in nodes if node.kind == "socket"
            and gap_to(navmesh, [node.extras["stand_" + axis] for axis in "xyz"]) > OFF_NAVMESH]


def islands(navmesh, cell=GODOT_CELL):
    """As Godot 4 links triangles: by the cells of an edge's ends, and only the first two."""
    keys = np.floor(navmesh / cell).astype(int).tolist()
    edges = defaultdict(list)
    for triangle, corners in enumerate(keys):
        for i in range(3):
            edges[frozenset((tuple(corners[i]), tuple(corners[i - 1])))].append(triangle)
    links = np.array([users[:2] for users in edges.values() if len(users) > 1]).reshape(-1, 2)
    graph = coo_matrix((np.ones(len(links)), links.T), shape=(len(keys), len(keys)))
    return connected_components(graph, directed=False)[0]


def pierced(by, triangles):
    """Whether an edge of each of `by` goes through its partner, by more than a touch."""
    first, second, third = triangles.transpose(1, 0, 2)
    normal = np.cross(second - first, third - first)
    normal /= np.maximum(np.linalg.norm(normal, axis=1, keepdims=True), 1e-12)
    result = np.zeros(len(by), bool)
    for start, end in ((by[:, i], by[:, i - 1]) for i in range(3)):
        before, after = (((at - first) * normal).sum(1) for at in (start, end))
        through = (before * after < 0) & (np.minimum(abs(before), abs(after)) > TOUCH)
        at = start + (end - start) * (before / np.where(through, before - after, 1))[:, None]
        for a, b in ((first, second), (second, third), (third, first)):
            through &= (np.cross(b - a, at - a) * normal).sum(1) > TOUCH * np.linalg.norm(
                b - a, axis=1)
        result |= through
    return result


def crossed(leaf, others):
    """The indices of those of `others` that the leaf's triangles pass through."""
    low, high = others.min(1), others.max(1)
    near = np.flatnonzero(((low < leaf.max((0, 1))) & (high > leaf.min((0, 1)))).all(1))
    own, other = np.nonzero(((leaf.min(1)[:, None] < high[near])
                             & (leaf.max(1)[:, None] > low[near])).all(2))
    a, b = leaf[own], others[near[other]]
    return set(near[other[pierced(a, b) | pierced(b, a)]].tolist())


def clashing_joints(nodes):
    """The ids of things with a leaf that passes through something at a key of its animation."""
    solid = [node for node in nodes if len(node.triangles)
             and node.kind not in ("collider", "navmesh", "character")]
    lows, highs = np.array([node.bounds() for node in solid]).transpose(1, 0, 2)
    clashing = []
    for node in solid:
        body = node.triangles[:len(node.triangles) - sum(len(it.poses[0]) for it in node.leaves)]
        for leaf in (it for it in node.leaves if it.animation):
            swept = np.concatenate(leaf.poses)
            near = ((lows < swept.max((0, 1))) & (highs > swept.min((0, 1)))).all(1)
            still = np.concatenate([body, *(solid[i].triangles for i in np.flatnonzero(near)
                                            if solid[i] is not node)])
            still = still[((still.min(1) < swept.max((0, 1)))
                           & (still.max(1) > swept.min((0, 1)))).all(1)]
            shut = crossed(leaf.poses[0], still)
            for key in range(2, len(leaf.poses), 2):
                others = np.concatenate([still, *(it.poses[min(key, len(it.poses) - 1)]
                                                  for it in node.leaves if it is not leaf)])
                if crossed(leaf.poses[key], others) - shut:
                    clashing.append(node.extras["id"])
                    break
    return clashing


def count_faults(files):
    counts = Counter()
    for file in files:
        nodes = read_nodes(file)
        leaves = [leaf for node in nodes for leaf in node.leaves]
        counts["seats, beds and containers"] += len(things_that_need_sockets(nodes))
        counts["sockets"] += sum(node.kind == "socket" for node in nodes)
        counts["leaves"] += len(leaves)
        counts["joints"] += sum("joint" in leaf.extras for leaf in leaves)
        navmesh = navmesh_of(nodes)
        split = islands(navmesh) - islands(navmesh, 1e-4)
        for fault, found in (("with no socket", missing_sockets(nodes)),
                             ("sockets off the navmesh", unreached_sockets(nodes)),
                             ("joints that clash", clashing_joints(nodes)),
                             ("islands that Godot adds", ["island"] * split)):
            counts[fault] += len(found)
            counts["faults"] += len(found)
            if found:
                print(f"{file.parent.name}: {fault}: {found}")
    print(f"{len(files)} scenes:", "; ".join(f"{count} {what}" for what, count in counts.items()),
          flush=True)
    return counts["faults"]


if __name__ == "__main__":
    sys.exit(1 if count_faults([Path(file) for file in sys.argv[1:]]) else 0)

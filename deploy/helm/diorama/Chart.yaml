apiVersion: v2
name: diorama
description: Furnished, walkable 3D rooms from a word. A gateway, six kinds of worker, and Redis.
version: 0.2.0
appVersion: 0.2.0
# For sidecars that outlive the drain and let a Job end.
kubeVersion: ">=1.29.0-0"

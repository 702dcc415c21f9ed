// How far a door, drawer or lid can open among what is around it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "services/renderer/pieces.h"

namespace diorama::renderer {

using Triangle = std::array<glm::vec3, 3>;

void AddTriangles(const Mesh& mesh, std::vector<Triangle>& triangles);

// A leaf is turned about its joint's pivot, and then moved.
struct LeafPose {
  float degrees = 0;
  glm::vec3 offset{0.0F};
};

struct Motion {
  bool slides = false;
  glm::vec3 axis{0.0F};
  float travel = 0;             // Metres or degrees.
  std::vector<LeafPose> poses;  // Evenly spaced in time, from shut to open.
};

// All is in the frame of the thing that the leaf is on.
struct LeafSetting {
  const MeshJoint& joint;
  const Mesh& leaf;
  const std::vector<Triangle>& own;  // What it touches of these when shut is not in its way.
  const std::vector<Triangle>& others;
  // For a door of the building, the box of its frame. It may open to either side.
  std::optional<Bounds> doorway;
};

// As far as it goes without touching anything. None if that is too little to be of use.
std::optional<Motion> FindMotion(const LeafSetting& setting);

// Around all that the leaf could touch.
Bounds ReachOf(const MeshJoint& joint, const Mesh& leaf);

// The leaf's triangles where `motion` ends.
void AddOpened(const MeshJoint& joint, const Mesh& leaf, const Motion& motion,
               std::vector<Triangle>& triangles);

}  // namespace diorama::renderer

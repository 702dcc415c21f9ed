// What a game engine may want beside the meshes. All is in the site's frame.
#pragma once

#include <string>
#include <vector>

#include "services/renderer/site.h"

namespace diorama::renderer {

// An upright box.
struct Collider {
  std::string of;  // A thing's id, or "floor", "wall", "door", "ceiling" or "stairs".
  const Space* space = nullptr;
  glm::vec3 base;  // The centre of its lower face.
  float yaw = 0;   // Degrees.
  glm::vec3 size;
  bool portable = false;
  std::string door;  // The id of a connection's door.
};

// What a walker could bump into: no characters, no rugs, and no small things that rest on others.
std::vector<Collider> ThingColliders(const PieceSet& things);

// Those of the building, and then of the things. Windows and recesses count as wall. Each door has
// a box of its own, which a game removes to open it.
std::vector<Collider> SiteColliders(const Site& site);

// The ways onto and off a space's stairs, which no rail crosses.
Region StairEnds(const FloorPlan& plan);

// A place where an agent can stand.
struct Foothold {
  glm::vec3 at;
  float clearance;  // Metres that it could step in any direction.
};

struct Navigation {
  MeshPart surface;  // Stairs are ramps. Empty if no agent fits anywhere.
  std::vector<std::vector<Foothold>> footholds;  // For each space, a lattice inside its walls.
};

// Where the centre of an agent of `radius` can get to from a doorway, with every door open; in a
// space that it cannot enter so, the largest such area. Built with Recast.
absl::StatusOr<Navigation> Navigate(const Site& site, float radius);

struct SpawnPoint {
  glm::vec3 at;
  float yaw = 0;  // Degrees: into the space.
  bool is_entrance = false;
};

// One at the land's `entrance`, if it is given, and inside each door, and then others in open
// floor, far from each other. A corridor has none.
std::vector<SpawnPoint> ChooseSpawnPoints(const Space& space,
                                          const std::vector<Foothold>& footholds,
                                          const v1::Pose* entrance = nullptr);

int64_t Triangles(const Mesh& mesh);

// Simplifies the things' meshes until they and the `building` draw at most `budget` triangles. All
// are held to one error in metres, so small, intricate things go first, and each keeps its box. The
// last resort is that box itself: INVALID_ARGUMENT if even that is not enough.
absl::Status FitTriangleBudget(int budget, int64_t building, PieceSet& things);

}  // namespace diorama::renderer

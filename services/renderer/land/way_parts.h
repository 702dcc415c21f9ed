#pragma once

#include <map>
#include <string>
#include <tuple>

#include "services/renderer/land/land.h"

namespace diorama::renderer {

// Keeps each texture that is asked for, so that Blocks can tell equal ones by their address.
class TextureStore {
 public:
  const Texture& Ground(const Finish& finish, const std::string& usual);
  // A word of LookWords("walls"). `usual` stands in for what the finish leaves out.
  const Texture& Upright(const Finish& finish, const Finish& usual);
  const Texture& Paint(glm::vec3 srgb, float metallic = 0);

 private:
  template <typename Make>
  const Texture& Kept(const std::string& name, std::optional<glm::vec3> srgb, const Make& make);

  std::map<std::tuple<std::string, float, float, float>, Texture> textures_;
};

// Where the triangles of an open space's ways go.
struct WayBlocks {
  Blocks floor;
  Blocks stairs;
  Blocks walls;  // Rails, parapets and what holds up a bridge.
};

// A way that is STEPS, a BRIDGE or a PIER.
void AddRaisedWay(const Land& land, const v1::Way& way, TextureStore& textures, WayBlocks& blocks);

// The sleepers and rails of a way that is RAILS, or the lines of one that has lanes, but not where
// `is_bare` is true. The course lies on the ground.
void AddTrack(const Course& course, float width, TextureStore& textures, Blocks& blocks);
void AddLanes(const v1::Way& way, const Course& course, const Heights& ground,
              const std::function<bool(glm::vec2)>& is_bare, TextureStore& textures,
              Blocks& blocks);

}  // namespace diorama::renderer

#pragma once

#include <optional>
#include <string>

#include "glm/vec3.hpp"

namespace diorama::renderer {

struct Finish {
  std::string material;
  std::optional<glm::vec3> srgb;
};

// How a room is built and lit, in the lower-case words of docs/knowledge.md. An empty one is the
// default.
struct Look {
  Finish floor;
  Finish walls;
  std::optional<Finish> dado;
  std::string door;
  std::string window;
  std::string light;
};

}  // namespace diorama::renderer

#pragma once

#include <optional>

#include "services/renderer/stage.h"

namespace diorama::renderer {

// A glowing part of a model, as a point.
struct Lamp {
  glm::vec3 position;
  glm::vec3 light;  // At one metre.
  float radius;     // Nothing so near shades it.
};

// Nothing if too little of the model glows. A screen is no lamp.
std::optional<Lamp> LampOf(const Piece& piece, const Mesh& model);

}  // namespace diorama::renderer

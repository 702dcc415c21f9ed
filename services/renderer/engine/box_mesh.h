#pragma once

#include "services/renderer/stage.h"

namespace diorama::renderer {

// Twelve triangles.
Mesh BoxMesh(const Bounds& bounds, const Material& material);

}  // namespace diorama::renderer

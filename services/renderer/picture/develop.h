#pragma once

#include <functional>

#include "common/mesh/image.h"
#include "services/renderer/picture/exposure.h"

namespace diorama::renderer {

// How much to brighten a picture so that dark materials are easy to read, and pale ones keep
// detail.
float MeterGain(const Grid<Exposure>& exposures);

// The finished picture: brightened by `gain`, with a halo around what glows, highlights rolled off,
// and set before `backdrop(x, y)`, which is linear.
Image Develop(const Grid<Exposure>& exposures, float gain,
              const std::function<glm::vec3(int x, int y)>& backdrop, const Workers& workers);

}  // namespace diorama::renderer

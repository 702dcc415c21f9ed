#pragma once

#include <optional>

#include "services/assets/added/description.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {

// How a file's coordinates relate to the world.
struct Frame {
  Up up = Up::kY;
  float metres_per_unit = 1;
};

// Whether a model could be of `size`. Exporters often state metres for numbers that are centimetres
// or inches; a toy or a giant is believed.
bool IsBelievable(glm::vec3 size, const std::optional<glm::vec3>& typical);

// Whether a model rests on the plane that is the ground if `up` is up, and not on the other one.
bool StandsOnOrigin(const Box& box, Up up);

// Settles what `description` leaves open. `extent` is the box around the model in its file's axes
// and units, and `usual` the axis that is up in most files of its format.
//
// With a `typical` size, the axis and unit are those that come nearest to it; if no unit comes
// near, the model is scaled to it. Without, the unit is the first that makes it fit in a room.
Frame DetectFrame(glm::vec3 extent, Up usual, const Description& description,
                  const std::optional<glm::vec3>& typical);

}  // namespace diorama::assets

#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "common/mesh/mesh.h"

namespace diorama::assets {

// A box of `size` with `name` on its sides and top. `font` is the bytes of a TrueType file. A
// `picture`, if there is one, stands above the name on each side that has room.
absl::StatusOr<Mesh> MakePlaceholder(std::string_view name, glm::vec3 size, std::string_view font,
                                     const Image* picture = nullptr);

}  // namespace diorama::assets

#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"

namespace diorama::assets {

// A box of `size` with `name` on its sides and top. `font` is the bytes of a TrueType file.
absl::StatusOr<Mesh> MakePlaceholder(std::string_view name, glm::vec3 size, std::string_view font);

}  // namespace diorama::assets

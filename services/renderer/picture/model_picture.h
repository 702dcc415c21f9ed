#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "common/mesh/mesh.h"

namespace diorama::renderer {

// One square of a contact sheet: the model under its name and size, seen from its front right. It
// stands on a plate whose red arrow points along +Z. `font` is a TrueType file's bytes.
absl::StatusOr<Image> DrawModel(const Mesh& model, const std::string& name, int side,
                                std::string_view font);

}  // namespace diorama::renderer

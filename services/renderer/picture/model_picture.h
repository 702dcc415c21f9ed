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

// The model alone from the same side, filling a square whose ground is transparent.
absl::StatusOr<Image> DrawCutOut(const Mesh& model, int side);

}  // namespace diorama::renderer

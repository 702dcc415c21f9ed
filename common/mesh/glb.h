#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"

namespace diorama {

// One model as a self-contained, valid glTF 2.0 binary. Equal meshes give equal bytes.
std::string WriteGlb(const Mesh& mesh);

// Reads what WriteGlb wrote. DATA_LOSS for anything else.
absl::StatusOr<Mesh> ReadGlb(std::string_view bytes);

}  // namespace diorama

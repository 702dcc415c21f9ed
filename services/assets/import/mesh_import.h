#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"

namespace diorama::assets {

inline constexpr int kMaxImportedTriangles = 2'000'000;

// The bytes of a file, by a relative path that has no "..".
using FileReader = std::function<absl::StatusOr<std::string>(const std::string& path)>;

// Reads the model at `path` with assimp, in the file's own axes and units, with one part for each
// material and no normals. Textures shrink to `texture_side` pixels, and one that cannot be found
// is left out. Every file comes from `read`, whatever paths the model names. INVALID_ARGUMENT if it
// is broken, has no triangles or has too many.
absl::StatusOr<Mesh> ImportMesh(const FileReader& read, const std::string& path, int texture_side);

}  // namespace diorama::assets

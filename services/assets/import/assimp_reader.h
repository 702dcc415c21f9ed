#pragma once

#include "services/assets/import/source_model.h"

namespace diorama::assets {

// OBJ, FBX, Collada, STL and glTF 1.0. assimp can crash or hang on a broken file.
absl::StatusOr<SourceModel> ReadWithAssimp(ModelFiles& files);

}  // namespace diorama::assets

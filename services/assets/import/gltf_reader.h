#pragma once

#include "services/assets/import/source_model.h"

namespace diorama::assets {

// The default scene of a glTF 2.0 file, as it stands at rest. UNIMPLEMENTED for another format.
absl::StatusOr<SourceModel> ReadGltf(ModelFiles& files);

}  // namespace diorama::assets

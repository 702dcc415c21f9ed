#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// A Sweet Home 3D library (.sh3f), named after its file. A model that `curation` gives aliases is
// known by them alone, since the catalogs' names mislead. INVALID_ARGUMENT if the file is broken.
absl::StatusOr<std::unique_ptr<Library>> OpenFurnitureLibrary(const std::filesystem::path& file,
                                                              const Curation& curation);

}  // namespace diorama::assets

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// The Sweet Home 3D libraries (.sh3f) below `folder`, in order.
std::vector<std::filesystem::path> FurnitureFiles(const std::filesystem::path& folder);

// A library is named after its file.
std::string FurnitureLibraryName(const std::filesystem::path& file);

// A model that `curation` gives aliases is known by them alone, since the catalogs' names mislead.
// INVALID_ARGUMENT if the file is broken.
absl::StatusOr<std::unique_ptr<Library>> OpenFurnitureLibrary(const std::filesystem::path& file,
                                                              const Curation& curation);

}  // namespace diorama::assets

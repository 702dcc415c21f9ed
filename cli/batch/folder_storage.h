#pragma once

#include <filesystem>
#include <memory>

#include "cli/batch/catalog_storage.h"

namespace diorama::cli {

// A catalog in a folder, which is made if need be and locked against other batches. A scene's entry
// goes to a journal before its files are written and to the manifest after, so the manifest names
// only whole scenes, and a whole scene is never forgotten. One that has lost a file is.
absl::StatusOr<std::unique_ptr<CatalogStorage>> OpenFolderStorage(
    const std::filesystem::path& folder);

}  // namespace diorama::cli

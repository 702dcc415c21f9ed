#pragma once

#include "pipeline/batch/catalog_storage.h"

namespace diorama::cli {

// A catalog in a bucket, with the files and names that it has in a folder, each with the type that
// a browser needs. An object cannot grow, so the journal is numbered parts, and a kill forgets the
// scenes of its last seconds. Recall takes its lock.
absl::StatusOr<std::unique_ptr<pipeline::CatalogStorage>> OpenBucketStorage(
    const std::string& url, const std::string& keys_file);

}  // namespace diorama::cli

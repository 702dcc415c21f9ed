#pragma once

#include <memory>

#include "cli/batch/catalog_storage.h"
#include "platform/bucket/bucket.h"

namespace diorama::cli {

// A catalog in a bucket, with the files and names that it has in a folder, each with the type that
// a browser needs. An object cannot grow, so the journal is numbered parts, and a kill forgets the
// scenes of its last seconds. Recall takes its lock.
std::unique_ptr<CatalogStorage> MakeBucketStorage(std::shared_ptr<BucketClient> bucket);

}  // namespace diorama::cli

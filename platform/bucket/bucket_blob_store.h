#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/blobs/blob_store.h"
#include "platform/bucket/bucket.h"

namespace diorama {

// Blobs in an S3-compatible bucket: under v1/cache/, which a lifecycle rule may expire, and kept
// ones under v1/kept/.
absl::StatusOr<std::shared_ptr<BlobStore>> MakeBucketBlobStore(Bucket bucket);

// The hashes of the kept ones. Its keys must allow listing the bucket.
absl::StatusOr<std::vector<std::string>> ListKeptBlobs(Bucket bucket);

}  // namespace diorama

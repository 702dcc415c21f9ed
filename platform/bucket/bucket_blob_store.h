#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/blobs/blob_store.h"
#include "platform/bucket/bucket.h"

namespace diorama {

// Blobs in an S3-compatible bucket: under v1/cache/, where they expire, and kept ones under
// v1/kept/.
std::shared_ptr<BlobStore> MakeBucketBlobStore(std::shared_ptr<BucketClient> bucket);

// Whether they can be written and read now.
absl::Status CheckBlobBucket(BucketClient& bucket);

// The hashes of the kept ones. This and ExpireBlobs need keys that may list the bucket.
absl::StatusOr<std::vector<std::string>> ListKeptBlobs(BucketClient& bucket);

// Deletes those that are not kept, and were last written before `before`.
absl::Status ExpireBlobs(BucketClient& bucket, absl::Time before, const std::stop_token& stop);

}  // namespace diorama

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/blobs/blob_store.h"

namespace diorama {

struct Bucket {
  // The standard AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN and AWS_REGION.
  static Bucket WithKeysFromEnvironment(std::string url);

  // Takes the keys from the first profile of a file in the form of ~/.aws/credentials.
  absl::Status ReadKeys(const std::string& path);

  std::string url;         // http[s]://HOST[:PORT]/BUCKET[/FOLDER]
  std::string access_key;  // With none, requests are not signed.
  std::string secret_key;
  std::string session_token;
  std::string region = "us-east-1";
};

// Blobs in an S3-compatible bucket: under v1/cache/, which a lifecycle rule may expire, and kept
// ones under v1/kept/.
absl::StatusOr<std::shared_ptr<BlobStore>> MakeBucketBlobStore(Bucket bucket);

}  // namespace diorama

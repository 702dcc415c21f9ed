#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/runner/flags.h"

namespace diorama {

class BucketClient;
class RedisClient;

// Where a server keeps its state and its blobs. With no flags, both are under DIORAMA_HOME.
struct Backing {
  // They write to this object.
  Flags MakeFlags();

  // Neither waits for Redis or the bucket, which may start later.
  absl::StatusOr<Environment> Open() const;
  // A thread-safe function that says whether they can be written to now.
  absl::StatusOr<std::function<absl::Status()>> OpenCheck() const;
  // Each is null if there is none.
  absl::StatusOr<std::shared_ptr<RedisClient>> OpenRedis() const;
  absl::StatusOr<std::shared_ptr<BucketClient>> OpenBucket() const;

  std::string redis;
  std::string redis_password_file;
  std::string bucket;
  std::string bucket_keys_file;
  int blob_share_mb = 512;
  int cache_mb = 2048;
};

}  // namespace diorama

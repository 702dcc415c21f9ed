#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/runner/flags.h"

namespace diorama {

// Where a server keeps its state and its blobs. With no flags, both are under DIORAMA_HOME.
struct Backing {
  // They write to this object.
  Flags MakeFlags();

  // It does not wait for Redis or the bucket, which may start later.
  absl::StatusOr<Environment> Open() const;

  std::string redis;
  std::string bucket;
  int blob_share_mb = 512;
  int cache_mb = 2048;
};

}  // namespace diorama

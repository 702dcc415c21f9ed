#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/redis/redis_client.h"
#include "platform/store/snapshot.h"

namespace diorama {

// Redis answers nobody else while it is read, which must end before its clients give up on it.
inline constexpr int kMaxSnapshotKeys = 250'000;

// What MakeRedisStore holds at one moment, without the values whose keys start with `left_out`.
absl::Status SnapshotRedisStore(RedisClient& redis, const std::string& left_out,
                                const TakeItem& take);

// The hashes of the blobs that MakeRedisBlobStore never expires.
absl::StatusOr<std::vector<std::string>> ListKeptBlobs(RedisClient& redis);

}  // namespace diorama

#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/blobs/blob_store.h"
#include "platform/redis/redis_client.h"

namespace diorama {

// Blobs in at most `share_bytes` of Redis. Those that were used longest ago make room for new ones.
// Kept blobs stay and count against the share, and when they fill it a Put is RESOURCE_EXHAUSTED.
std::shared_ptr<BlobStore> MakeRedisBlobStore(std::shared_ptr<RedisClient> redis,
                                              size_t share_bytes);

// The hashes of the kept ones.
absl::StatusOr<std::vector<std::string>> ListKeptBlobs(RedisClient& redis);

// Runs a command that writes. If Redis is full, what can be made again gives way: blobs that are
// not kept, and cached results. RESOURCE_EXHAUSTED only once none of that is left.
absl::StatusOr<RedisReply> RunMakingRoom(RedisClient& redis,
                                         const std::vector<std::string_view>& command);

// Whether Redis would take a write. It writes nothing, but may make room.
absl::Status CheckWritable(RedisClient& redis);

}  // namespace diorama

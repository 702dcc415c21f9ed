// What can be made again gives way when Redis is full: blobs that are not kept, and cached results.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/redis/redis_client.h"

namespace diorama {

// Drops those of the blobs with these hashes that are not kept, in order, until all blobs take at
// most `goal_bytes`. Returns what they then take.
absl::StatusOr<int64_t> DropBlobs(RedisClient& redis, const std::vector<std::string>& hashes,
                                  int64_t goal_bytes);

// The same for those that were used longest ago.
absl::Status TrimBlobs(RedisClient& redis, int64_t goal_bytes);

// Runs a command that writes. RESOURCE_EXHAUSTED only once nothing is left to give way.
absl::StatusOr<RedisReply> RunMakingRoom(RedisClient& redis,
                                         const std::vector<std::string_view>& command);

// Whether Redis would take a write. It writes nothing, but may make room.
absl::Status CheckWritable(RedisClient& redis);

}  // namespace diorama

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/redis/redis_client.h"
#include "platform/store/snapshot.h"
#include "platform/store/store.h"

namespace diorama {

// Values are Redis strings, and streams are Redis Streams with one consumer group, "diorama". It
// needs Redis 7, and is as durable as that Redis's append-only file.
std::shared_ptr<Store> MakeRedisStore(std::shared_ptr<RedisClient> redis);

// Redis answers nobody else while it is read, which must end before its clients give up on it.
inline constexpr int kMaxSnapshotKeys = 250'000;

// What MakeRedisStore holds at one moment, without the values whose keys start with `left_out`.
absl::Status SnapshotRedisStore(RedisClient& redis, const std::string& left_out,
                                const TakeItem& take);

}  // namespace diorama

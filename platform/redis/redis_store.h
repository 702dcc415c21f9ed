#pragma once

#include <memory>

#include "platform/redis/redis_client.h"
#include "platform/store/store.h"

namespace diorama {

// Values are Redis strings, and streams are Redis Streams with one consumer group, "diorama". It
// needs Redis 7 without sharding, and is as durable as that Redis's append-only file.
std::shared_ptr<Store> MakeRedisStore(std::shared_ptr<RedisClient> redis);

}  // namespace diorama

#pragma once

#include <cstddef>
#include <memory>

#include "platform/blobs/blob_store.h"
#include "platform/redis/redis_client.h"

namespace diorama {

// Blobs in at most `share_bytes` of Redis. Those that were used longest ago make room for new ones.
// Kept blobs stay and count against the share, and when they fill it a Put is RESOURCE_EXHAUSTED.
std::shared_ptr<BlobStore> MakeRedisBlobStore(std::shared_ptr<RedisClient> redis,
                                              size_t share_bytes);

}  // namespace diorama

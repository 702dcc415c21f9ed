#include "platform/runner/backing.h"

#include "common/status_macros.h"
#include "platform/blobs/cached_blob_store.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/redis/redis_blob_store.h"
#include "platform/redis/redis_store.h"

namespace diorama {
namespace {

constexpr int kMaxMegabytes = 1 << 30;

size_t Bytes(int megabytes) { return static_cast<size_t>(megabytes) << 20; }

}  // namespace

Flags Backing::MakeFlags() {
  return {
      TextFlag("--redis", "URL", "Keep state and blobs in redis://HOST:PORT", redis),
      TextFlag("--bucket", "URL", "Keep blobs in an S3 bucket, https://HOST/BUCKET", bucket),
      NumberFlag("--blob-share-mb", "The most of Redis that blobs may fill", 1, kMaxMegabytes,
                 blob_share_mb),
      NumberFlag("--cache-mb", "The most that blobs may fill under DIORAMA_HOME", 1, kMaxMegabytes,
                 cache_mb),
  };
}

absl::StatusOr<Environment> Backing::Open() const {
  Environment environment = EmbeddedEnvironment();
  const auto local =
      std::make_shared<FolderBlobStore>(environment.folders.home / "blobs", Bytes(cache_mb));
  local->Trim();

  std::shared_ptr<BlobStore> shared;
  if (!redis.empty()) {
    ASSIGN_OR_RETURN(const std::shared_ptr<RedisClient> client, RedisClient::Make(redis));
    environment.store = MakeRedisStore(client);
    shared = MakeRedisBlobStore(client, Bytes(blob_share_mb));
  }
  if (!bucket.empty()) {
    ASSIGN_OR_RETURN(shared, MakeBucketBlobStore(Bucket::WithKeysFromEnvironment(bucket)));
  }
  environment.blobs = local;
  if (shared != nullptr) environment.blobs = std::make_shared<CachedBlobStore>(shared, local);
  return environment;
}

}  // namespace diorama

#include "platform/runner/backing.h"

#include <mutex>
#include <utility>

#include "common/status.h"
#include "platform/blobs/cached_blob_store.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/config/bundle.h"
#include "platform/redis/redis_blob_store.h"
#include "platform/redis/redis_store.h"
#include "platform/rpc/call.h"

namespace diorama {
namespace {

constexpr int kMaxMegabytes = 1 << 30;

size_t Bytes(int megabytes) { return static_cast<size_t>(megabytes) << 20; }

// Tries the bucket now and then, as each request to it costs money.
struct BucketCheck {
  absl::Status Latest() {
    const std::lock_guard lock(mutex);
    if (Clock::now() >= next) {
      status = CheckBlobBucket(*bucket);
      next = Clock::now() + std::chrono::seconds(status.ok() ? 30 : 2);
    }
    return status;
  }

  std::shared_ptr<BucketClient> bucket;
  std::mutex mutex;
  Clock::time_point next;
  absl::Status status;
};

}  // namespace

Flags Backing::MakeFlags() {
  return {
      TextFlag("--redis", "URL", "Keep state and blobs in redis://HOST:PORT", redis),
      TextFlag("--redis-password-file", "FILE", "The password of that Redis", redis_password_file),
      TextFlag("--bucket", "URL", "Keep blobs in an S3 bucket, https://HOST/BUCKET", bucket),
      TextFlag("--bucket-keys-file", "FILE", "Its keys, as in ~/.aws/credentials",
               bucket_keys_file),
      NumberFlag("--blob-share-mb", "The most of Redis that blobs may fill", 1, kMaxMegabytes,
                 blob_share_mb),
      NumberFlag("--cache-mb", "The most that blobs may fill under DIORAMA_HOME", 1, kMaxMegabytes,
                 cache_mb),
  };
}

absl::StatusOr<Environment> Backing::Open() const {
  Folders folders = FoldersFromEnvironment();
  const std::filesystem::path bundle = std::exchange(folders.bundle, {});
  Environment environment = EmbeddedEnvironment(folders);
  const auto local =
      std::make_shared<FolderBlobStore>(environment.folders.home / "blobs", Bytes(cache_mb));
  local->Trim();

  std::shared_ptr<BlobStore> shared;
  ASSIGN_OR_RETURN(const std::shared_ptr<RedisClient> client, OpenRedis());
  if (client) {
    environment.store = MakeRedisStore(client);
    shared = MakeRedisBlobStore(client, Bytes(blob_share_mb));
  }
  ASSIGN_OR_RETURN(const std::shared_ptr<BucketClient> objects, OpenBucket());
  if (objects) shared = MakeBucketBlobStore(objects);
  environment.blobs = local;
  if (shared != nullptr) environment.blobs = std::make_shared<CachedBlobStore>(shared, local);
  environment.folders.bundle = bundle;
  return WithBundle(environment);
}

absl::StatusOr<std::function<absl::Status()>> Backing::OpenCheck() const {
  ASSIGN_OR_RETURN(const std::shared_ptr<RedisClient> client, OpenRedis());
  const auto blobs = std::make_shared<BucketCheck>();
  ASSIGN_OR_RETURN(blobs->bucket, OpenBucket());
  return [client, blobs]() -> absl::Status {
    if (client) RETURN_IF_ERROR(CheckWritable(*client));
    return blobs->bucket ? blobs->Latest() : absl::OkStatus();
  };
}

absl::StatusOr<std::shared_ptr<RedisClient>> Backing::OpenRedis() const {
  return redis.empty() ? nullptr : RedisClient::Make(redis, redis_password_file);
}

absl::StatusOr<std::shared_ptr<BucketClient>> Backing::OpenBucket() const {
  if (bucket.empty()) return nullptr;
  ASSIGN_OR_RETURN(Bucket keyed, Bucket::WithKeys(bucket, bucket_keys_file));
  return BucketClient::Make(std::move(keyed), "--bucket");
}

}  // namespace diorama

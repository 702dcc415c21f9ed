#include "platform/bucket/bucket_blob_store.h"

#include <utility>

#include "common/parallel.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"

namespace diorama {
namespace {

constexpr char kCacheFolder[] = "v1/cache/";
constexpr char kKeptFolder[] = "v1/kept/";
constexpr int kDeletesAtOnce = 16;

using Page = std::vector<BucketClient::Listed>;

class BucketBlobStore final : public BlobStore {
 public:
  explicit BucketBlobStore(std::shared_ptr<BucketClient> bucket) : bucket_(std::move(bucket)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override {
    return Write(kCacheFolder, bytes);
  }
  absl::StatusOr<std::string> Keep(std::string_view bytes) override {
    return Write(kKeptFolder, bytes);
  }

  absl::StatusOr<std::string> Get(const std::string& hash) override {
    RETURN_IF_ERROR(CheckBlobName(hash));
    for (const std::string folder : {kCacheFolder, kKeptFolder}) {
      absl::StatusOr<std::string> bytes = bucket_->Get(folder + hash, kMaxBlobBytes);
      if (bytes.ok() ? ContentHash(*bytes) == hash : !absl::IsNotFound(bytes.status()))
        return bytes;
      // Or Contains would vouch for it, and nobody would make it again.
      if (bytes.ok() && folder == kCacheFolder) bucket_->Delete(folder + hash).IgnoreError();
    }
    return NoSuchBlob(hash);
  }

  bool Contains(const std::string& hash) override {
    return IsContentHash(hash) &&
           (bucket_->Head(kCacheFolder + hash).ok() || bucket_->Head(kKeptFolder + hash).ok());
  }

 private:
  absl::StatusOr<std::string> Write(const char* folder, std::string_view bytes) {
    ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
    RETURN_IF_ERROR(bucket_->Put(folder + hash, bytes));
    return hash;
  }

  const std::shared_ptr<BucketClient> bucket_;
};

}  // namespace

std::shared_ptr<BlobStore> MakeBucketBlobStore(std::shared_ptr<BucketClient> bucket) {
  return std::make_shared<BucketBlobStore>(std::move(bucket));
}

absl::Status CheckBlobBucket(BucketClient& bucket) { return bucket.Check(kCacheFolder); }

absl::StatusOr<std::vector<std::string>> ListKeptBlobs(BucketClient& bucket) {
  std::vector<std::string> hashes;
  RETURN_IF_ERROR(bucket.List(kKeptFolder, [&](const Page& page) {
    for (const BucketClient::Listed& object : page) {
      if (IsContentHash(object.name)) hashes.push_back(object.name);
    }
    return absl::OkStatus();
  }));
  return hashes;
}

absl::Status ExpireBlobs(BucketClient& bucket, absl::Time before, const std::stop_token& stop) {
  return bucket.List(kCacheFolder, [&](const Page& page) {
    RETURN_IF_ERROR(TryInParallel(static_cast<int>(page.size()), kDeletesAtOnce, [&](int index) {
      const auto& [name, written] = page[index];
      const bool goes = written < before && IsContentHash(name) && !stop.stop_requested();
      const absl::Status deleted = goes ? bucket.Delete(kCacheFolder + name) : absl::OkStatus();
      return absl::IsNotFound(deleted) ? absl::OkStatus() : deleted;
    }));
    return stop.stop_requested() ? absl::CancelledError() : absl::OkStatus();
  });
}

}  // namespace diorama

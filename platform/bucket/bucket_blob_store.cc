#include "platform/bucket/bucket_blob_store.h"

#include <utility>

#include "common/status_macros.h"
#include "platform/blobs/blob_name.h"
#include "platform/blobs/content_hash.h"

namespace diorama {
namespace {

constexpr char kCacheFolder[] = "v1/cache/";
constexpr char kKeptFolder[] = "v1/kept/";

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

absl::StatusOr<std::shared_ptr<BlobStore>> MakeBucketBlobStore(Bucket bucket) {
  ASSIGN_OR_RETURN(std::shared_ptr<BucketClient> client,
                   BucketClient::Make(std::move(bucket), "--bucket"));
  return std::make_shared<BucketBlobStore>(std::move(client));
}

absl::StatusOr<std::vector<std::string>> ListKeptBlobs(Bucket bucket) {
  ASSIGN_OR_RETURN(const auto client, BucketClient::Make(std::move(bucket), "--bucket"));
  ASSIGN_OR_RETURN(std::vector<std::string> names, client->List(kKeptFolder));
  std::erase_if(names, [](const std::string& name) { return !IsContentHash(name); });
  return names;
}

}  // namespace diorama

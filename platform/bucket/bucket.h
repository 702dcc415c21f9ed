#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "platform/bucket/bucket_keys.h"
#include "platform/bucket/transfer.h"
#include "platform/store/random_id.h"

namespace diorama {

struct Bucket {
  // With the keys of `keys_file` if it is given, or else those that the AWS_ variables lead to.
  static absl::StatusOr<Bucket> WithKeys(std::string url, const std::string& keys_file);

  std::string url;  // http[s]://HOST[:PORT]/BUCKET[/FOLDER] or http[s]://BUCKET.HOST[/FOLDER]
  KeySource keys;   // With none, requests are not signed.
};

// The objects of an S3-compatible bucket, named from its URL on: "v1/cache/ab12". NOT_FOUND is a
// missing object. A busy bucket is asked again for some seconds, and is then UNAVAILABLE.
// Thread-safe.
class BucketClient {
 public:
  struct Tagged {
    std::string bytes;
    std::string etag;
  };
  struct Listed {
    std::string name;  // Within the folder.
    absl::Time written;
  };

  // It does not connect yet. `flag` is where the user gave the URL, for messages.
  static absl::StatusOr<std::shared_ptr<BucketClient>> Make(Bucket bucket, const std::string& flag);
  BucketClient(Bucket bucket, std::string flag)
      : bucket_(std::move(bucket)), flag_(std::move(flag)) {}

  std::string UrlOf(const std::string& name) const;

  absl::StatusOr<std::string> Get(const std::string& name, size_t max_bytes);
  absl::StatusOr<Tagged> GetTagged(const std::string& name, size_t max_bytes);
  absl::Status Head(const std::string& name);
  absl::Status Put(const std::string& name, std::string_view bytes,
                   std::string_view type = "application/octet-stream");
  // Writes only if the object still has `etag` or, if that is empty, is missing, and returns its
  // new ETag. ABORTED if not, though a try whose answer was lost may be what changed it.
  absl::StatusOr<std::string> PutIf(const std::string& name, std::string_view bytes,
                                    const std::string& etag);
  absl::Status Delete(const std::string& name);
  // Gives each page of `folder`, which ends with a slash, to `take`, until that fails.
  absl::Status List(const std::string& folder,
                    const std::function<absl::Status(const std::vector<Listed>&)>& take);

  // Writes, reads and deletes an object in `folder`, under a name that no other client uses.
  absl::Status Check(const std::string& folder);

 private:
  absl::StatusOr<BucketKeys> Keys();
  // Whatever the bucket answered at last.
  absl::StatusOr<Transfers::Reply> Try(Transfers::Request request);
  absl::StatusOr<Transfers::Reply> Accepted(absl::StatusOr<Transfers::Reply> reply) const;
  absl::StatusOr<Transfers::Reply> Read(const char* verb, const std::string& name,
                                        size_t max_bytes);

  const Bucket bucket_;
  const std::string flag_;
  Transfers transfers_;
  std::atomic<bool> has_read_ = false;
  const std::string check_name_ = ".check-" + RandomId();
  std::mutex check_mutex_;
  std::mutex mutex_;
  BucketKeys keys_;
  absl::Time renew_keys_ = absl::InfinitePast();
  std::string region_;  // If the bucket has said so.
};

}  // namespace diorama

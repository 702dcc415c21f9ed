#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/bucket/bucket_keys.h"

namespace diorama {

// HTTP requests to S3 and to what gives out its keys, over connections that stay open. Thread-safe.
class Transfers {
 public:
  static constexpr size_t kSmallReplyBytes = size_t{64} << 10;

  struct Request {
    std::string verb;
    std::string url;  // libcurl signs a query as it stands, so it must be sorted and escaped.
    std::string_view body = "";
    std::vector<std::string> headers;
    size_t max_reply_bytes = kSmallReplyBytes;
    BucketKeys keys;  // It is signed if there is an access key.
  };
  struct Reply {
    long status = 0;
    std::string body;
    std::string etag;
    std::string region;
    std::string error;  // The code of a refusal: "NoSuchBucket".
  };

  // UNAVAILABLE if there is no answer.
  absl::StatusOr<Reply> Send(const Request& request);

 private:
  using Session = std::unique_ptr<void, void (*)(void*)>;
  Session TakeSession();

  std::mutex mutex_;
  std::vector<Session> idle_;
};

}  // namespace diorama

#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama {

struct Bucket {
  // The standard AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN and AWS_REGION.
  static Bucket WithKeysFromEnvironment(std::string url);

  // The same, or those of `keys_file` if it is given.
  static absl::StatusOr<Bucket> WithKeys(std::string url, const std::string& keys_file);

  // Takes the keys from the first profile of a file in the form of ~/.aws/credentials.
  absl::Status ReadKeys(const std::string& path);

  std::string url;         // http[s]://HOST[:PORT]/BUCKET[/FOLDER]
  std::string access_key;  // With none, requests are not signed.
  std::string secret_key;
  std::string session_token;
  std::string region = "us-east-1";
};

// Percent-encodes all but letters, digits and "/-._~", which is how S3 signs a path.
std::string EscapeUrlPath(std::string_view path);

// The objects of an S3-compatible bucket, named from its URL on: "v1/cache/ab12". NOT_FOUND is a
// missing object, and UNAVAILABLE is worth another try. Thread-safe.
class BucketClient {
 public:
  // It does not connect yet. `flag` is where the user gave the URL, for messages.
  static absl::StatusOr<std::shared_ptr<BucketClient>> Make(Bucket bucket, const std::string& flag);
  BucketClient(Bucket bucket, std::string flag)
      : bucket_(std::move(bucket)), flag_(std::move(flag)) {}

  std::string UrlOf(const std::string& name) const;

  absl::StatusOr<std::string> Get(const std::string& name, size_t max_bytes);
  absl::Status Head(const std::string& name);
  absl::Status Put(const std::string& name, std::string_view bytes,
                   std::string_view type = "application/octet-stream");
  absl::Status Delete(const std::string& name);
  // The last parts of the names in `folder`, which ends with a slash, as XML spells them.
  absl::StatusOr<std::vector<std::string>> List(const std::string& folder);

 private:
  struct Request;
  // One of libcurl's handles, which keeps its connection open between requests.
  using Session = std::unique_ptr<void, void (*)(void*)>;

  Session TakeSession();
  absl::StatusOr<std::string> Send(const Request& request);
  absl::Status Refusal(long status, const std::string& body) const;

  const Bucket bucket_;
  const std::string flag_;
  std::mutex mutex_;
  std::vector<Session> idle_;
};

}  // namespace diorama

#include "platform/bucket/bucket_blob_store.h"

#include <curl/curl.h>
#include <openssl/sha.h>

#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status_macros.h"
#include "platform/blobs/blob_name.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/secret_file.h"

namespace diorama {
namespace {

constexpr char kCacheFolder[] = "/v1/cache/";
constexpr char kKeptFolder[] = "/v1/kept/";
constexpr long kConnectSeconds = 5;
// A transfer that moves nothing for this long has failed.
constexpr long kStallSeconds = 20;

enum class Verb { kGet, kHead, kPut };

std::string Sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

size_t Collect(char* data, size_t /*one*/, size_t count, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + count > kMaxBlobBytes) return 0;
  body.append(data, count);
  return count;
}

// S3 explains a refusal in XML: <Error><Code>NoSuchBucket</Code>…
absl::Status Refusal(const std::string& url, long status, const std::string& body) {
  const size_t start = body.find("<Code>");
  const size_t end = body.find("</Code>");
  const std::string code = start < end && end != std::string::npos
                               ? body.substr(start + 6, std::min<size_t>(end - start - 6, 100))
                               : "";
  const std::string message = absl::StrCat(url, " answered ", status, " ", code);
  if (status == 404 && code != "NoSuchBucket") return absl::NotFoundError(message);
  if (status == 429 || status >= 500) return absl::UnavailableError(message);
  return absl::PermissionDeniedError(message + "; check --bucket and the AWS_ variables");
}

class BucketBlobStore final : public BlobStore {
 public:
  explicit BucketBlobStore(Bucket bucket) : bucket_(std::move(bucket)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override {
    return Write(kCacheFolder, bytes);
  }
  absl::StatusOr<std::string> Keep(std::string_view bytes) override {
    return Write(kKeptFolder, bytes);
  }

  absl::StatusOr<std::string> Get(const std::string& hash) override {
    RETURN_IF_ERROR(CheckBlobName(hash));
    for (const char* folder : {kCacheFolder, kKeptFolder}) {
      absl::StatusOr<std::string> bytes = Request(Verb::kGet, folder + hash);
      if (bytes.ok() ? ContentHash(*bytes) == hash : !absl::IsNotFound(bytes.status()))
        return bytes;
    }
    return NoSuchBlob(hash);
  }

  bool Contains(const std::string& hash) override {
    return IsContentHash(hash) && (Request(Verb::kHead, kCacheFolder + hash).ok() ||
                                   Request(Verb::kHead, kKeptFolder + hash).ok());
  }

 private:
  using Session = std::unique_ptr<CURL, void (*)(CURL*)>;
  using Headers = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

  absl::StatusOr<std::string> Write(const char* folder, std::string_view bytes) {
    ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
    RETURN_IF_ERROR(Request(Verb::kPut, folder + hash, bytes).status());
    return hash;
  }

  // A session keeps its connection open between requests.
  Session TakeSession() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
    Session session = std::move(idle_.back());
    idle_.pop_back();
    curl_easy_reset(session.get());
    return session;
  }

  Headers HeadersFor(std::string_view body) const {
    std::vector<std::string> lines = {"x-amz-content-sha256: " + Sha256(body),
                                      "Content-Type: application/octet-stream"};
    if (!bucket_.session_token.empty()) {
      lines.push_back("x-amz-security-token: " + bucket_.session_token);
    }
    curl_slist* list = nullptr;
    for (const std::string& line : lines) list = curl_slist_append(list, line.c_str());
    return {list, curl_slist_free_all};
  }

  absl::StatusOr<std::string> Request(Verb verb, const std::string& path,
                                      std::string_view body = "") {
    Session session = TakeSession();
    CURL* const curl = session.get();
    const Headers headers = HeadersFor(body);
    std::string reply;
    curl_easy_setopt(curl, CURLOPT_URL, (bucket_.url + path).c_str());
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kStallSeconds);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    if (!bucket_.access_key.empty()) {
      curl_easy_setopt(curl, CURLOPT_AWS_SIGV4, ("aws:amz:" + bucket_.region + ":s3").c_str());
      curl_easy_setopt(curl, CURLOPT_USERNAME, bucket_.access_key.c_str());
      curl_easy_setopt(curl, CURLOPT_PASSWORD, bucket_.secret_key.c_str());
    }
    if (verb == Verb::kHead) curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    if (verb == Verb::kPut) {
      curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
      curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
      curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.empty() ? "" : body.data());
    }
    if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK) {
      return absl::UnavailableError(
          absl::StrCat("cannot reach ", bucket_.url, ": ", curl_easy_strerror(result)));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(session));
    if (status != 200) return Refusal(bucket_.url, status, reply);
    return reply;
  }

  const Bucket bucket_;
  std::mutex mutex_;
  std::vector<Session> idle_;
};

}  // namespace

Bucket Bucket::WithKeysFromEnvironment(std::string url) {
  Bucket bucket{.url = std::move(url)};
  for (const auto& [name, field] : {std::pair("AWS_ACCESS_KEY_ID", &bucket.access_key),
                                    std::pair("AWS_SECRET_ACCESS_KEY", &bucket.secret_key),
                                    std::pair("AWS_SESSION_TOKEN", &bucket.session_token),
                                    std::pair("AWS_REGION", &bucket.region)}) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') *field = value;
  }
  return bucket;
}

absl::Status Bucket::ReadKeys(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadSecret("--bucket-keys-file", path));
  std::map<std::string, std::string> values;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::StartsWith(line, "[") && values.contains("aws_access_key_id")) break;
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(line, absl::MaxSplits('=', 1));
    values.emplace(absl::AsciiStrToLower(absl::StripAsciiWhitespace(sides.first)),
                   absl::StripAsciiWhitespace(sides.second));
  }
  access_key = values["aws_access_key_id"];
  secret_key = values["aws_secret_access_key"];
  session_token = values["aws_session_token"];
  if (values.contains("region")) region = values["region"];
  if (!access_key.empty() && !secret_key.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--bucket-keys-file " + path +
      " needs lines for aws_access_key_id= and aws_secret_access_key=");
}

absl::StatusOr<std::shared_ptr<BlobStore>> MakeBucketBlobStore(Bucket bucket) {
  while (bucket.url.ends_with('/')) bucket.url.pop_back();
  if (!(bucket.url.starts_with("http://") || bucket.url.starts_with("https://")) ||
      bucket.url.find_first_of("@?# ") != std::string::npos) {
    return absl::InvalidArgumentError("--bucket needs the form https://HOST[:PORT]/BUCKET");
  }
  curl_global_init(CURL_GLOBAL_DEFAULT);
  return std::make_shared<BucketBlobStore>(std::move(bucket));
}

}  // namespace diorama

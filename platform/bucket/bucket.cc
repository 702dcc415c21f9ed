#include "platform/bucket/bucket.h"

#include <curl/curl.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status_macros.h"
#include "platform/files/secret_file.h"

namespace diorama {
namespace {

constexpr long kConnectSeconds = 5;
// A transfer that moves nothing for this long has failed.
constexpr long kStallSeconds = 20;
constexpr size_t kMaxRefusalBytes = size_t{64} << 10;
constexpr size_t kMaxPageBytes = size_t{16} << 20;

using Headers = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

struct Reply {
  size_t max_bytes;
  std::string body;
};

std::string Sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

size_t Collect(char* data, size_t /*one*/, size_t count, void* target) {
  Reply& reply = *static_cast<Reply*>(target);
  if (reply.body.size() + count > reply.max_bytes) return 0;
  reply.body.append(data, count);
  return count;
}

Headers HeadersFor(const Bucket& bucket, std::string_view body, std::string_view type) {
  std::vector<std::string> lines = {"x-amz-content-sha256: " + Sha256(body),
                                    "Content-Type: " + std::string(type)};
  if (!bucket.session_token.empty()) {
    lines.push_back("x-amz-security-token: " + bucket.session_token);
  }
  curl_slist* list = nullptr;
  for (const std::string& line : lines) list = curl_slist_append(list, line.c_str());
  return {list, curl_slist_free_all};
}

std::string EscapeQueryValue(std::string_view value) {
  return absl::StrReplaceAll(EscapeUrlPath(value), {{"/", "%2F"}});
}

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

absl::StatusOr<Bucket> Bucket::WithKeys(std::string url, const std::string& keys_file) {
  Bucket bucket = WithKeysFromEnvironment(std::move(url));
  if (!keys_file.empty()) RETURN_IF_ERROR(bucket.ReadKeys(keys_file));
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

std::string EscapeUrlPath(std::string_view path) {
  std::string escaped;
  for (const unsigned char c : path) {
    const bool plain = absl::ascii_isalnum(c) || absl::StrContains("/-._~", static_cast<char>(c));
    escaped += plain ? std::string(1, c) : absl::StrFormat("%%%02X", c);
  }
  return escaped;
}

struct BucketClient::Request {
  std::string verb;
  std::string name;
  std::string_view body = "";
  std::string_view type = "application/octet-stream";
  size_t max_reply_bytes = kMaxRefusalBytes;
  std::string url;  // In place of the name's.
};

absl::StatusOr<std::shared_ptr<BucketClient>> BucketClient::Make(Bucket bucket,
                                                                 const std::string& flag) {
  while (bucket.url.ends_with('/')) bucket.url.pop_back();
  if (!(bucket.url.starts_with("http://") || bucket.url.starts_with("https://")) ||
      bucket.url.find_first_of("@?# ") != std::string::npos) {
    return absl::InvalidArgumentError(flag + " needs the form https://HOST[:PORT]/BUCKET[/FOLDER]");
  }
  curl_global_init(CURL_GLOBAL_DEFAULT);
  return std::make_shared<BucketClient>(std::move(bucket), flag);
}

std::string BucketClient::UrlOf(const std::string& name) const {
  return absl::StrCat(bucket_.url, "/", EscapeUrlPath(name));
}

absl::StatusOr<std::string> BucketClient::Get(const std::string& name, size_t max_bytes) {
  return Send({.verb = "GET", .name = name, .max_reply_bytes = max_bytes});
}

absl::Status BucketClient::Head(const std::string& name) { return Send({"HEAD", name}).status(); }

absl::Status BucketClient::Put(const std::string& name, std::string_view bytes,
                               std::string_view type) {
  return Send({"PUT", name, bytes, type}).status();
}

absl::Status BucketClient::Delete(const std::string& name) {
  return Send({"DELETE", name}).status();
}

// ListObjectsV2 is asked of the bucket's root, whatever folder our URL names.
absl::StatusOr<std::vector<std::string>> BucketClient::List(const std::string& folder) {
  const std::string path = bucket_.url + "/" + folder;
  const size_t host_end = path.find('/', path.find("//") + 2);
  const size_t root_end = std::min(path.find('/', host_end + 1), bucket_.url.size());
  const std::string prefix = path.substr(root_end + 1);
  std::vector<std::string> names;
  for (std::string after;;) {
    // libcurl signs a query as it stands, so it must be sorted and escaped already.
    const std::string url =
        absl::StrCat(path.substr(0, root_end), "?list-type=2&prefix=", EscapeQueryValue(prefix),
                     after.empty() ? "" : "&start-after=" + EscapeQueryValue(prefix + after));
    ASSIGN_OR_RETURN(const std::string page,
                     Send({.verb = "GET", .max_reply_bytes = kMaxPageBytes, .url = url}));
    const std::vector<std::string> keys = absl::StrSplit(page, "<Key>");
    for (size_t i = 1; i < keys.size(); ++i) {
      const std::string key = keys[i].substr(0, keys[i].find('<'));
      names.push_back(key.substr(key.rfind('/') + 1));
    }
    if (!absl::StrContains(page, "<IsTruncated>true")) return names;
    if (names.empty() || names.back() <= after) {
      return absl::InternalError(bucket_.url + " lists one page endlessly");
    }
    after = names.back();
  }
}

BucketClient::Session BucketClient::TakeSession() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
  Session session = std::move(idle_.back());
  idle_.pop_back();
  curl_easy_reset(session.get());
  return session;
}

absl::StatusOr<std::string> BucketClient::Send(const Request& request) {
  Session session = TakeSession();
  CURL* const curl = session.get();
  const Headers headers = HeadersFor(bucket_, request.body, request.type);
  Reply reply{.max_bytes = request.max_reply_bytes};
  const std::string url = request.url.empty() ? UrlOf(request.name) : request.url;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.verb.c_str());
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
  if (request.verb == "HEAD") curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
  if (request.verb == "PUT") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.empty() ? "" : request.body.data());
  }
  const CURLcode result = curl_easy_perform(curl);
  if (result == CURLE_WRITE_ERROR) {
    return absl::FailedPreconditionError(
        absl::StrCat(url, " is over the limit of ", reply.max_bytes, " bytes"));
  }
  if (result != CURLE_OK) {
    return absl::UnavailableError(
        absl::StrCat("cannot reach ", bucket_.url, ": ", curl_easy_strerror(result)));
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(session));
  if (status != 200 && status != 204) return Refusal(status, reply.body);
  return std::move(reply.body);
}

// S3 explains a refusal in XML: <Error><Code>NoSuchBucket</Code>…
absl::Status BucketClient::Refusal(long status, const std::string& body) const {
  const size_t start = body.find("<Code>");
  const size_t end = body.find("</Code>");
  const std::string code = start < end && end != std::string::npos
                               ? body.substr(start + 6, std::min<size_t>(end - start - 6, 100))
                               : "";
  const std::string message = absl::StrCat(bucket_.url, " answered ", status, " ", code);
  if (status == 404 && code != "NoSuchBucket") return absl::NotFoundError(message);
  if (status == 429 || status >= 500) return absl::UnavailableError(message);
  return absl::PermissionDeniedError(
      absl::StrCat(message, "; check ", flag_, ", and --bucket-keys-file or the AWS_ variables"));
}

}  // namespace diorama

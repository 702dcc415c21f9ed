#include "platform/bucket/transfer.h"

#include <openssl/sha.h>

#include <array>
#include <pugixml.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/web/libcurl.h"

namespace diorama {
namespace {

using web::Curl;

constexpr long kConnectSeconds = 5;
// A transfer that moves nothing for this long has failed.
constexpr long kStallSeconds = 20;
constexpr size_t kMaxErrorBytes = 100;

using Headers = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

struct Body {
  size_t max_bytes;
  std::string bytes;
};

std::string Sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

size_t Collect(char* data, size_t /*one*/, size_t count, void* target) {
  Body& body = *static_cast<Body*>(target);
  if (body.bytes.size() + count > body.max_bytes) return 0;
  body.bytes.append(data, count);
  return count;
}

Headers HeadersOf(const Transfers::Request& request) {
  std::vector<std::string> lines = request.headers;
  lines.push_back("x-amz-content-sha256: " + Sha256(request.body));
  if (!request.keys.session_token.empty()) {
    lines.push_back("x-amz-security-token: " + request.keys.session_token);
  }
  curl_slist* list = nullptr;
  for (const std::string& line : lines) list = Curl().slist_append(list, line.c_str());
  return {list, Curl().slist_free_all};
}

std::string ReplyHeader(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  const bool found = Curl().easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
  return found ? header->value : "";
}

}  // namespace

Transfers::Session Transfers::TakeSession() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return {Curl().easy_init(), Curl().easy_cleanup};
  Session session = std::move(idle_.back());
  idle_.pop_back();
  Curl().easy_reset(session.get());
  return session;
}

absl::StatusOr<Transfers::Reply> Transfers::Send(const Request& request) {
  RETURN_IF_ERROR(Curl().status);
  Session session = TakeSession();
  CURL* const curl = session.get();
  const Headers headers = HeadersOf(request);
  Body body{.max_bytes = std::max(request.max_reply_bytes, kSmallReplyBytes)};
  Curl().easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  Curl().easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  Curl().easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.verb.c_str());
  Curl().easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  Curl().easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  Curl().easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  Curl().easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  Curl().easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kStallSeconds);
  Curl().easy_setopt(curl, CURLOPT_WRITEFUNCTION, Collect);
  Curl().easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  if (const BucketKeys& keys = request.keys; !keys.access_key.empty()) {
    Curl().easy_setopt(curl, CURLOPT_AWS_SIGV4, ("aws:amz:" + keys.region + ":s3").c_str());
    Curl().easy_setopt(curl, CURLOPT_USERNAME, keys.access_key.c_str());
    Curl().easy_setopt(curl, CURLOPT_PASSWORD, keys.secret_key.c_str());
  }
  if (request.verb == "HEAD") Curl().easy_setopt(curl, CURLOPT_NOBODY, 1L);
  if (request.verb.starts_with('P')) {
    Curl().easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                       static_cast<curl_off_t>(request.body.size()));
    Curl().easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.empty() ? "" : request.body.data());
  }
  const CURLcode result = Curl().easy_perform(curl);
  if (result == CURLE_WRITE_ERROR) {
    return absl::FailedPreconditionError(
        absl::StrCat(request.url, " is over the limit of ", body.max_bytes, " bytes"));
  }
  if (result != CURLE_OK) {
    return absl::UnavailableError(
        absl::StrCat("cannot reach ", request.url, ": ", Curl().easy_strerror(result)));
  }
  Reply reply{.body = std::move(body.bytes),
              .etag = ReplyHeader(curl, "ETag"),
              .region = ReplyHeader(curl, "x-amz-bucket-region")};
  Curl().easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  if (pugi::xml_document xml; reply.status >= 300 && xml.load_string(reply.body.c_str())) {
    reply.error = xml.select_node("//Error/Code").node().child_value();
    reply.error.resize(std::min(reply.error.size(), kMaxErrorBytes));
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(session));
  return reply;
}

}  // namespace diorama

#include "platform/web/http_get.h"

#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/web/libcurl.h"

namespace diorama::web {
namespace {

constexpr long kConnectSeconds = 5;
constexpr long kStallSeconds = 30;
constexpr long kMaxRedirects = 5;

HttpResponse Describe(CURL* curl) {
  long status = 0;
  curl_off_t length = -1;
  curl_off_t retry_after = 0;
  curl_header* etag = nullptr;
  Curl().easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  Curl().easy_getinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
  Curl().easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  const bool tagged = Curl().easy_header(curl, "ETag", 0, CURLH_HEADER, -1, &etag) == CURLHE_OK;
  return {static_cast<int>(status), length, tagged ? etag->value : "",
          std::chrono::seconds(retry_after)};
}

struct Transfer {
  CURL* curl;
  const OnBody& on_body;
  HttpResponse response;
  absl::Status status;
};

size_t Receive(char* bytes, size_t /*size*/, size_t count, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  if (transfer.response.status == 0) transfer.response = Describe(transfer.curl);
  if (transfer.response.status / 100 == 2) {
    transfer.status = transfer.on_body(transfer.response, {bytes, count});
  }
  return transfer.status.ok() ? count : CURL_WRITEFUNC_ERROR;
}

}  // namespace

absl::StatusOr<HttpResponse> HttpGet(const HttpRequest& request, const OnBody& on_body) {
  const absl::Status bad_url =
      Invalid(Quoted(request.url), " is no web address; give one like https://host/path");
  if (!absl::StartsWithIgnoreCase(request.url, "http://") &&
      !absl::StartsWithIgnoreCase(request.url, "https://")) {
    return bad_url;
  }
  RETURN_IF_ERROR(Curl().status);
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(Curl().easy_init(), Curl().easy_cleanup);
  CURL* curl = handle.get();
  if (curl == nullptr) return absl::InternalError("libcurl could not start");
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, Curl().slist_free_all);
  if (request.from_byte > 0) {
    Curl().easy_setopt(curl, CURLOPT_RANGE, absl::StrCat(request.from_byte, "-").c_str());
    if (!request.if_etag.empty()) {
      headers.reset(Curl().slist_append(nullptr, ("If-Range: " + request.if_etag).c_str()));
    }
  }
  Transfer transfer = {curl, on_body};
  Curl().easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  Curl().easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  Curl().easy_setopt(curl, CURLOPT_USERAGENT, "Diorama");
  Curl().easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  Curl().easy_setopt(curl, CURLOPT_MAXREDIRS, kMaxRedirects);
  Curl().easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  Curl().easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  Curl().easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  Curl().easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  Curl().easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kStallSeconds);
  Curl().easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.time_limit.count()));
  Curl().easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receive);
  Curl().easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);

  const CURLcode result = Curl().easy_perform(curl);
  RETURN_IF_ERROR(transfer.status);
  if (result == CURLE_URL_MALFORMAT) return bad_url;
  if (result != CURLE_OK) return absl::UnavailableError(Curl().easy_strerror(result));
  return Describe(curl);
}

}  // namespace diorama::web

#include "services/expander/import/look_up.h"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/web/http_get.h"
#include "platform/web/url.h"

namespace diorama::expander {
namespace {

constexpr char kTurnKey[] = "knowledge/look-up-turn";
constexpr auto kRemembered = std::chrono::hours(24 * 30);
constexpr size_t kMaxNameBytes = 100;

// The API's largest page, and more pages than its best-connected word has.
constexpr int kPageSize = 1000;
constexpr int kMaxPages = 20;
constexpr size_t kMaxPageBytes = size_t{16} << 20;

constexpr int kOk = 200;
constexpr int kNotFound = 404;
constexpr int kTooManyRequests = 429;
constexpr int kMaxRefusals = 2;
constexpr auto kLongestWait = std::chrono::seconds(10);
constexpr int kPollsPerInterval = 4;

std::string FirstPage(const std::string& name) {
  const std::string term = absl::StrReplaceAll(EscapeUrlPart(name), {{"%20", "_"}, {".", "%2E"}});
  return absl::StrCat("/c/en/", term, "?offset=0&limit=", kPageSize);
}

// The turn is a key that expires after one interval.
absl::Status WaitForTurn(Store& store, std::chrono::milliseconds interval) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
  Change take;
  take.Expect(kTurnKey, std::nullopt).Put(kTurnKey, "", std::max(interval, decltype(interval){1}));
  do {
    ASSIGN_OR_RETURN(const bool mine, store.Commit(take));
    if (mine) return absl::OkStatus();
    std::this_thread::sleep_for(interval / kPollsPerInterval);
  } while (std::chrono::steady_clock::now() < deadline);
  return absl::UnavailableError("others are using up the rate limit");
}

// Empty if the API does not know the page.
absl::StatusOr<std::optional<std::string>> GetPage(Store& store, const std::string& path,
                                                   const LookUpOptions& options) {
  const web::HttpRequest request = {.url = absl::StrCat(absl::StripSuffix(options.api, "/"), path),
                                    .time_limit = options.time_limit};
  for (int refusals = 0;; ++refusals) {
    RETURN_IF_ERROR(WaitForTurn(store, options.interval));
    std::string body;
    const auto gather = [&](const web::HttpResponse&, absl::string_view bytes) {
      absl::StrAppend(&body, bytes);
      return body.size() > kMaxPageBytes ? absl::UnavailableError("its reply is too large")
                                         : absl::OkStatus();
    };
    ASSIGN_OR_RETURN(const web::HttpResponse response, web::HttpGet(request, gather));
    if (response.status == kOk) return body;
    if (response.status == kNotFound) return std::nullopt;
    if (response.status != kTooManyRequests || refusals == kMaxRefusals ||
        response.retry_after > kLongestWait) {
      return absl::UnavailableError(absl::StrCat("it answered ", response.status));
    }
    std::this_thread::sleep_for(response.retry_after);
  }
}

absl::Status ReadPages(Store& store, const std::string& name, const LookUpOptions& options,
                       AssertionSink& sink) {
  std::string path = FirstPage(name);
  // The next page is a path on the same server.
  for (int pages = 0; pages < kMaxPages && path.starts_with('/'); ++pages) {
    ASSIGN_OR_RETURN(const std::optional<std::string> page, GetPage(store, path, options));
    absl::StatusOr<std::string> next = page ? ReadApiReply(*page, sink) : absl::NotFoundError("");
    if (absl::IsNotFound(next.status())) {
      return pages == 0 ? absl::OkStatus() : absl::UnavailableError("a page is missing");
    }
    if (!next.ok())
      return absl::UnavailableError(absl::StrCat("its reply ", next.status().message()));
    path = *std::move(next);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ImportReport> LookUp(const Environment& environment, const std::string& name,
                                    const LookUpOptions& options) {
  const std::string term = NormalizeName(name);
  if (term.empty() || term.size() > kMaxNameBytes) {
    return Invalid("give a name of 1 to ", kMaxNameBytes, " bytes to look up");
  }
  Store& store = *environment.store;
  ASSIGN_OR_RETURN(const std::optional<std::string> era, store.Get(kKnowledgeEraKey));
  const std::string key = "knowledge/looked-up/" + ContentHash(era.value_or("") + "/" + term);
  ASSIGN_OR_RETURN(const std::optional<std::string> remembered, store.Get(key));
  if (remembered) return ImportReport{};

  AssertionSink sink;
  const absl::Status status = ReadPages(store, term, options, sink);
  if (absl::IsUnavailable(status)) {
    return absl::UnavailableError(
        absl::StrCat("ConceptNet at ", options.api, " is out of reach: ", status.message()));
  }
  RETURN_IF_ERROR(status);
  ImportReport report = {sink.read, sink.kept};
  if (report.kept > 0) {
    const std::string edges = std::move(sink.builder).Finish();
    const auto join = [&](KnowledgeManifest& manifest) {
      return JoinEdges(environment, edges, manifest.looked_up_edges);
    };
    ASSIGN_OR_RETURN(report.changed, EditKnowledgeManifest(store, join));
  }
  RETURN_IF_ERROR(store.Commit(Change().Put(key, "", kRemembered)).status());
  return report;
}

}  // namespace diorama::expander

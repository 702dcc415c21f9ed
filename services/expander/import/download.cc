#include "services/expander/import/download.h"

#include <algorithm>
#include <fstream>
#include <system_error>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "platform/files/files.h"
#include "platform/web/http_get.h"

namespace diorama::expander {
namespace {

// The dump is half a gigabyte.
constexpr int64_t kMaxBytes = int64_t{16} << 30;
constexpr size_t kMaxOriginBytes = 16384;
constexpr int kMaxFruitlessAttempts = 3;

constexpr int kPartialContent = 206;
constexpr int kRangeNotSatisfiable = 416;
constexpr int kTooManyRequests = 429;
constexpr int kServerError = 500;

// A download under way: its bytes so far, and beside them the URL and ETag that they came from.
class Part {
 public:
  Part(const std::string& url, const std::filesystem::path& path)
      : url_(url), bytes_(path.string() + ".part"), origin_(path.string() + ".part-origin") {}

  int64_t size() const {
    std::error_code missing;
    const uintmax_t size = std::filesystem::file_size(bytes_, missing);
    return missing ? 0 : static_cast<int64_t>(size);
  }

  // UNAVAILABLE if it is worth trying again.
  absl::Status Continue(const DownloadOptions& options) const {
    const web::HttpRequest request = Resumption();
    std::ofstream out;
    int64_t first = 0;
    int64_t written = 0;
    const auto write = [&](const web::HttpResponse& response, absl::string_view bytes) {
      if (!out.is_open()) {
        if (response.status == kPartialContent) first = request.from_byte;
        if (first == 0) Discard();
        RETURN_IF_ERROR(WriteFileAtomically(origin_, OriginPrefix() + response.etag));
        out.open(bytes_, std::ios::binary | std::ios::app);
      }
      written += static_cast<int64_t>(bytes.size());
      if (first + std::max(written, response.length) > kMaxBytes) {
        return Invalid(url_, ": is over the limit of ", kMaxBytes, " bytes");
      }
      if (!out.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
        return absl::ResourceExhaustedError(
            absl::StrCat(bytes_.string(), ": cannot write; free some space and run this again"));
      }
      if (options.on_progress) {
        options.on_progress(first + written, response.length < 0 ? 0 : first + response.length);
      }
      return absl::OkStatus();
    };
    ASSIGN_OR_RETURN(const web::HttpResponse response, web::HttpGet(request, write));
    if (written > 0) return absl::OkStatus();

    const std::string answer = absl::StrCat("the server answered ", response.status);
    if (response.status == kRangeNotSatisfiable) Discard();
    if (response.status == kRangeNotSatisfiable || response.status == kTooManyRequests ||
        response.status >= kServerError) {
      return absl::UnavailableError(answer);
    }
    return absl::FailedPreconditionError(
        absl::StrCat(url_, ": ", answer, " and sent no file; check the address"));
  }

  absl::Status Finish(const std::filesystem::path& path) const {
    std::error_code error;
    std::filesystem::rename(bytes_, path, error);
    if (error) {
      return absl::PermissionDeniedError(
          absl::StrCat(path.string(), ": cannot write: ", error.message()));
    }
    Discard();
    return absl::OkStatus();
  }

 private:
  std::string OriginPrefix() const { return absl::StrCat("format 1\n", url_, "\n"); }

  web::HttpRequest Resumption() const {
    const std::string origin = ReadFile(origin_, kMaxOriginBytes).value_or("");
    absl::string_view etag = origin;
    if (!absl::ConsumePrefix(&etag, OriginPrefix())) return {url_};
    return {url_, size(), std::string(etag)};
  }

  void Discard() const {
    std::error_code harmless;
    std::filesystem::remove(bytes_, harmless);
    std::filesystem::remove(origin_, harmless);
  }

  std::string url_;
  std::filesystem::path bytes_;
  std::filesystem::path origin_;
};

}  // namespace

absl::Status Download(const std::string& url, const std::filesystem::path& path,
                      const DownloadOptions& options) {
  const Part part(url, path);
  int64_t most = 0;
  for (int fruitless = 0;; std::this_thread::sleep_for(options.pause)) {
    const absl::Status status = part.Continue(options);
    if (status.ok()) return part.Finish(path);
    if (!absl::IsUnavailable(status)) return status;
    fruitless = part.size() > most ? 0 : fruitless + 1;
    most = std::max(most, part.size());
    if (fruitless == kMaxFruitlessAttempts) {
      return absl::UnavailableError(
          absl::StrCat(url, ": ", status.message(), "; run this again to go on where it stopped"));
    }
  }
}

}  // namespace diorama::expander

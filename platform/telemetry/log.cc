#include "platform/telemetry/log.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "platform/json/json.h"
#include "platform/telemetry/trace.h"

namespace diorama {
namespace {

// An error may quote a caller's text, which must not fill the disk.
constexpr size_t kMaxErrorBytes = 500;

std::atomic<bool> writes_json = false;
std::atomic<LoggedCalls> logged_calls = LoggedCalls::kNone;

void Write(const char* level, std::string_view message, LogFields fields = {},
           std::optional<double> seconds = {}) {
  const bool as_json = writes_json;
  if (const Trace* trace = TraceScope::Current()) {
    fields.emplace_back("request_id", trace->request_id);
    if (as_json) fields.emplace_back("traceparent", trace->traceparent);
  }
  std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
  const std::string time =
      absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone());
  std::string line;
  if (as_json) {
    line = absl::StrCat(R"({"time":")", time, R"(","level":")", level, R"(","program":)",
                        JsonString(program_invocation_short_name), R"(,"message":)",
                        JsonString(message));
    if (seconds) absl::StrAppend(&line, R"(,"seconds":)", *seconds);
    for (const auto& [name, value] : fields) {
      absl::StrAppend(&line, ",\"", name, "\":", JsonString(value));
    }
    line += '}';
  } else {
    line = absl::StrCat(time, " ", program_invocation_short_name, ": ", std::string(message));
    if (seconds) absl::StrAppend(&line, " seconds=", *seconds);
    for (const auto& [name, value] : fields) absl::StrAppend(&line, " ", name, "=", value);
    // A caller's text must not start a line of its own.
    std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  }
  line += '\n';
  std::fputs(line.c_str(), stderr);
}

const char* LevelOf(const absl::Status& status) {
  if (status.ok() || absl::IsCancelled(status)) return "info";
  const bool is_ours = absl::IsInternal(status) || absl::IsUnknown(status) ||
                       absl::IsDataLoss(status) || absl::IsUnavailable(status);
  return is_ours ? "error" : "warning";
}

}  // namespace

void ConfigureLog(bool as_json, LoggedCalls calls) {
  writes_json = as_json;
  logged_calls = calls;
}

void Log(std::string_view message) { Write("info", message); }

void LogWarning(std::string_view message) { Write("warning", message); }

void LogFailure(std::string_view doing, const absl::Status& status) {
  static std::atomic<int64_t> last_second = 0;
  const int64_t second = absl::ToUnixSeconds(absl::Now());
  if (last_second.exchange(second) == second) return;
  Write("error", absl::StrCat("cannot ", std::string(doing), ": ", status.message()));
}

void LogCall(const std::string& name, const absl::Status& status,
             std::chrono::duration<double> duration, LogFields fields) {
  const bool failed = !status.ok() && !absl::IsCancelled(status);
  if (logged_calls < (failed ? LoggedCalls::kFailed : LoggedCalls::kAll)) return;
  fields.emplace_back("code", absl::StatusCodeToString(status.code()));
  fields.emplace_back("error", status.message().substr(0, kMaxErrorBytes));
  Write(LevelOf(status), name, std::move(fields), duration.count());
}

}  // namespace diorama

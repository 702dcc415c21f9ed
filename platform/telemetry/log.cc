#include "platform/telemetry/log.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace diorama {

void Log(std::string_view message) {
  std::string line =
      absl::StrCat(absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ ", absl::Now(), absl::UTCTimeZone()),
                   program_invocation_short_name, ": ", std::string(message));
  // A message can quote a caller's text, which must not start a line of its own.
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  line += '\n';
  std::fputs(line.c_str(), stderr);
}

void LogFailure(std::string_view doing, const absl::Status& status) {
  static std::atomic<int64_t> last_second = 0;
  const int64_t second = absl::ToUnixSeconds(absl::Now());
  if (last_second.exchange(second) == second) return;
  Log(absl::StrCat("cannot ", std::string(doing), ": ", status.message()));
}

}  // namespace diorama

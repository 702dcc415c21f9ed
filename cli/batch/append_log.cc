#include "cli/batch/append_log.h"

#include <cerrno>
#include <system_error>

namespace diorama::cli {

absl::Status AppendLog::Add(const std::string& line) {
  const std::lock_guard lock(mutex_);
  if (!file_.is_open()) file_.open(path_, std::ios::app);
  if (file_ << line + "\n" << std::flush) return absl::OkStatus();
  return absl::ResourceExhaustedError(path_.string() +
                                      ": cannot write: " + std::generic_category().message(errno));
}

void AppendLog::Close() {
  const std::lock_guard lock(mutex_);
  file_ = std::ofstream();
}

}  // namespace diorama::cli

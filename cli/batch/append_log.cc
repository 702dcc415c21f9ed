#include "cli/batch/append_log.h"

#include <cerrno>

#include "platform/files/draft_file.h"

namespace diorama::cli {

absl::Status AppendLog::Add(const std::string& line) {
  const std::lock_guard lock(mutex_);
  if (!file_.is_open()) file_.open(path_, std::ios::app);
  if (file_ << line + "\n" << std::flush) return absl::OkStatus();
  return WriteError(path_, errno);
}

void AppendLog::Close() {
  const std::lock_guard lock(mutex_);
  file_ = std::ofstream();
}

}  // namespace diorama::cli

#include "cli/batch/append_log.h"

#include <cerrno>

#include "common/status_macros.h"
#include "platform/files/draft_file.h"

namespace diorama::cli {

absl::Status AppendLog::Add(const std::string& line) {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(failure_);
  if (!file_.is_open()) file_.open(path_, std::ios::app);
  if (!(file_ << line + "\n" << std::flush)) failure_ = WriteError(path_, errno);
  return failure_;
}

void AppendLog::Close() {
  const std::lock_guard lock(mutex_);
  file_ = std::ofstream();
  failure_ = absl::OkStatus();
}

}  // namespace diorama::cli

#include "services/expander/import/line_reader.h"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "absl/strings/strip.h"
#include "common/status.h"

namespace diorama::expander {
namespace {

// Also the longest line. The dump's longest, with hundreds of contributors, are tens of kilobytes.
constexpr size_t kBufferBytes = size_t{4} << 20;
constexpr unsigned kZlibBufferBytes = 256 << 10;

}  // namespace

absl::StatusOr<LineReader> LineReader::Open(const std::filesystem::path& path) {
  LineReader reader;
  reader.name_ = path.string();
  gzFile file = gzopen(path.c_str(), "rbe");
  if (file == nullptr) {
    return Invalid(reader.name_, ": cannot read: ", std::generic_category().message(errno));
  }
  reader.file_.reset(file, gzclose);
  gzbuffer(file, kZlibBufferBytes);
  std::error_code no_size;
  const uintmax_t size = std::filesystem::file_size(path, no_size);
  reader.file_bytes_ = no_size ? 0 : size;
  reader.buffer_.resize(kBufferBytes);
  return reader;
}

absl::Status LineReader::Fill() {
  const size_t kept = unread_.size();
  if (kept == buffer_.size()) {
    return Invalid(name_, ":", line_number_ + 1, ": the line is over the limit of ", kept,
                   " bytes; give a file of one edge a line");
  }
  if (unread_.data() != buffer_.data()) std::copy(unread_.begin(), unread_.end(), buffer_.begin());
  const int count =
      gzread(file_.get(), &buffer_[kept], static_cast<unsigned>(buffer_.size() - kept));
  const int system_error = errno;
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_ERRNO) {
    return Invalid(name_, ": cannot read: ", std::generic_category().message(system_error));
  }
  if (error != Z_OK || count < 0) {
    return Invalid(name_, error == Z_BUF_ERROR ? ": is cut off" : ": is damaged",
                   "; download it again");
  }
  unread_ = {buffer_.data(), kept + count};
  exhausted_ = count == 0;
  return absl::OkStatus();
}

absl::StatusOr<absl::string_view> LineReader::Peek() {
  if (unread_.empty()) RETURN_IF_ERROR(Fill());
  return unread_;
}

absl::StatusOr<std::string> LineReader::ReadAll(size_t max_bytes) {
  std::string text;
  while (!exhausted_) {
    text.append(unread_.begin(), unread_.end());
    if (text.size() > max_bytes) {
      return Invalid(name_, ": is over the limit of ", max_bytes, " bytes; split it");
    }
    unread_ = {};
    RETURN_IF_ERROR(Fill());
  }
  return text;
}

absl::StatusOr<bool> LineReader::Next(absl::string_view& line) {
  size_t end = 0;
  while ((end = unread_.find('\n')) == absl::string_view::npos && !exhausted_) {
    RETURN_IF_ERROR(Fill());
  }
  if (unread_.empty()) return false;
  line_ended_ = end != absl::string_view::npos;
  line = absl::StripSuffix(unread_.substr(0, end), "\r");
  unread_.remove_prefix(line_ended_ ? end + 1 : unread_.size());
  ++line_number_;
  return true;
}

double LineReader::share_read() const {
  if (file_bytes_ == 0) return 0;
  return static_cast<double>(gzoffset(file_.get())) / static_cast<double>(file_bytes_);
}

}  // namespace diorama::expander

#include "platform/files/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/draft_file.h"

namespace diorama {
namespace {

absl::Status ReadError(const std::filesystem::path& path, int error) {
  const std::string message =
      absl::StrCat(path.string(), ": cannot read: ", std::generic_category().message(error));
  return error == ENOENT ? absl::NotFoundError(message) : Invalid(message);
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return ReadError(path, errno);
  const absl::Cleanup closer = [file] { close(file); };
  const auto too_large = [&] {
    return Invalid(path.string(), ": is over the limit of ", max_bytes, " bytes");
  };

  std::string bytes;
  if (struct stat about{}; fstat(file, &about) == 0) {
    if (static_cast<size_t>(about.st_size) > max_bytes && S_ISREG(about.st_mode))
      return too_large();
    bytes.reserve(about.st_size);
  }
  std::array<char, 65536> chunk;
  while (true) {
    const ssize_t count = read(file, chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) return ReadError(path, errno);
    if (count > 0) bytes.append(chunk.data(), count);
    if (bytes.size() > max_bytes) return too_large();
  }
}

absl::StatusOr<std::string> ReadSecret(const std::string& flag, const std::string& path) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxSecretFileBytes);
  if (!bytes.ok()) return Invalid(flag, " ", bytes.status().message());
  // PowerShell's ">" writes UTF-16. Without a mark, the bytes may be a key and are left alone.
  const bool marked = bytes->starts_with("\xEF\xBB\xBF") || bytes->starts_with("\xFF\xFE");
  const std::string text = marked ? DecodeText(*bytes) : *bytes;
  const absl::string_view secret = absl::StripAsciiWhitespace(text);
  if (secret.empty()) return Invalid(flag, " ", path, " is empty");
  return std::string(secret);
}

absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
  DraftFile draft(path, {});
  RETURN_IF_ERROR(draft.Append(bytes));
  return draft.Publish();
}

}  // namespace diorama

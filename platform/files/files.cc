#include "platform/files/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

namespace diorama {
namespace {

absl::Status ReadError(const std::filesystem::path& path, int error) {
  const std::string message =
      absl::StrCat(path.string(), ": cannot read: ", std::generic_category().message(error));
  return error == ENOENT ? absl::NotFoundError(message) : absl::InvalidArgumentError(message);
}

absl::Status WriteError(const std::filesystem::path& path, int error) {
  const std::string message =
      absl::StrCat(path.string(), ": cannot write: ", std::generic_category().message(error));
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
    return absl::ResourceExhaustedError(absl::StrCat(message, "; free some space"));
  }
  return absl::PermissionDeniedError(absl::StrCat(message, "; choose a writable folder"));
}

// Returns errno, or 0.
int WriteAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return ReadError(path, errno);
  const absl::Cleanup closer = [file] { close(file); };
  const auto too_large = [&] {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), ": is over the limit of ", max_bytes, " bytes"));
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

absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code folder_error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), folder_error);
  if (folder_error) return WriteError(path.parent_path(), folder_error.value());

  // Containers that share a volume can share a process id too, hence O_EXCL and the loop.
  static std::atomic<unsigned> serial = 0;
  std::filesystem::path draft;
  int file = -1;
  while (file < 0) {
    draft = path.parent_path() / absl::StrCat(".draft-", getpid(), "-", serial++);
    file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) return WriteError(path, errno);
  }
  int error = WriteAll(file, bytes);
  if (close(file) != 0 && error == 0) error = errno;
  if (error == 0 && rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return absl::OkStatus();
  unlink(draft.c_str());
  return WriteError(path, error);
}

}  // namespace diorama

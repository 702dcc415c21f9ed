#include "platform/files/draft_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/status.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

// A file with no name can be given one only through this folder.
constexpr char kOwnFiles[] = "/proc/self/fd/";

// Some file systems cannot, and have nothing more to offer.
void SyncFolder(const fs::path& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

}  // namespace

absl::Status WriteError(const fs::path& path, int error) {
  const std::string message =
      absl::StrCat(path.string(), ": cannot write: ", std::generic_category().message(error));
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
    return absl::ResourceExhaustedError(absl::StrCat(message, "; free some space"));
  }
  return absl::PermissionDeniedError(absl::StrCat(message, "; choose a writable folder"));
}

DraftFile::~DraftFile() {
  if (file_ >= 0) close(file_);
  if (!name_.empty()) unlink(name_.c_str());
}

fs::path DraftFile::Folder() const { return path_.has_parent_path() ? path_.parent_path() : "."; }

fs::path DraftFile::NewName() const {
  static std::atomic<unsigned> serial = 0;
  return Folder() / absl::StrCat(std::string(kPrefix), getpid(), "-", serial++);
}

absl::Status DraftFile::Open() {
  if (file_ >= 0) return absl::OkStatus();
  std::error_code error;
  fs::create_directories(Folder(), error);
  if (error) return WriteError(Folder(), error.value());

  const mode_t mode = options_.owner_only ? 0600 : 0666;
#ifdef O_TMPFILE
  // Durable files are the large ones, so it matters most that a kill leaves none of them behind.
  if (options_.durable && access(kOwnFiles, X_OK) == 0) {
    file_ = open(Folder().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  }
#endif
  // Containers that share a volume can share a process id too, hence O_EXCL and the loop.
  while (file_ < 0) {
    const fs::path name = NewName();
    file_ = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file_ < 0 && errno != EEXIST) return WriteError(path_, errno);
    if (file_ >= 0) name_ = name;
  }
  return absl::OkStatus();
}

absl::Status DraftFile::Append(std::string_view bytes) {
  RETURN_IF_ERROR(Open());
  while (!bytes.empty()) {
    const ssize_t written = write(file_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return WriteError(path_, errno);
    if (written > 0) bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status DraftFile::GiveName() {
  const std::string own = absl::StrCat(kOwnFiles, file_);
  while (name_.empty()) {
    const fs::path name = NewName();
    if (linkat(AT_FDCWD, own.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      name_ = name;
    } else if (errno != EEXIST) {
      return WriteError(path_, errno);
    }
  }
  return absl::OkStatus();
}

absl::Status DraftFile::Publish() {
  RETURN_IF_ERROR(Open());
  if (options_.durable && fsync(file_) != 0) return WriteError(path_, errno);
  RETURN_IF_ERROR(GiveName());
  if (close(std::exchange(file_, -1)) != 0 || rename(name_.c_str(), path_.c_str()) != 0) {
    return WriteError(path_, errno);
  }
  name_.clear();
  if (options_.durable) {
    SyncFolder(Folder());
    SyncFolder(Folder() / "..");  // The folder may be new too.
  }
  return absl::OkStatus();
}

absl::Status WriteFileDurably(const fs::path& path, std::string_view bytes) {
  DraftFile draft(path, {.durable = true});
  RETURN_IF_ERROR(draft.Append(bytes));
  return draft.Publish();
}

}  // namespace diorama

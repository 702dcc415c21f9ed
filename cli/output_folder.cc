#include "cli/output_folder.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

absl::Status CannotWrite(const fs::path& path, const std::error_code& error) {
  return absl::PermissionDeniedError(absl::StrCat(
      path.string(), ": cannot write: ", error.message(), "; choose another folder with --out"));
}

// Holds back the signals that end a program, for this thread.
class DelayedInterrupts {
 public:
  DelayedInterrupts() {
    sigset_t endings;
    sigemptyset(&endings);
    for (const int ending : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, ending);
    pthread_sigmask(SIG_BLOCK, &endings, &before_);
  }
  ~DelayedInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  DelayedInterrupts(const DelayedInterrupts&) = delete;
  DelayedInterrupts& operator=(const DelayedInterrupts&) = delete;

 private:
  sigset_t before_{};
};

}  // namespace

absl::Status CheckOutputFolder(const fs::path& folder) {
  if (folder.empty()) return absl::InvalidArgumentError("--out is empty; name a folder");
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (existing.has_relative_path() && !fs::exists(existing, error)) {
    existing = existing.parent_path();
  }
  if (!fs::is_directory(existing, error)) {
    return absl::InvalidArgumentError(existing.string() + ": is a file; --out needs a folder");
  }
  // Only trying tells: permissions say nothing of a read-only mount, or for root.
  std::string probe = existing / ".draft-XXXXXX";
  const int file = mkstemp(probe.data());
  if (file < 0 && (errno == ENOSPC || errno == EDQUOT)) return WriteError(folder, errno);
  if (file < 0) return CannotWrite(folder, {errno, std::generic_category()});
  close(file);
  unlink(probe.c_str());
  return absl::OkStatus();
}

absl::Status WriteTogether(const fs::path& folder, const std::vector<OutputFile>& files) {
  const DelayedInterrupts delayed;
  std::error_code error;
  std::vector<fs::path> drafts;
  const absl::Cleanup sweeper = [&] {
    for (const fs::path& draft : drafts) fs::remove(draft, error);
  };
  for (const OutputFile& file : files) {
    const fs::path path = folder / file.name;
    if (fs::is_directory(path, error)) {
      return CannotWrite(path, std::make_error_code(std::errc::is_a_directory));
    }
    drafts.push_back(path.parent_path() /
                     absl::StrCat(".draft-", getpid(), "-", path.filename().string()));
    if (const absl::Status status = WriteFileAtomically(drafts.back(), file.bytes); !status.ok()) {
      return {status.code(),
              absl::StrReplaceAll(status.message(), {{drafts.back().string(), path.string()}})};
    }
  }
  for (size_t i = 0; i < files.size(); ++i) {
    fs::rename(drafts[i], folder / files[i].name, error);
    if (error) return CannotWrite(folder / files[i].name, error);
  }
  return absl::OkStatus();
}

}  // namespace diorama::cli

#include "cli/batch/folder_storage.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "cli/batch/append_log.h"
#include "cli/batch/scene_id.h"
#include "cli/scene_maker.h"
#include "common/status_macros.h"
#include "platform/blobs/blob_store.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"

namespace diorama::cli {
namespace {

namespace fs = std::filesystem;

// What a killed process was in the middle of writing.
void SweepDrafts(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    if (file.path().filename().string().starts_with(DraftFile::kPrefix)) fs::remove(file, error);
  }
}

// An older scene's files must not pass for those that the journal is about to name.
absl::Status Vacate(const fs::path& place) {
  std::error_code error;
  const fs::file_status found = fs::symlink_status(place, error);
  if (!fs::exists(found)) return absl::OkStatus();
  if (!fs::is_directory(found)) {
    return absl::InvalidArgumentError(place.string() + " is a file or a link; choose another id");
  }
  for (const std::string& name : Formats().FileNames()) fs::remove(place / name, error);
  SweepDrafts(place);
  return absl::OkStatus();
}

class FolderStorage final : public CatalogStorage {
 public:
  FolderStorage(const fs::path& folder, int lock)
      : folder_(folder),
        lock_(lock),
        journal_(folder / ".journal.jsonl"),
        manifest_(folder / kManifestFile) {}
  ~FolderStorage() override { close(lock_); }

  absl::StatusOr<HeldScenes> Recall() override {
    HeldScenes held;
    for (const fs::path& log : {manifest_.path(), journal_.path()}) {
      std::ifstream lines(log);
      RETURN_IF_ERROR(ReadEntries(lines, log.string(), held));
    }
    SweepDrafts(folder_);
    SweepDrafts(folder_ / kModelsFolder);
    return held;
  }

  absl::Status AddScene(const v1::CatalogEntry& entry, const std::vector<OutputFile>& files,
                        bool /*replaces*/) override {
    const std::string line = LineOf(entry);
    RETURN_IF_ERROR(Vacate(folder_ / entry.id()));
    RETURN_IF_ERROR(journal_.Add(line));
    RETURN_IF_ERROR(WriteTogether(folder_ / entry.id(), files));
    return manifest_.Add(line);
  }

  absl::Status AddFailure(const v1::CatalogEntry& entry) override {
    return manifest_.Add(LineOf(entry));
  }

  absl::Status Settle(const std::string& manifest) override {
    manifest_.Close();
    journal_.Close();
    RETURN_IF_ERROR(WriteFileAtomically(manifest_.path(), manifest));
    Remove(journal_.path().filename());
    return absl::OkStatus();
  }

  std::string Locate(const std::string& name) const override { return folder_ / name; }

  absl::StatusOr<std::string> Read(const std::string& name) override {
    return ReadFile(folder_ / name, kMaxBlobBytes);
  }

  absl::Status Write(const std::string& name, std::string_view bytes) override {
    return WriteFileAtomically(folder_ / name, bytes);
  }

  void Remove(const std::string& name) override {
    std::error_code error;
    fs::remove(folder_ / name, error);
  }

 private:
  const fs::path folder_;
  const int lock_;
  AppendLog journal_;
  AppendLog manifest_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<CatalogStorage>> OpenFolderStorage(const fs::path& folder) {
  RETURN_IF_ERROR(CheckOutputFolder(folder));
  std::error_code error;
  fs::create_directories(folder, error);
  const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return absl::PermissionDeniedError(folder.string() + ": cannot open this folder");
  auto storage = std::make_unique<FolderStorage>(folder, lock);
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return absl::UnavailableError(folder.string() +
                                  ": another batch is writing here; wait for it to end");
  }
  return storage;
}

}  // namespace diorama::cli

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <mutex>

#include "common/status.h"
#include "pipeline/batch/catalog_storage.h"
#include "pipeline/batch/written_values.h"
#include "pipeline/files/output_folder.h"
#include "platform/blobs/blob_store.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"

namespace diorama::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr char kJournalFile[] = ".journal.jsonl";

// What a killed process was in the middle of writing.
void SweepDrafts(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    if (file.path().filename().string().starts_with(DraftFile::kPrefix)) fs::remove(file, error);
  }
}

// A file that grows by lines, each of which outlives this process once it is added. Thread-safe.
class AppendLog {
 public:
  explicit AppendLog(fs::path path) : path_(std::move(path)) {}

  // A failure may leave half a line, so each later call repeats it.
  absl::Status Add(const std::string& line) {
    const std::lock_guard lock(mutex_);
    if (!failure_.ok()) return failure_;
    if (!file_.is_open()) file_.open(path_, std::ios::app);
    if (!(file_ << line << std::flush)) failure_ = WriteError(path_, errno);
    return failure_;
  }

 private:
  fs::path path_;
  std::mutex mutex_;
  std::ofstream file_;
  absl::Status failure_;
};

class FolderStorage final : public CatalogStorage {
 public:
  FolderStorage(fs::path folder, int lock) : folder_(std::move(folder)), lock_(lock) {}
  ~FolderStorage() override { close(lock_); }

  absl::Status Recall(const ReadLines& read) override {
    for (const char* log : {kManifestFile, kJournalFile}) {
      std::ifstream lines(folder_ / log);
      RETURN_IF_ERROR(read(lines, Locate(log)));
    }
    SweepDrafts(folder_);
    SweepDrafts(folder_ / kModelsFolder);
    return absl::OkStatus();
  }

  absl::Status AddScene(const std::string& id, const std::vector<OutputFile>& files,
                        const std::string& line, bool /*replaces*/) override {
    std::error_code error;
    if (const fs::file_status found = fs::symlink_status(folder_ / id, error); fs::exists(found)) {
      if (!is_directory(found))
        return Invalid(Locate(id), " is a file or a link; choose another id");
      // An older scene's files must not pass for those that the journal is about to name.
      for (const char* name : kSceneFiles) Remove(id + "/" + name);
      SweepDrafts(folder_ / id);
    }
    RETURN_IF_ERROR(journal_->Add(line));
    RETURN_IF_ERROR(WriteTogether(folder_ / id, files));
    return manifest_->Add(line);
  }

  absl::Status AddFailure(const std::string& line) override { return manifest_->Add(line); }

  absl::Status Settle(const std::string& manifest) override {
    manifest_.emplace(folder_ / kManifestFile);
    journal_.emplace(folder_ / kJournalFile);
    RETURN_IF_ERROR(Write(kManifestFile, manifest));
    Remove(kJournalFile);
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
  std::optional<AppendLog> journal_;
  std::optional<AppendLog> manifest_;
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
    return absl::UnavailableError(folder.string() + kAnotherBatch);
  }
  return storage;
}

}  // namespace diorama::pipeline

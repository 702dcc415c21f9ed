#include "cli/batch/bucket_storage.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <sstream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/batch/bucket_lock.h"
#include "cli/scene_maker.h"
#include "common/status_macros.h"

namespace diorama::cli {
namespace {

using Clock = std::chrono::steady_clock;

// The manifest of some four million scenes.
constexpr size_t kMaxFileBytes = size_t{2} << 30;
constexpr auto kJournalEvery = std::chrono::seconds(2);

const char* TypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".json")) return "application/json";
  if (name.ends_with(".png")) return "image/png";
  if (name.ends_with(".glb")) return "model/gltf-binary";
  return "text/plain; charset=utf-8";
}

std::string JournalPart(int number) { return absl::StrCat(".journal/", number, ".jsonl"); }

// NOT_FOUND, of a write, says that the URL is no bucket's.
absl::Status OfWrite(const absl::Status& status) {
  if (!absl::IsNotFound(status)) return status;
  return absl::FailedPreconditionError(absl::StrCat(status.message(), "; check --out"));
}

class BucketStorage final : public CatalogStorage {
 public:
  explicit BucketStorage(std::shared_ptr<BucketClient> bucket)
      : bucket_(std::move(bucket)), lock_(bucket_) {}

  absl::StatusOr<HeldScenes> Recall() override {
    RETURN_IF_ERROR(OfWrite(lock_.Take()));
    HeldScenes held;
    for (int part = 0;; ++part) {
      const std::string name = part == 0 ? kManifestFile : JournalPart(part);
      absl::StatusOr<std::string> text = Read(name);
      if (absl::IsNotFound(text.status())) return held;
      RETURN_IF_ERROR(text.status());
      std::istringstream lines(*std::move(text));
      RETURN_IF_ERROR(ReadEntries(lines, Locate(name), held));
      parts_ = part;
    }
  }

  absl::Status AddScene(const v1::CatalogEntry& entry, const std::vector<OutputFile>& files,
                        bool replaces) override {
    if (replaces) RETURN_IF_ERROR(Vacate(entry.id(), files));
    for (const OutputFile& file : files) {
      RETURN_IF_ERROR(Write(absl::StrCat(entry.id(), "/", file.name), file.bytes));
    }
    return Journal(entry, /*at_once=*/false);
  }

  // The next run tries it again, so only the manifest needs it.
  absl::Status AddFailure(const v1::CatalogEntry& /*entry*/) override { return absl::OkStatus(); }

  absl::Status Settle(const std::string& manifest) override {
    const std::lock_guard lock(journal_mutex_);
    RETURN_IF_ERROR(Write(kManifestFile, manifest));
    unwritten_.clear();
    // From the last, so that what a kill leaves has no gap, and the next run finds all of it.
    for (; parts_ > 0; --parts_) RETURN_IF_ERROR(Delete(JournalPart(parts_)));
    return absl::OkStatus();
  }

  std::string Locate(const std::string& name) const override { return bucket_->UrlOf(name); }

  absl::StatusOr<std::string> Read(const std::string& name) override {
    return bucket_->Get(name, kMaxFileBytes);
  }

  absl::Status Write(const std::string& name, std::string_view bytes) override {
    RETURN_IF_ERROR(lock_.Renew());
    return OfWrite(bucket_->Put(name, bytes, TypeOf(name)));
  }

  void Remove(const std::string& name) override { Delete(name).IgnoreError(); }

 private:
  absl::Status Delete(const std::string& name) {
    RETURN_IF_ERROR(lock_.Renew());
    const absl::Status status = bucket_->Delete(name);
    return absl::IsNotFound(status) ? absl::OkStatus() : status;
  }

  // Forgets the scene of this id, and removes those of its files that `files` will not overwrite.
  absl::Status Vacate(const std::string& id, const std::vector<OutputFile>& files) {
    v1::CatalogEntry gone;
    gone.set_format(kCatalogFormat);
    gone.set_id(id);
    gone.set_status(kEntryReplaced);
    RETURN_IF_ERROR(Journal(gone, /*at_once=*/true));
    for (const std::string& name : Formats().FileNames()) {
      if (std::ranges::count(files, name, &OutputFile::name) > 0) continue;
      RETURN_IF_ERROR(Delete(absl::StrCat(id, "/", name)));
    }
    return absl::OkStatus();
  }

  absl::Status Journal(const v1::CatalogEntry& entry, bool at_once) {
    const std::lock_guard lock(journal_mutex_);
    absl::StrAppend(&unwritten_, LineOf(entry), "\n");
    if (!at_once && Clock::now() < next_part_) return absl::OkStatus();
    RETURN_IF_ERROR(Write(JournalPart(parts_ + 1), unwritten_));
    ++parts_;
    unwritten_.clear();
    next_part_ = Clock::now() + kJournalEvery;
    return absl::OkStatus();
  }

  const std::shared_ptr<BucketClient> bucket_;
  BucketLock lock_;
  std::mutex journal_mutex_;
  int parts_ = 0;
  std::string unwritten_;
  Clock::time_point next_part_;
};

}  // namespace

std::unique_ptr<CatalogStorage> MakeBucketStorage(std::shared_ptr<BucketClient> bucket) {
  return std::make_unique<BucketStorage>(std::move(bucket));
}

}  // namespace diorama::cli

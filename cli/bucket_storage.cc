#include "cli/bucket_storage.h"

#include <mutex>
#include <sstream>
#include <thread>

#include "absl/strings/str_cat.h"
#include "platform/bucket/bucket.h"
#include "platform/rpc/call.h"
#include "platform/web/url.h"

namespace diorama::cli {
namespace {

// The manifest of some four million scenes.
constexpr size_t kMaxFileBytes = size_t{2} << 30;
constexpr auto kJournalEvery = std::chrono::seconds(2);
constexpr char kLockFile[] = ".lock";
constexpr size_t kMaxLockBytes = 1000;
constexpr auto kRenewEvery = std::chrono::seconds(1);
// A holder that misses this many is taken for dead.
constexpr int kMostMissed = 6;

std::string JournalPart(int number) { return absl::StrCat(".journal/", number, ".jsonl"); }

// NOT_FOUND, of a write, says that the URL is no bucket's.
absl::Status OfWrite(const absl::Status& status) {
  if (!absl::IsNotFound(status)) return status;
  return absl::FailedPreconditionError(absl::StrCat(status.message(), "; check --out"));
}

// The right to write a bucket's folder. It is an object there that its holder keeps changing, so
// that one left by a killed process is known without comparing clocks. Thread-safe.
class BucketLock {
 public:
  explicit BucketLock(BucketClient& bucket) : bucket_(bucket) {}

  ~BucketLock() {
    if (!renewer_.joinable()) return;
    renewer_ = {};
    if (Renew().ok()) bucket_.Delete(kLockFile).IgnoreError();
  }

  // Waits some seconds if a killed process left it. UNAVAILABLE if another has it.
  absl::Status Take() {
    for (int missed = 0;; ++missed) {
      const absl::StatusOr<BucketClient::Tagged> lock = bucket_.GetTagged(kLockFile, kMaxLockBytes);
      if (absl::IsNotFound(lock.status())) {
        etag_.clear();
        break;
      }
      RETURN_IF_ERROR(lock.status());
      if (missed > 0 && lock->etag != etag_) return Taken();
      etag_ = lock->etag;
      if (missed == kMostMissed) break;
      std::this_thread::sleep_for(kRenewEvery);
    }
    RETURN_IF_ERROR(Renew());
    renewer_ = std::jthread([this](const std::stop_token& stop) {
      while (Call{stop}.Sleep(kRenewEvery).ok()) Renew().IgnoreError();
    });
    return absl::OkStatus();
  }

  // Call this before each write: a process that stood still for long may have lost it.
  absl::Status Renew() {
    const std::lock_guard lock(mutex_);
    const auto now = Clock::now();
    if (now < due_) return absl::OkStatus();
    absl::StatusOr<std::string> etag =
        bucket_.PutIf(kLockFile, absl::StrCat(id_, " ", ++renewals_, "\n"), etag_);
    if (absl::IsAborted(etag.status())) {
      // A write of our own, whose answer was lost, may be what changed it.
      const auto found = bucket_.GetTagged(kLockFile, kMaxLockBytes);
      if (!found.ok() || !found->bytes.starts_with(id_)) return Taken();
      etag = found->etag;
    }
    ASSIGN_OR_RETURN(etag_, std::move(etag));
    due_ = now + kRenewEvery;
    return absl::OkStatus();
  }

 private:
  absl::Status Taken() const {
    return absl::UnavailableError(bucket_.UrlOf("") + pipeline::kAnotherBatch);
  }

  BucketClient& bucket_;
  const std::string id_ = RandomId();
  std::mutex mutex_;
  std::string etag_;
  int renewals_ = 0;
  Clock::time_point due_;
  std::jthread renewer_;
};

class BucketStorage final : public pipeline::CatalogStorage {
 public:
  explicit BucketStorage(std::shared_ptr<BucketClient> bucket) : bucket_(std::move(bucket)) {}

  absl::Status Recall(const ReadLines& read) override {
    RETURN_IF_ERROR(OfWrite(lock_.Take()));
    for (int part = 0;; ++part) {
      const std::string name = part == 0 ? pipeline::kManifestFile : JournalPart(part);
      absl::StatusOr<std::string> text = Read(name);
      if (!text.ok()) return absl::IsNotFound(text.status()) ? absl::OkStatus() : text.status();
      std::istringstream lines(*std::move(text));
      RETURN_IF_ERROR(read(lines, Locate(name)));
      parts_ = part;
    }
  }

  absl::Status AddScene(const std::string& id, const std::vector<pipeline::OutputFile>& files,
                        const std::string& line, bool replaces) override {
    if (replaces) {
      // The files of neither scene may pass for edits of the other's.
      for (const char* name : pipeline::kSceneFiles) RETURN_IF_ERROR(Delete(id + "/" + name));
      RETURN_IF_ERROR(Journal(line, /*at_once=*/true));
    }
    for (const auto& [name, bytes] : files) RETURN_IF_ERROR(Write(id + "/" + name, bytes));
    return replaces ? absl::OkStatus() : Journal(line, /*at_once=*/false);
  }

  // The next run tries it again, so only the manifest needs it.
  absl::Status AddFailure(const std::string& /*line*/) override { return absl::OkStatus(); }

  absl::Status Settle(const std::string& manifest) override {
    const std::lock_guard lock(journal_mutex_);
    RETURN_IF_ERROR(Write(pipeline::kManifestFile, manifest));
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
    return OfWrite(bucket_->Put(name, bytes, MediaTypeOf(name)));
  }

  void Remove(const std::string& name) override { Delete(name).IgnoreError(); }

 private:
  absl::Status Delete(const std::string& name) {
    RETURN_IF_ERROR(lock_.Renew());
    const absl::Status status = bucket_->Delete(name);
    return absl::IsNotFound(status) ? absl::OkStatus() : status;
  }

  absl::Status Journal(const std::string& line, bool at_once) {
    const std::lock_guard lock(journal_mutex_);
    unwritten_ += line;
    if (!at_once && Clock::now() < next_part_) return absl::OkStatus();
    RETURN_IF_ERROR(Write(JournalPart(parts_ + 1), unwritten_));
    ++parts_;
    unwritten_.clear();
    next_part_ = Clock::now() + kJournalEvery;
    return absl::OkStatus();
  }

  const std::shared_ptr<BucketClient> bucket_;
  BucketLock lock_{*bucket_};
  std::mutex journal_mutex_;
  int parts_ = 0;
  std::string unwritten_;
  Clock::time_point next_part_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<pipeline::CatalogStorage>> OpenBucketStorage(
    const std::string& url, const std::string& keys_file) {
  ASSIGN_OR_RETURN(Bucket bucket, Bucket::WithKeys(url, keys_file));
  ASSIGN_OR_RETURN(auto client, BucketClient::Make(std::move(bucket), "--out"));
  return std::make_unique<BucketStorage>(std::move(client));
}

}  // namespace diorama::cli

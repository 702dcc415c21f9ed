#include "cli/batch/bucket_lock.h"

#include <condition_variable>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace diorama::cli {
namespace {

constexpr char kLockFile[] = ".lock";
constexpr size_t kMaxLockBytes = 1000;
constexpr auto kRenewEvery = std::chrono::seconds(1);
// A holder that misses this many is taken for dead.
constexpr int kMostMissed = 6;

absl::Status Taken(const BucketClient& bucket) {
  return absl::UnavailableError(bucket.UrlOf("") +
                                ": another batch is writing here; wait for it to end");
}

}  // namespace

BucketLock::~BucketLock() {
  if (!renewer_.joinable()) return;
  renewer_ = {};
  if (Renew().ok()) bucket_->Delete(kLockFile).IgnoreError();
}

absl::Status BucketLock::Take() {
  for (int missed = 0;; ++missed) {
    const absl::StatusOr<BucketClient::Tagged> lock = bucket_->GetTagged(kLockFile, kMaxLockBytes);
    if (absl::IsNotFound(lock.status())) {
      etag_.clear();
      break;
    }
    RETURN_IF_ERROR(lock.status());
    if (missed > 0 && lock->etag != etag_) return Taken(*bucket_);
    etag_ = lock->etag;
    if (missed == kMostMissed) break;
    std::this_thread::sleep_for(kRenewEvery);
  }
  RETURN_IF_ERROR(Renew());
  renewer_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex idle;
    std::unique_lock waiting(idle);
    std::condition_variable_any alarm;
    while (!alarm.wait_for(waiting, stop, kRenewEvery, [&] { return stop.stop_requested(); })) {
      Renew().IgnoreError();
    }
  });
  return absl::OkStatus();
}

absl::Status BucketLock::Renew() {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) return absl::OkStatus();
  absl::StatusOr<std::string> etag =
      bucket_->PutIf(kLockFile, absl::StrCat(id_, " ", ++renewals_, "\n"), etag_);
  if (absl::IsAborted(etag.status())) {
    // A write of our own, whose answer was lost, may be what changed it.
    const auto found = bucket_->GetTagged(kLockFile, kMaxLockBytes);
    if (!found.ok() || !found->bytes.starts_with(id_)) return Taken(*bucket_);
    etag = found->etag;
  }
  ASSIGN_OR_RETURN(etag_, std::move(etag));
  due_ = now + kRenewEvery;
  return absl::OkStatus();
}

}  // namespace diorama::cli

#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/store/store.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/jobs/job_watch.h"

namespace diorama::gateway {

// Every change to a job. Each is one conditional commit, so however many gateways run a job, it
// ends once. Changes are told to `news` under the job's batch, and new work under kJobQueue.
// Thread-safe.
class JobBook {
 public:
  JobBook(Store& store, JobNews& news, int max_jobs, std::chrono::milliseconds retention)
      : store_(store), news_(news), max_jobs_(max_jobs), retention_(retention) {}

  // Stores a batch and its jobs, or returns the one that `idempotency_key` stands for already.
  // `fix` is called on new work only, to settle each request's versions.
  using Requests = std::vector<v1::GenerateRequest>;
  absl::StatusOr<v1::Batch> Accept(Requests requests, const std::string& idempotency_key,
                                   const Trace& trace,
                                   const std::function<absl::Status(Requests&)>& fix);

  // How many batches this gateway has accepted.
  int64_t accepted() const { return accepted_; }

  // Gives a job other versions than it was accepted with, and records that.
  absl::Status Upgrade(const QueuedJob& entry, const v1::Versions& versions);
  // Fixes the knowledge version of a job that has waited for the crowd, unless another gateway has.
  absl::Status EndWait(const QueuedJob& entry, const std::string& knowledge);

  // Marks the job of a claimed entry as running. If it has ended, its entry goes and this returns
  // nothing.
  absl::StatusOr<std::optional<v1::Job>> Begin(const QueuedJob& entry);
  // Undoes Begin, for a job that this gateway leaves to others through no fault of the job's.
  absl::Status GiveBack(const QueuedJob& entry);
  absl::Status End(const QueuedJob& entry, const absl::StatusOr<v1::SceneFiles>& result);
  absl::StatusOr<v1::Job> Cancel(const std::string& id);

 private:
  // Applies `edit` unless the job has ended, and returns the job as it then is. When it has ended,
  // its entry goes too, if that is known.
  absl::StatusOr<v1::Job> Edit(const QueuedJob& entry, const std::function<void(v1::Job&)>& edit);
  // The queue for a batch of this size, if there is room.
  absl::StatusOr<const char*> ChooseQueue(size_t new_jobs, const std::string& request_id);

  Store& store_;
  JobNews& news_;
  const int max_jobs_;
  const std::chrono::milliseconds retention_;
  std::atomic<int64_t> accepted_ = 0;
  std::mutex mutex_;
  std::map<std::string, const char*> recent_;  // The queues of the last request ids.
};

}  // namespace diorama::gateway

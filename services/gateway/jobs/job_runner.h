#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "platform/rpc/thread_pool.h"
#include "platform/store/wall_clock.h"
#include "services/gateway/backend.h"
#include "services/gateway/jobs/job_book.h"

namespace diorama::gateway {

// Takes jobs from the store's queues, as many as the workers have slots, and runs them in the batch
// lane. It renews its claims while it lives, so the jobs of a gateway that dies go to others.
class JobRunner {
 public:
  // A claim that is not renewed for the bus's failure timeout is taken over, and a job of another
  // release is left for that release's gateways for its version wait.
  JobRunner(Backend& backend, JobBook& book, JobNews& news, const Options& options);
  ~JobRunner() { Drain(Clock::now()); }

  // Takes no more jobs, and waits for those that run. At `deadline` it gives them back.
  void Drain(Clock::time_point deadline);

  // Stops at once those of its jobs that have been cancelled. It also looks by itself, regularly.
  absl::Status StopEnded();

  int running() const;

 private:
  void Supervise(const std::stop_token& stop);
  absl::Status ClaimJobs();
  void Start(const QueuedJob& entry);
  absl::Status RenewClaims();
  absl::StatusOr<bool> Upgrade(const QueuedJob& entry, const v1::Job& job, const Call& call);
  absl::StatusOr<bool> IsReady(const QueuedJob& entry, const Call& call);
  absl::Status Run(const QueuedJob& entry, const Call& call);
  absl::StatusOr<v1::SceneFiles> Attempt(const v1::Job& job, const Call& call);
  std::map<QueuedJob, std::stop_source> Snapshot() const;

  Backend& backend_;
  Store& store_ = *backend_.environment().store;
  JobBook& book_;
  JobNews& news_;
  const Options options_;
  const int64_t started_ms_ = NowMs();
  mutable std::mutex mutex_;
  std::map<QueuedJob, std::stop_source> running_;
  // For the supervisor: when to ask a queue again that had no more jobs.
  std::map<std::string, Clock::time_point> look_again_;
  int64_t batches_seen_ = 0;
  std::atomic<bool> draining_ = false;
  ThreadPool threads_;
  std::jthread supervisor_;
  std::jthread sweeper_;
};

}  // namespace diorama::gateway

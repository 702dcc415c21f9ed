#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/operations.pb.h"
#include "services/gateway/backend.h"
#include "services/gateway/jobs/job_book.h"
#include "services/gateway/jobs/job_runner.h"
#include "services/gateway/operations/roster.h"

namespace diorama::gateway {

inline constexpr int kMaxRetries = 10'000;  // In one call.

// The Operations service of operations.proto, and the gateway's gauges. Thread-safe.
class Operations {
 public:
  // All must outlive it.
  Operations(Backend& backend, JobBook& book, const JobRunner& runner, const Options& options);

  absl::StatusOr<v1::Cluster> GetCluster(const v1::GetClusterRequest& request) const;
  absl::StatusOr<v1::RetryJobsReply> RetryJobs(const v1::RetryJobsRequest& request,
                                               const Call& call) const;

  void UpdateGauges() const;

 private:
  v1::GatewayReport Report() const;
  absl::Status CountJobs(v1::Cluster& cluster) const;
  absl::StatusOr<std::vector<v1::Job>> JobsToRetry(const v1::RetryJobsRequest& request) const;

  Backend& backend_;
  Store& store_;
  JobBook& book_;
  const JobRunner& runner_;
  Roster roster_;
};

}  // namespace diorama::gateway

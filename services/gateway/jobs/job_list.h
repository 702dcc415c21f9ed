// Walks over the jobs in the store.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/rpc/call.h"
#include "platform/store/store.h"

namespace diorama::gateway {

absl::StatusOr<v1::ListJobsReply> ListJobs(Store& store, const v1::ListJobsRequest& request);
absl::StatusOr<v1::ListBatchesReply> ListBatches(Store& store,
                                                 const v1::ListBatchesRequest& request);

// Forgets the batches, and so the idempotency keys, whose jobs have all ended and expired.
absl::Status SweepBatches(Store& store, std::chrono::milliseconds retention, const Call& call);

// The list of failed jobs that nobody has retried.
// The oldest `limit`, less those that have expired.
absl::StatusOr<std::vector<v1::Job>> ReadFailures(Store& store, int limit);

absl::Status ForgetFailures(Store& store, const std::vector<std::string>& job_ids);

// Forgets those that have expired.
absl::Status SweepFailures(Store& store);

}  // namespace diorama::gateway

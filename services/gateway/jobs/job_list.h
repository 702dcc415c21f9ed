// Walks over the jobs in the store.
#pragma once

#include <chrono>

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

}  // namespace diorama::gateway

// The list of failed jobs that nobody has retried.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/store/store.h"

namespace diorama::gateway {

// The oldest `limit`, less those that have expired.
absl::StatusOr<std::vector<v1::Job>> ReadFailures(Store& store, int limit);

absl::Status ForgetFailures(Store& store, const std::vector<std::string>& job_ids);

// Forgets those that have expired.
absl::Status SweepFailures(Store& store);

}  // namespace diorama::gateway

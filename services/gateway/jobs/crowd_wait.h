// A job's wait for players: CrowdWait in gateway.proto.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/bus/broker.h"
#include "platform/store/store.h"

namespace diorama::gateway {

absl::Status ValidateCrowdWait(const v1::GenerateRequest& request);

// For the ways in that cannot wait.
absl::Status RefuseCrowdWait(const v1::GenerateRequest& request);

// The knowledge version with which a waiting job is to be made, or nothing if it waits on. Each
// look also puts its place first in line for players.
absl::StatusOr<std::optional<std::string>> KnowledgeAfterWait(const v1::Job& job, Store& store,
                                                              bus::Broker& broker,
                                                              const Call& call);

}  // namespace diorama::gateway

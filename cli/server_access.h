// How the commands that have --server show who they are, and check who the server is.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "services/gateway/client/client.h"

namespace diorama::cli {

// Gives --token-file, --tls and --tls-ca-file to each command under `program` that has --server.
Command WithServerAccess(Command program);

// A client of `server`, HOST:PORT, as those flags of the running command say.
absl::StatusOr<gateway::Client> ConnectTo(const std::string& server);

}  // namespace diorama::cli

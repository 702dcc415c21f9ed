// How the commands that have --server show who they are, and check who the server is.
#pragma once

#include <chrono>
#include <string>

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "services/gateway/client/client.h"

namespace diorama::cli {

// How long a server that has answered may then be away, for someone who waits at a terminal.
inline constexpr auto kTerminalPatience = std::chrono::seconds(2);

// Gives --token-file, --tls and --tls-ca-file to each command under `program` that has --server.
Command WithServerAccess(Command program);

// A client of `server`, HOST:PORT, as those flags of the running command say.
absl::StatusOr<gateway::Client> ConnectTo(const std::string& server);

// The server's versions. UNAVAILABLE if nothing answers at `server`, which is the client's.
absl::StatusOr<v1::Versions> Greet(const gateway::Client& client, const std::string& server);

}  // namespace diorama::cli

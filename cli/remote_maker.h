// How a command has a gateway do its work.
#pragma once

#include "cli/command.h"
#include "pipeline/scene_maker.h"
#include "services/gateway/client/client.h"

namespace diorama::cli {

inline const Parameters kAccessFlags = {
    {"--token-file", "FILE", "The bearer token to show the server"},
    {"--tls", "", "Speak TLS to the server, trusting the system's authorities"},
    {"--tls-ca-file", "FILE", "The same, trusting these certificates instead"}};
inline const Parameters kServerFlags =
    Parameters{{"--server", "HOST:PORT", "Have the gateway at this gRPC address do the work"}} +
    kAccessFlags;

// A client of `server`, HOST:PORT, as kAccessFlags say.
absl::StatusOr<gateway::Client> Connect(const Arguments& arguments, const std::string& server);

// The server's versions. UNAVAILABLE if nothing answers at `server`, which is the client's.
absl::StatusOr<v1::Versions> Greet(const gateway::Client& client, const std::string& server);

// A batch's scenes wait behind on-demand work, and outlast a restart of the gateway.
std::unique_ptr<pipeline::SceneMaker> MakeRemoteMaker(gateway::Client client, v1::Versions versions,
                                                      bool is_batch);

}  // namespace diorama::cli

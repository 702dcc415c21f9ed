#include "cli/server_access.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/status_macros.h"
#include "platform/files/secret_file.h"

namespace diorama::cli {
namespace {

// A process runs one command, and they are set before it starts.
ClientCredentials& Credentials() {
  static ClientCredentials credentials;
  return credentials;
}

absl::Status ReadCredentials(const Arguments& arguments, ClientCredentials& credentials) {
  credentials.tls = arguments.Has("--tls") || arguments.Has("--tls-ca-file");
  if (const std::string path = arguments.Text("--tls-ca-file"); !path.empty()) {
    ASSIGN_OR_RETURN(credentials.authorities, ReadSecret("--tls-ca-file", path));
    if (!absl::StrContains(credentials.authorities, "BEGIN CERTIFICATE")) {
      return absl::InvalidArgumentError("--tls-ca-file " + path + " holds no certificate in PEM");
    }
  }
  if (const std::string path = arguments.Text("--token-file"); !path.empty()) {
    ASSIGN_OR_RETURN(credentials.token, ReadSecret("--token-file", path));
    if (!std::ranges::all_of(credentials.token, absl::ascii_isgraph)) {
      return absl::InvalidArgumentError("--token-file " + path + " must hold one token alone");
    }
  }
  return absl::OkStatus();
}

}  // namespace

Command WithServerAccess(Command program) {
  for (Command& command : program.subcommands) command = WithServerAccess(std::move(command));
  if (std::ranges::count(program.parameters, "--server", &Parameter::name) == 0) return program;
  program.parameters.insert(
      program.parameters.end(),
      {{"--token-file", "FILE", "The bearer token to show the server"},
       {"--tls", "", "Speak TLS to the server, trusting the system's authorities"},
       {"--tls-ca-file", "FILE", "The same, trusting these certificates instead"}});
  program.run = [run = std::move(program.run)](const Arguments& arguments) -> absl::Status {
    RETURN_IF_ERROR(ReadCredentials(arguments, Credentials()));
    return run(arguments);
  };
  return program;
}

absl::StatusOr<gateway::Client> ConnectTo(const std::string& server) {
  return gateway::Client::To(server, Credentials());
}

absl::StatusOr<v1::Versions> Greet(const gateway::Client& client, const std::string& server) {
  // A gateway that has just started waits up to five seconds for its workers.
  constexpr auto kTimeout = std::chrono::seconds(10);
  absl::StatusOr<v1::Versions> versions = client.GetVersions(Call::Within(kTimeout));
  if (!absl::IsDeadlineExceeded(versions.status())) return versions;
  return absl::UnavailableError("the server at " + server + " does not answer");
}

}  // namespace diorama::cli

#include <memory>
#include <optional>

#include "cli/commands/commands.h"
#include "common/status_macros.h"
#include "embedded/hosted_services.h"
#include "services/gateway/server.h"

namespace diorama::cli {

Command ServeCommand() {
  const auto settings = std::make_shared<gateway::Settings>();
  settings->bus = "inproc://services";
  settings->server.log_format = "text";
  settings->server.log_calls = "failed";
  const std::vector<Hosted> services = embedded::HostedServices();
  Flags flags = settings->MakeFlags();
  for (const Hosted& service : services) flags = Join(flags, service.flags);

  Command command{.name = "serve", .summary = "Serve the API over gRPC and HTTP, in one process"};
  for (const Flag& flag : flags) command.parameters.push_back({flag.name, flag.value, flag.help});
  command.run = [settings, services, flags](const Arguments& arguments) {
    RETURN_IF_ERROR(SetFlags(flags, [&](const std::string& name) {
      return arguments.Has(name) ? std::optional(arguments.Text(name)) : std::nullopt;
    }));
    return gateway::Serve(*settings, services);
  };
  return command;
}

}  // namespace diorama::cli

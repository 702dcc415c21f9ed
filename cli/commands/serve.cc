#include <memory>

#include "cli/commands/commands.h"
#include "cli/store_flags.h"
#include "common/status.h"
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

  const auto serve = [settings, services, flags](const Arguments& arguments) {
    RETURN_IF_ERROR(SetFlagsFrom(arguments, flags));
    return gateway::Serve(*settings, services);
  };
  return {"serve", "Serve the API over gRPC and HTTP, in one process", ParametersOf(flags), serve};
}

}  // namespace diorama::cli

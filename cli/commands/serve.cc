#include <memory>
#include <optional>

#include "cli/commands/commands.h"
#include "services/assets/bind.h"
#include "services/expander/bind.h"
#include "services/gateway/server.h"
#include "services/mediator/bind.h"
#include "services/mediator/level/bind.h"
#include "services/placer/bind.h"
#include "services/relations/bind.h"
#include "services/relations/crowd/hosted.h"
#include "services/relations/game/hosted.h"
#include "services/renderer/bind.h"
#include "services/renderer/world/bind.h"

namespace diorama::cli {

Command ServeCommand() {
  const auto settings = std::make_shared<gateway::Settings>();
  settings->bus = "inproc://services";
  settings->server.log_format = "text";
  settings->server.log_calls = "failed";
  const std::vector<Hosted> services = {
      {expander::Bind},        //
      {relations::Bind},       //
      {assets::Bind},          //
      {placer::Bind},          //
      {renderer::Bind},        //
      {mediator::Bind},        //
      {level::Bind},           //
      {renderer::BindWorlds},  //
      mediator::HostPlanner(), relations::HostCrowd(), relations::game::HostHeartEsp(),
  };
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

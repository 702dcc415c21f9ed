#include "services/mediator/bind.h"

#include <memory>
#include <string>
#include <utility>

#include "platform/rpc/binding.h"
#include "services/mediator/handler.h"

namespace diorama::mediator {

absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Mediator",
                              {{"CreateSession", &Handler::CreateSession},
                               {"GetSession", &Handler::GetSession},
                               {"DeleteSession", &Handler::DeleteSession},
                               {"Act", &Handler::Act},
                               {"Toggle", &Handler::Toggle},
                               {"Undo", &Handler::Undo},
                               {"Restart", &Handler::Restart},
                               {"ListTurns", &Handler::ListTurns},
                               {"WatchSession", &Handler::WatchSession},
                               {"SaveSession", &Handler::SaveSession},
                               {"LoadSession", &Handler::LoadSession}});
}

Hosted HostPlanner() {
  constexpr int kMaxPlanMegabytes = 32'768;
  struct Settings {
    std::string planners_file;
    int megabytes = 1024;
  };
  const auto settings = std::make_shared<Settings>();
  const auto bind = [settings](const Environment&) -> absl::StatusOr<Service> {
    ASSIGN_OR_RETURN(auto planners, adapters::ReadPlanners(settings->planners_file));
    const auto jobs = std::make_shared<const PlanningJobs>(
        std::move(planners), static_cast<size_t>(settings->megabytes) << 20);
    return ServiceOf<PlanningJobs>(jobs, "Planner", {{"Plan", &PlanningJobs::Plan}});
  };
  return {.bind = bind,
          .scope = Scope::kPlay,
          .flags = {TextFlag("--planners-file", "FILE",
                             "Planners that a request may name: a table of name, kind, command",
                             settings->planners_file),
                    NumberFlag("--plan-memory", "Megabytes for one planning job", 1,
                               kMaxPlanMegabytes, settings->megabytes)}};
}

}  // namespace diorama::mediator

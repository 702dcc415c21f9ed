#include "services/mediator/bind.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "platform/rpc/binding.h"
#include "services/mediator/handler.h"
#include "services/mediator/planning_jobs.h"

namespace diorama::mediator {
namespace {

constexpr int kMaxPlanMegabytes = 32'768;

struct PlannerSettings {
  std::string planners_file;
  int megabytes = 1024;
};

absl::StatusOr<Service> BindPlanner(const PlannerSettings& settings) {
  std::vector<adapters::OutsidePlanner> planners;
  if (!settings.planners_file.empty()) {
    ASSIGN_OR_RETURN(planners, adapters::ReadPlanners(settings.planners_file));
  }
  const auto jobs = std::make_shared<const PlanningJobs>(
      std::move(planners), static_cast<size_t>(settings.megabytes) << 20);
  return ServiceOf<PlanningJobs>(jobs, "Planner", {{"Plan", &PlanningJobs::Plan}});
}

}  // namespace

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
  const auto settings = std::make_shared<PlannerSettings>();
  return {.bind = [settings](const Environment&) { return BindPlanner(*settings); },
          .scope = Scope::kPlay,
          .flags = {TextFlag("--planners-file", "FILE",
                             "Planners that a request may name: a table of name, kind, command",
                             settings->planners_file),
                    NumberFlag("--plan-memory", "Megabytes for one planning job", 1,
                               kMaxPlanMegabytes, settings->megabytes)}};
}

}  // namespace diorama::mediator

// The Planner service, apart from the sessions since it alone may start other programs.
#include <chrono>
#include <cmath>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/rpc/binding.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/bind.h"
#include "services/mediator/sessions/record.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama::mediator {
namespace {

constexpr double kDefaultSeconds = 10;
// Half of the time after which a gateway, by default, stops a task.
constexpr double kMaxSeconds = 300;

// Thread-safe.
class PlanningJobs {
 public:
  // A request may name one of `planners`, and can have nothing else run.
  PlanningJobs(std::vector<adapters::OutsidePlanner> planners, size_t memory_bytes)
      : planners_(std::move(planners)), memory_bytes_(memory_bytes) {}

  absl::StatusOr<v1::PlanReply> Plan(const v1::PlanRequest& request, const Call& call) const;

 private:
  const std::vector<adapters::OutsidePlanner> planners_;
  const size_t memory_bytes_;
};

absl::StatusOr<v1::PlanReply> PlanningJobs::Plan(const v1::PlanRequest& request,
                                                 const Call& call) const {
  const double seconds = request.time_limit() == 0 ? kDefaultSeconds : request.time_limit();
  if (!(seconds > 0 && seconds <= kMaxSeconds)) {
    return absl::InvalidArgumentError(absl::StrCat("time_limit: give up to ", kMaxSeconds,
                                                   " seconds, or 0 for ", kDefaultSeconds));
  }
  const auto deadline = Clock::now() + std::chrono::nanoseconds(std::llround(seconds * 1e9));
  ASSIGN_OR_RETURN(pddl::Reading reading, ReadStory(request.story()));
  const adapters::SolveOptions options = {
      .planner = request.planner(),
      .optimal = request.optimal(),
      .limits = {.deadline = deadline, .memory_bytes = memory_bytes_, .cancelled = [&] {
                   return !call.Check().ok();
                 }}};
  const auto task = std::make_shared<const pddl::LiftedTask>(std::move(reading.task));
  ASSIGN_OR_RETURN(const adapters::Solution solution, adapters::Solve(task, options, planners_));
  RETURN_IF_ERROR(call.Check());

  v1::PlanReply reply;
  reply.set_result(static_cast<v1::PlanReply::Result>(static_cast<int>(solution.outcome) + 1));
  for (const pddl::Step& step : solution.plan) reply.add_steps(pddl::ToText(step));
  reply.set_cost(solution.cost);
  for (const planner::Reason& reason : solution.reasons) {
    *reply.mutable_reasons()->add_steps() = ToMessage(reason);
  }
  if (solution.outcome == planner::Outcome::kFound && !task->problem.open.empty()) {
    std::vector<int> possible(pddl::CountPossibilities(task->problem));
    std::iota(possible.begin(), possible.end(), 0);
    *reply.mutable_open_facts() = ToMessage(task->problem, possible, solution.possibility);
  }
  for (std::string& warning : reading.warnings) reply.add_warnings(std::move(warning));
  return reply;
}

}  // namespace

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

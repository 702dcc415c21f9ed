#include "services/mediator/planning_jobs.h"

#include <array>
#include <chrono>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "services/mediator/sessions/story_shelf.h"

namespace diorama::mediator {
namespace {

constexpr double kDefaultSeconds = 10;
// Half of the time after which a gateway, by default, stops a task.
constexpr double kMaxSeconds = 300;

// In the order of adapters::Solution::Result.
constexpr std::array kResults = {v1::PlanReply::FOUND, v1::PlanReply::NO_PLAN_EXISTS,
                                 v1::PlanReply::OUT_OF_TIME, v1::PlanReply::OUT_OF_MEMORY,
                                 v1::PlanReply::GAVE_UP};

absl::StatusOr<Clock::time_point> DeadlineOf(const v1::PlanRequest& request) {
  const double seconds = request.time_limit() == 0 ? kDefaultSeconds : request.time_limit();
  if (!(seconds > 0 && seconds <= kMaxSeconds)) {
    return absl::InvalidArgumentError(absl::StrCat("time_limit: give up to ", kMaxSeconds,
                                                   " seconds, or 0 for ", kDefaultSeconds));
  }
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

absl::StatusOr<v1::PlanReply> PlanningJobs::Plan(const v1::PlanRequest& request,
                                                 const Call& call) const {
  ASSIGN_OR_RETURN(const Clock::time_point deadline, DeadlineOf(request));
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
  reply.set_result(kResults[static_cast<size_t>(solution.result)]);
  for (const pddl::Step& step : solution.plan) reply.add_steps(pddl::ToText(step));
  reply.set_cost(solution.cost);
  for (std::string& warning : reading.warnings) reply.add_warnings(std::move(warning));
  return reply;
}

}  // namespace diorama::mediator

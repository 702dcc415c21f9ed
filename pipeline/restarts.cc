#include "pipeline/restarts.h"

#include <algorithm>
#include <deque>

#include "common/layout_rank.h"
#include "common/status.h"
#include "pipeline/brief.h"
#include "pipeline/request_limits.h"
#include "pipeline/room_scene.h"
#include "pipeline/site.h"

namespace diorama::pipeline {

// A placer gives up on a restart once it is beaten, so here each runs alone, to its end.
absl::StatusOr<v1::CompareRestartsReply> CompareRestarts(const v1::SceneRequest& request,
                                                         const v1::Versions& versions,
                                                         Stages& stages) {
  constexpr size_t kInFlight = 8;
  constexpr int kUsualCompared = 32;
  if (request.restarts() > kMaxComparedRestarts) {
    return Invalid("restarts is ", request.restarts(), "; at most ", kMaxComparedRestarts,
                   " can be compared");
  }
  if (request.has_story())
    return Invalid("only one room's restarts can be compared; give a prompt");
  RETURN_IF_ERROR(ValidateSceneRequest(request));
  ASSIGN_OR_RETURN(const v1::Brief brief, WriteBrief(request, stages));
  if (brief.has_building() || brief.has_landscape()) {
    return Invalid("only one room's restarts can be compared; set the extent to room");
  }
  ASSIGN_OR_RETURN(const Problem problem, PoseProblem(request, versions, brief, 0, stages));

  const int restarts = problem.request.restarts() > 0 ? problem.request.restarts() : kUsualCompared;
  v1::PlaceRequest one = problem.request;
  one.set_restarts(1);
  v1::CompareRestartsReply reply;
  v1::Layout best;
  v1::Layout worst;
  std::deque<Stages::Pending<v1::Layout>> running;
  for (int next = 0; next < restarts || !running.empty(); running.pop_front()) {
    for (; next < restarts && running.size() < kInFlight; ++next) {
      one.set_first_restart(next);
      running.push_back(stages.Place(one));
    }
    ASSIGN_OR_RETURN(const v1::Layout layout, running.front().get());
    if (reply.scores().empty() || LayoutRank(layout) < LayoutRank(best)) best = layout;
    if (reply.scores().empty() || LayoutRank(layout) > LayoutRank(worst)) worst = layout;
    v1::RestartScore& score = *reply.add_scores();
    score.set_restart(layout.restart());
    score.set_incompleteness(layout.incompleteness());
    score.set_cost(layout.cost());
  }
  // With no number of restarts, a scene comes from the search in stages and not from these.
  if (problem.request.restarts() == 0) {
    ASSIGN_OR_RETURN(best, PlaceInShares(problem.request, stages));
  }
  std::sort(reply.mutable_scores()->begin(), reply.mutable_scores()->end(),
            [](const auto& a, const auto& b) { return LayoutRank(a) < LayoutRank(b); });
  for (const auto& [layout, scene] :
       {std::pair(&best, reply.mutable_best()), {&worst, reply.mutable_worst()}}) {
    ASSIGN_OR_RETURN(*scene, RoomScene(brief.spaces(0), problem, std::move(*layout), stages));
    *scene->mutable_phrases() = brief.phrases();
    RETURN_IF_ERROR(Complete(request, versions, stages, *scene));
  }
  return reply;
}

}  // namespace diorama::pipeline

#include "pipeline/restarts.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "common/invalid.h"
#include "common/layout_rank.h"
#include "common/status_macros.h"
#include "pipeline/pipeline.h"

namespace diorama::pipeline {
namespace {

constexpr size_t kRestartsInFlight = 8;

// The real stages, but for placement. A placer gives up on a restart once it is beaten, so here
// each runs alone, to its end. The first placement answers with the best, the next with the worst.
class EveryRestart final : public Stages {
 public:
  explicit EveryRestart(Stages& real) : real_(real) {}

  Pending<v1::ExpandReply> Expand(v1::ExpandRequest request) override {
    return real_.Expand(std::move(request));
  }
  Pending<v1::RelateReply> Relate(v1::RelateRequest request) override {
    return real_.Relate(std::move(request));
  }
  Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest request) override {
    return real_.ChooseModels(std::move(request));
  }
  Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest request) override {
    return real_.BuildModels(std::move(request));
  }
  Pending<v1::RenderReply> Render(v1::RenderRequest request) override {
    return real_.Render(std::move(request));
  }
  Pending<v1::Layout> Place(v1::PlaceRequest request) override {
    std::promise<absl::StatusOr<v1::Layout>> layout;
    layout.set_value(worst_ ? *worst_ : RunAll(std::move(request)));
    return layout.get_future();
  }
  int PlacementShares(int /*restarts*/) override { return 1; }

  std::vector<v1::RestartScore>& scores() { return scores_; }

 private:
  absl::StatusOr<v1::Layout> RunAll(v1::PlaceRequest request) {
    const int restarts = request.restarts();
    request.set_restarts(1);
    std::optional<v1::Layout> best;
    std::deque<Pending<v1::Layout>> running;
    for (int next = 0; next < restarts || !running.empty(); running.pop_front()) {
      for (; next < restarts && running.size() < kRestartsInFlight; ++next) {
        request.set_first_restart(next);
        running.push_back(real_.Place(request));
      }
      ASSIGN_OR_RETURN(const v1::Layout layout, running.front().get());
      v1::RestartScore& score = scores_.emplace_back();
      score.set_restart(layout.restart());
      score.set_incompleteness(layout.incompleteness());
      score.set_cost(layout.cost());
      if (!best || LayoutRank(layout) < LayoutRank(*best)) best = layout;
      if (!worst_ || LayoutRank(layout) > LayoutRank(*worst_)) worst_ = layout;
    }
    return std::move(best).value_or(v1::Layout());
  }

  Stages& real_;
  std::vector<v1::RestartScore> scores_;
  std::optional<v1::Layout> worst_;
};

}  // namespace

absl::StatusOr<v1::CompareRestartsReply> CompareRestarts(const v1::SceneRequest& request,
                                                         const v1::Versions& versions,
                                                         Stages& stages) {
  if (request.restarts() > kMaxComparedRestarts) {
    return Invalid("restarts is ", request.restarts(), "; at most ", kMaxComparedRestarts,
                   " can be compared");
  }
  EveryRestart every(stages);
  v1::CompareRestartsReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_best(), GenerateScene(request, versions, every));
  ASSIGN_OR_RETURN(*reply.mutable_worst(), GenerateScene(request, versions, every));
  std::ranges::sort(every.scores(), {}, LayoutRank<v1::RestartScore>);
  reply.mutable_scores()->Add(every.scores().begin(), every.scores().end());
  return reply;
}

}  // namespace diorama::pipeline

// A cheapest-first search over pairs of a state and a point of the old history. From a pair it may
// keep the next event, drop it if it was unobserved, or put in an unobserved step of a character.
// Each pair must look to the player as that point did. At the last point, the planner takes over.

#include <algorithm>
#include <bit>
#include <queue>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "services/mediator/mediation/revision.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

using planner::IsApplicable;

constexpr int kCostOfDropping = 1;
constexpr int kCostOfAdding = 2;

// What this search's own steps count for, in the planner's units of work.
constexpr int64_t kWorkPerPair = 20;
constexpr int64_t kWorkPerPoint = 100;
constexpr int64_t kWorkPerSearch = 200;
// No one hopeless past may take more than this part of the budget.
constexpr int64_t kSearchesInABudget = 3;

// The old history just before one of its entries, or at its end.
struct Point {
  State state;
  View view;
  ActionId next = kNoAction;
  bool observed = true;
  int cost_of_adding = kCostOfAdding;
};

struct Node {
  enum class Edit { kNone, kKept, kDropped, kAdded };

  State state;
  int point = 0;
  int parent = -1;
  Edit edit = Edit::kNone;
  ActionId action = kNoAction;
};

class PastSearch {
 public:
  PastSearch(const Moment& now, ActionId action, int64_t budget)
      : now_(now),
        system_(*now.system),
        action_(action),
        budget_(budget),
        settled_(std::max<int>(0, static_cast<int>(now.history.size()) - kRevisableEvents)) {}

  Revision Run() {
    ListPoints();
    tried_.insert(After(system_, now_.state, action_));
    for (int point = 0; point < std::ssize(points_); ++point) {
      Reach({.state = points_[point].state, .point = point}, 0);
    }
    while (!open_.empty() && work_ < budget_) {
      const auto [cost, lateness, index] = open_.top();
      open_.pop();
      const Node node = nodes_[index];
      if (closed_.contains({node.point, node.state}) || !HasMotives(node)) continue;
      closed_.emplace(node.point, node.state);
      const Point& point = points_[node.point];
      const bool is_last = node.point + 1 == std::ssize(points_);
      if (!system_.cast().IsPlayers(point.next) || OffersWhatWasOffered(node)) {
        if (!is_last) {
          KeepOrDrop(node, index, cost);
        } else if (Replan replan = PlanFrom(node); replan.result == Result::kSucceeded) {
          return Rewrite(index, std::move(replan));
        }
      }
      // Most pairs never come to have steps added, so those are listed only when they are due.
      postponed_.emplace(cost + point.cost_of_adding, -node.point, index);
      AddWhatIsDue();
    }
    const bool gave_up = gave_up_ || !open_.empty() || !postponed_.empty();
    return {.result = gave_up ? Result::kOutOfBudget : Result::kImpossible, .work = work_};
  }

 private:
  // Cost, then the latest point, then the order of arrival.
  using Entry = std::tuple<int, int, int>;
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  void ListPoints() {
    State state = now_.start();
    for (int i = 0; i < settled_; ++i) state = After(system_, state, now_.history[i]);
    points_.push_back({state, system_.sight().Look(state)});
    for (size_t i = settled_; i < now_.history.size(); ++i) {
      const ActionId entry = now_.history[i];
      state = After(system_, state, entry);
      View view = system_.sight().Look(state);
      Point& point = points_.back();
      point.next = entry;
      point.observed = IsObserved(system_, entry, point.state, point.view, state, view);
      points_.push_back({state, std::move(view)});
    }
    work_ += kWorkPerPoint * std::ssize(points_);

    // A step may stand in for an unobserved one at any age. Elsewhere, the older the dearer.
    unsigned turns_ago = 0;
    for (auto point = points_.rbegin(); point != points_.rend(); ++point) {
      if (point->observed) point->cost_of_adding += static_cast<int>(std::bit_width(turns_ago / 4));
      if (system_.cast().IsPlayers(point->next)) ++turns_ago;
    }
  }

  void Reach(Node node, int cost) {
    work_ += kWorkPerPair;
    const Point& point = points_[node.point];
    if (!point.view.LooksTheSame(point.state, node.state)) return;
    // Every point of the old history is a start already.
    if (node.parent >= 0 && node.state == point.state) return;
    open_.emplace(cost, -node.point, static_cast<int>(nodes_.size()));
    nodes_.push_back(std::move(node));
  }

  int64_t ShareOfASearch() const {
    return std::max<int64_t>(1, std::min(budget_ - work_, budget_ / kSearchesInABudget));
  }

  bool IsExplained(const State& state, ActionId step) {
    return !system_.NeedsMotive(step) ||
           !system_.FindMotives(state, {step}, ShareOfASearch(), work_).lack;
  }

  // A step that is kept has them no longer for certain, since the state before it has changed.
  bool HasMotives(const Node& node) {
    return node.parent < 0 || node.edit == Node::Edit::kDropped ||
           IsExplained(nodes_[node.parent].state, node.action);
  }

  bool OffersWhatWasOffered(const Node& node) {
    if (node.parent < 0) return true;
    work_ += std::ssize(system_.cast().player_actions) / 2;
    return OffersTheSame(system_, points_[node.point].state, node.state);
  }

  void KeepOrDrop(const Node& node, int index, int cost) {
    const Point& point = points_[node.point];
    const ActionId next = point.next;
    const bool can_happen = next == kNoAction || IsApplicable(system_.task(), node.state, next);
    if (can_happen) {
      Reach({After(system_, node.state, next), node.point + 1, index, Node::Edit::kKept, next},
            cost);
    }
    if (!point.observed) {
      Reach({node.state, node.point + 1, index, Node::Edit::kDropped, next},
            can_happen ? cost + kCostOfDropping : cost);
    }
  }

  void AddWhatIsDue() {
    while (!postponed_.empty() && work_ < budget_ &&
           (open_.empty() || std::get<0>(postponed_.top()) < std::get<0>(open_.top()))) {
      const auto [cost, lateness, index] = postponed_.top();
      postponed_.pop();
      const Node node = nodes_[index];
      const Cast& cast = system_.cast();
      work_ += std::ssize(cast.character_actions) / 2;
      for (const ActionId step : cast.character_actions) {
        if (points_[node.point].view.Sees(cast.actors[step])) continue;
        if (!IsApplicable(system_.task(), node.state, step)) continue;
        if (system_.NeedsMotive(step) && !system_.motives()->MayExplain(node.state, step)) continue;
        Reach({After(system_, node.state, step), node.point, index, Node::Edit::kAdded, step},
              cost);
      }
    }
  }

  Replan PlanFrom(const Node& node) {
    const State after = After(system_, node.state, action_);
    if (!tried_.insert(after).second || !IsExplained(node.state, action_)) return {};
    Replan replan = system_.Search(after, ShareOfASearch());
    work_ += kWorkPerSearch + replan.work;
    gave_up_ = gave_up_ || replan.result == Result::kOutOfBudget;
    return replan;
  }

  Revision Rewrite(int last, Replan replan) const {
    Revision revision{.result = Result::kSucceeded,
                      .work = work_,
                      .state = nodes_[last].state,
                      .plan = std::move(replan.plan),
                      .hopes = std::move(replan.hopes)};
    std::vector<const Node*> path;
    for (int index = last; index >= 0; index = nodes_[index].parent) path.push_back(&nodes_[index]);
    std::ranges::reverse(path);
    revision.history.assign(now_.history.begin(), now_.history.begin() + settled_ + path[0]->point);
    for (const Node* node : path) {
      if (node->edit == Node::Edit::kDropped) revision.removed_events.push_back(node->action);
      if (node->edit == Node::Edit::kAdded) revision.added_events.push_back(node->action);
      if (node->edit == Node::Edit::kAdded || node->edit == Node::Edit::kKept) {
        revision.history.push_back(node->action);
      }
    }
    return revision;
  }

  const Moment& now_;
  const System& system_;
  ActionId action_;
  int64_t budget_;
  // How many entries of the history come before the first point.
  int settled_;

  std::vector<Point> points_;
  std::vector<Node> nodes_;
  Queue open_;
  Queue postponed_;
  absl::flat_hash_set<std::pair<int, State>> closed_;
  // States after the player's action.
  absl::flat_hash_set<State> tried_;
  int64_t work_ = 0;
  bool gave_up_ = false;
};

}  // namespace

Revision ReviseEvents(const Moment& now, ActionId action, int64_t budget) {
  return PastSearch(now, action, budget).Run();
}

}  // namespace diorama::mediation

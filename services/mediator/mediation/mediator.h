// The experience manager of the General Mediation Engine (Robertson and Young, 2015).
//
//   Mediator mediator;                                  // One a process.
//   Turn turn = *mediator.Begin(story);
//   turn = mediator.Act(turn.next, *FindChoice(turn.next, step));
//
// A turn is a function of the moment and the action alone: budgets count work, not time.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "services/mediator/mediation/moment.h"
#include "services/mediator/mediation/revision.h"
#include "services/mediator/mediation/system.h"

namespace diorama::mediation {

// The part of the mediation game tree that is costly to find: the replies to exceptional actions.
// A replan belongs to a state, however it was reached and by whichever session, and a revision to
// a history. An answer from the tree is the one that a search would give, its `work` included, so
// play never depends on what was expanded or forgotten. Thread-safe.
class GameTree {
 public:
  explicit GameTree(size_t max_bytes) : replans_(max_bytes / 2), revisions_(max_bytes / 2) {}

  // System::Search() and Revise().
  std::shared_ptr<const Replan> ReplanFrom(const System& system, const State& state,
                                           int64_t budget);
  std::shared_ptr<const Revision> RevisionFor(const Moment& now, ActionId action, int64_t budget,
                                              SystemCache& systems);

  size_t bytes() const { return replans_.bytes() + revisions_.bytes(); }
  // How many answers were not ready.
  int64_t searches() const { return searches_; }

 private:
  RecentCache<Replan> replans_;
  RecentCache<Revision> revisions_;
  std::atomic<int64_t> searches_ = 0;
};

struct Attempt {
  Policy policy = Policy::kAccommodate;
  Result result = Result::kImpossible;
  int64_t work = 0;
};

struct Turn {
  Moment next;
  // What the player tried.
  ActionId action = kNoAction;
  Class action_class = Class::kConsistent;
  std::optional<BrokenLink> broken_link;
  std::vector<Attempt> attempts;
  // Set if revision saved the story.
  std::shared_ptr<const Revision> revision;
  // Whether intervention did, or another agent of the action had no motive for it.
  bool failed = false;
  // The action, its "-fails" form, or nothing.
  std::optional<Event> outcome;
  std::vector<Event> commands;
  // The possibilities that fitted what the player had seen before it.
  std::vector<int> were_possible;
};

// The bounds of a Mediator's memory.
struct Memory {
  size_t system_bytes = size_t{128} << 20;
  size_t tree_bytes = size_t{64} << 20;
};

// Thread-safe.
class Mediator {
 public:
  explicit Mediator(const Memory& memory = {})
      : systems_(memory.system_bytes), tree_(memory.tree_bytes) {}

  // The initial state and a plan. Nothing has happened yet: the player moves first.
  absl::StatusOr<Turn> Begin(const std::shared_ptr<const Story>& story);

  // `action` is one of the player's choices, or kNoAction to wait.
  Turn Act(const Moment& now, ActionId action);

  // Begins again from the present state with `facts` flipped. What the player has learnt of
  // conditional effects stays so, and open facts are settled as they were assumed.
  absl::StatusOr<Turn> Toggle(const Moment& now, const std::vector<pddl::Atom>& facts);

  // Expands the game tree under `now`, the likeliest moves first, for a bounded amount of work or
  // until `stop` says so.
  void Foresee(const Moment& now, const std::function<bool()>& stop);

  SystemCache& systems() { return systems_; }
  GameTree& tree() { return tree_; }

 private:
  // Each tries to take `turn.action` in `turn.next` and leave a plan, and changes nothing if not.
  Attempt Accommodate(Turn& turn, int64_t budget);
  Attempt Revise(Turn& turn, int64_t budget);
  Attempt Intervene(Turn& turn, int64_t budget);
  // The same in another possibility. With no budget, only one in which the action ends the story.
  Attempt Settle(Turn& turn, int64_t budget);
  void Mediate(Turn& turn);
  void TakeAction(Turn& turn);

  SystemCache systems_;
  GameTree tree_;
};

// What the player may do: nothing once the goal is reached.
std::vector<ActionId> Choices(const Moment& now);

// FAILED_PRECONDITION, with the reason, unless `step` is one of the choices.
absl::StatusOr<ActionId> FindChoice(const Moment& now, const pddl::Step& step);

}  // namespace diorama::mediation

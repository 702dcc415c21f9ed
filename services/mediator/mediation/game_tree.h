#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "services/mediator/mediation/recent_cache.h"
#include "services/mediator/mediation/revision.h"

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

}  // namespace diorama::mediation

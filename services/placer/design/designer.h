#pragma once

#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "services/placer/design/zones.h"
#include "services/placer/draft/algorithm.h"

namespace diorama::placer {

// What all the designers of one problem share. It does not change while they work.
struct Commission {
  Commission(const Problem& posed, std::stop_token token);

  const Problem& problem;
  Programme programme;
  std::vector<Zoning> zonings;     // For each step.
  std::vector<int> step_of_bulky;  // For each piece; kNone unless it is bulky furniture.
  std::stop_token stop;
};

// One layout as it grows. Assigning another to it lets both go on from there in their own ways.
class Designer final : public Algorithm::Worker {
 public:
  explicit Designer(const Commission& task)
      : task_(&task), interior_(task.problem, task.programme.needs) {}

  std::optional<float> Restart(const RoomChoice& room, Random& random,
                               const Score& to_beat) override;
  const Draft& draft() const override { return interior_.draft(); }

  // The three stages of a restart: what is asked and the major steps, the rest of the furniture,
  // and the dressing. Each gives up, and returns false, once it cannot score under `to_beat`.
  bool Start(const RoomChoice& room, Random& random, const Score& to_beat);
  bool FillIn(Random& random, const Score& to_beat);
  bool Finish(Random& random, const Score& to_beat);

  // The incompleteness and the cost that are certain so far.
  int64_t lost() const { return lost_; }
  float cost() const { return interior_.cost(); }

  // See Interior::work.
  int64_t work() const { return interior_.work(); }

  // What the floor as a whole would cost as it is now. FillIn charges it at its end.
  float FloorCost() const;

  struct Trial {
    int unmet;        // Asked things and relations that the room does not keep.
    bool is_cramped;  // The furniture that matters is too much for it, each piece in its pattern.

    auto operator<=>(const Trial&) const = default;
  };
  // A room that keeps less of what is asked than `least_unmet` allows counts as cramped.
  Trial Try(const RoomChoice& room, int least_unmet, Random& random);

  // In any trial so far.
  bool has_lost_asked() const { return has_lost_asked_; }

  // The asked links that the last trial broke, though both of their ends are there.
  std::vector<int> BrokenLinks() const;

 private:
  Job JobWith(Random& random);
  void Begin(Job& job, const RoomChoice& room);
  void OrderSteps(Random& random);
  bool LayAsked(Job& job, absl::FunctionRef<bool()> gives_up);
  void Lay(Job& job, int index, int depth = 0);
  static void LayPattern(Job& job, Step::Pattern pattern, const std::vector<Group>& groups);
  void LayAlone(Job& job, const Group& group);
  void Complete(Job& job, const std::vector<int>& pieces, bool are_rows = false);
  void DressOnce(Job& job, int piece);
  void Dress(Job& job, int piece);

  bool LacksTooMany(const Step& step) const;
  bool IsHopeless(int piece) const;
  void NoteOutcome(int piece);
  void Lose(int piece);
  void CountDropped(int piece);
  float Jamming() const;
  bool IsBeaten() const;
  bool GivesUp() const { return (is_trial_ && is_cramped_) || IsBeaten(); }

  const Commission* task_;
  Interior interior_;
  Score to_beat_;
  int64_t lost_ = 0;
  int unmet_ = 0;  // Asked things and relations that are lost so far.
  bool has_lost_asked_ = false;
  bool is_cramped_ = false;
  bool is_trial_ = false;  // It then stops once cramped: squeezing in the rest is the slow part.
  std::vector<std::pair<float, int>> order_;  // Steps, by rank.
  std::vector<bool> started_;                 // For each step.
  std::vector<bool> dressed_;                 // For each piece.
  std::vector<bool> counted_;                 // For each link, whether it has been judged.
  std::vector<int> failures_;                 // For each first of its like.
};

}  // namespace diorama::placer

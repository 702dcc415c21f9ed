#include "services/placer/design/sizing.h"

#include <atomic>
#include <climits>
#include <optional>

#include "common/parallel.h"

namespace diorama::placer {
namespace {

constexpr int kTypicalRungs = 3;
constexpr int64_t kTrialBudget = 16'000;  // See Interior::work.
constexpr int kFirstTrials = 2;           // On each rung, on the way up.

// It climbs with a few trials on each rung, and then goes down for as long as one of a rung's other
// rooms will do. Where trials take much work, it makes fewer and climbs in longer strides.
int SizeForUsualThings(const Commission& task, int threads) {
  const RoomLadder& ladder = task.problem.rooms;
  std::vector<std::optional<Designer>> designers(std::max(threads, 1));
  // Only rungs that fail are counted, since on those every trial is made.
  int64_t spent = 0;
  int64_t trials = 0;
  const auto has_room = [&](int rung, int64_t first, int64_t most) {
    const std::vector<RoomChoice>& rooms = ladder.On(rung);
    const auto count = static_cast<int>(std::clamp<int64_t>(std::ssize(rooms) - first, 0, most));
    std::atomic<bool> found = false;
    std::atomic<int64_t> work = 0;
    ParallelFor(count, threads, [&](int i, int thread) {
      if (found) return;
      if (!designers[thread]) designers[thread].emplace(task);
      Random random(Random(task.problem.seed, "size").Next() + rung, first + i);
      if (!designers[thread]->Try(rooms[first + i], 0, random).is_cramped) found = true;
      work += designers[thread]->work();
    });
    if (found) return true;
    spent += work;
    trials += count;
    return false;
  };
  const int last = ladder.rungs() - 2;
  int rung = 0;
  while (rung < last && !has_room(rung, 0, spent > kTrialBudget ? 1 : kFirstTrials)) {
    rung = std::min(rung + (spent > kTrialBudget ? 2 : 1), last);
  }
  if (rung == 0) return 0;
  const int64_t each = spent / trials + 1;
  for (int64_t left = 2 * kTrialBudget - spent; rung > 0 && left >= each;
       left -= kFirstTrials * each) {
    if (!has_room(rung - 1, kFirstTrials, left / each)) break;
    --rung;
  }
  return rung;
}

// The smallest room that keeps the most of what is asked.
Sizing SizeForAskedThings(const Commission& task) {
  const RoomLadder& ladder = task.problem.rooms;
  Designer designer(task);
  Random random(task.problem.seed, "size");
  Sizing sizing;
  Designer::Trial best{INT_MAX, true};
  int improved_at = 0;
  for (int rung = 0; rung + 1 < ladder.rungs(); ++rung) {
    for (const RoomChoice& room : ladder.On(rung)) {
      // More floor is no cure for a contradiction, though it is for a thing that is left out.
      if (best.unmet > 0 && !designer.has_lost_asked() && rung > improved_at + kTypicalRungs)
        return sizing;
      const Designer::Trial trial = designer.Try(room, best.unmet, random);
      // Where typical things are all that it lacks room for, it grows only so far.
      if (trial.unmet == best.unmet && best.is_cramped)
        sizing.rung = std::max(sizing.rung, std::min(rung, kTypicalRungs));
      if (trial.unmet < best.unmet) {
        sizing.unmet = trial.unmet > 0 ? designer.BrokenLinks() : std::vector<int>();
        improved_at = rung;
      }
      if (trial < best) {
        best = trial;
        sizing.rung = rung;
      }
      if (best.unmet == 0 && (!best.is_cramped || rung > kTypicalRungs)) return sizing;
    }
  }
  return sizing;
}

}  // namespace

Sizing SizeRoom(const Commission& task, int threads) {
  if (task.problem.rooms.rungs() == 1) return {};
  if (std::ranges::any_of(task.problem.pieces, &Piece::asked)) return SizeForAskedThings(task);
  return {SizeForUsualThings(task, threads)};
}

}  // namespace diorama::placer

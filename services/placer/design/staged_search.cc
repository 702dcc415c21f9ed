#include "services/placer/design/staged_search.h"

#include <array>
#include <atomic>
#include <cmath>
#include <iterator>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "common/layout_rank.h"
#include "common/parallel.h"

namespace diorama::placer {
namespace {

// In one round.
constexpr int kLeastStarts = 4;
constexpr int kFewStarts = 8;  // Of fewer, the second best is not worth going on with.
constexpr int kKept = 2;       // For each of the two rungs.

// How much of a start's bare or lopsided floor is expected to stay so.
constexpr float kForecast = 0.6F;
// What is left to do for a piece after the start, as work that is spread over all the starts.
constexpr int kLaterWork = 4;

struct Effort {
  int least_rounds;
  int most_rounds;
  int starts;          // The most in one round.
  int ways;            // To fill in each start that is kept.
  int64_t round_work;  // See Interior::work.
  int64_t work;
};

// What someone stated is worth more than a place's usual things are.
constexpr Effort kUsual = {1, 5, 10, 1, 12'000, 36'000};
constexpr Effort kStated = {2, 8, 14, 3, 500'000, 1'000'000};

constexpr Score kWorst{.incompleteness = INT64_MAX};

int64_t InThousandths(float cost) { return std::llround(cost * 1000); }

struct Entry {
  Score score;  // Its `restart` is unique in the search, and settles ties.
  int start = 0;
  std::unique_ptr<Designer> designer;
};

// The best few layouts of a stage, best first.
struct Shortlist {
  // What a layout must beat to get on it.
  Score Bar() const { return std::ssize(entries) < most ? kWorst : entries.back().score; }

  int most = 1;
  std::vector<Entry> entries;
};

class StagedSearch {
 public:
  StagedSearch(const Commission& task, std::span<const RoomChoice* const> rooms, int threads)
      : task_(task), threads_(threads), effort_(task.problem.HasStated() ? kStated : kUsual) {
    for (const RoomChoice* room : rooms) rungs_[room->rung - rooms.front()->rung].push_back(room);
  }

  Solution Run() {
    const bool has_asked = std::ranges::any_of(task_.problem.pieces, &Piece::asked);
    for (int rounds = 1;; ++rounds) {
      Finish(FillIn(Start()));
      if (task_.stop.stop_requested()) return {};
      const int64_t spent = starts_ * start_work_;
      // To keep what was asked for is worth twice as much again.
      const int times = most_lost_ >= kAskedWeight * kDroppedRelation && has_asked ? 2 : 1;
      if (rounds >= times * effort_.most_rounds || spent + spent / rounds > times * effort_.work ||
          (rounds >= effort_.least_rounds && !MayGain()))
        break;
    }
    const Entry& best = best_.entries.front();
    const Draft& draft = best.designer->draft();
    return {
        {best.score.incompleteness, best.score.cost, best.start}, &draft.room(), draft.placed()};
  }

 private:
  // The smaller rooms look better at first and may prove too small, so each rung has its own list.
  std::vector<Entry> Start() {
    const int rungs = rungs_[1].empty() ? 1 : 2;
    std::array<Shortlist, 2> lists{{{2 * kKept / rungs}, {kKept}}};
    std::atomic<int64_t> work = 0;
    const auto start = [&](int count, bool runs_to_end) {
      const int first = std::exchange(starts_, starts_ + count);
      ParallelFor(count, threads_, [&](int i, int) {
        const int number = first + i;
        const std::vector<const RoomChoice*>& rooms = rungs_[number % rungs];
        Shortlist& list = lists[number % rungs];
        auto [designer, bar] = Take(list);
        Random random(task_.problem.seed, number);
        Score score = kWorst;
        if (designer->Start(*rooms[number / rungs % rooms.size()], random,
                            runs_to_end ? kWorst : bar)) {
          const float cost = designer->cost() + kForecast * designer->FloorCost();
          score = {designer->lost(), InThousandths(cost), number};
        }
        work += designer->work();
        Offer({score, number, std::move(designer)}, list);
      });
    };
    // How far the others get depends on the threads, so only the first few measure the work.
    const int before = starts_;
    if (before == 0) {
      start(kLeastStarts, /*runs_to_end=*/true);
      start_work_ = work / kLeastStarts + kLaterWork * std::ssize(task_.problem.pieces) + 1;
    }
    const auto count = static_cast<int>(
        std::clamp<int64_t>(effort_.round_work / start_work_, kLeastStarts, effort_.starts));
    start(before + count - starts_, /*runs_to_end=*/false);
    ways_ = std::max(effort_.ways * count / effort_.starts, 1);

    std::vector<Entry> kept;
    for (Shortlist& list : lists) {
      if (count < kFewStarts && std::ssize(list.entries) > list.most / 2)
        list.entries.resize(list.most / 2);
      std::ranges::move(list.entries, std::back_inserter(kept));
    }
    return kept;
  }

  // The best floor from each start: those of one start tend to lose the same things.
  std::vector<Entry> FillIn(std::vector<Entry> starts) {
    const int count = static_cast<int>(starts.size());
    std::vector<Shortlist> lists(count);
    ParallelFor(count * ways_, threads_, [&](int i, int) {
      const Entry& from = starts[i % count];
      const int number = from.start * effort_.ways + i / count;
      auto [designer, bar] = Take(lists[i % count]);
      *designer = *from.designer;
      Random random(Random(task_.problem.seed, "fill in").Next(), number);
      Score score = kWorst;
      if (designer->FillIn(random, bar))
        score = {designer->lost(), InThousandths(designer->cost()), number};
      Offer({score, from.start, std::move(designer)}, lists[i % count]);
    });
    for (Entry& entry : starts) spare_.push_back(std::move(entry.designer));
    std::vector<Entry> floors;
    for (Shortlist& list : lists) std::ranges::move(list.entries, std::back_inserter(floors));
    std::ranges::sort(floors, {}, &Entry::score);
    return floors;
  }

  // Best first: once that is complete, the others are given up almost at once.
  void Finish(std::vector<Entry> floors) {
    ParallelFor(static_cast<int>(floors.size()), threads_, [&](int i, int) {
      Entry& entry = floors[i];
      Designer& designer = *entry.designer;
      const int number = entry.score.restart;
      Random random(Random(task_.problem.seed, "finish").Next(), number);
      std::unique_lock lock(mutex_);
      const Score bar = best_.Bar();
      lock.unlock();
      entry.score = kWorst;
      if (designer.Finish(random, bar))
        entry.score = {Incompleteness(designer.draft()), InThousandths(designer.cost()), number};
      Offer(std::move(entry), best_);
    });
    if (!best_.entries.empty()) most_lost_ = best_.entries.front().score.incompleteness;
  }

  // A usual thing that its host has no room for is lost on any floor plan.
  bool MayGain() const {
    const Problem& problem = task_.problem;
    const Draft& draft = best_.entries.front().designer->draft();
    const auto is_spare = [&](int index) {
      const Piece& piece = problem.pieces[index];
      return !draft[index] &&
             (piece.support == kNone || (piece.support >= 0 && !piece.given && !piece.asked));
    };
    for (int i = 0; most_lost_ > 0 && i < std::ssize(problem.pieces); ++i) {
      if (!draft[i] && !is_spare(i)) return true;
    }
    return most_lost_ > 0 && std::ranges::any_of(problem.links, [&](const Link& link) {
             return !link.is_hint() && !is_spare(link.subject) &&
                    (link.object < 0 || !is_spare(link.object)) &&
                    KeptWith(problem, draft.room(), draft.placed(), link) == kNone;
           });
  }

  // A designer to work with, and the score that is no longer worth going on from.
  std::pair<std::unique_ptr<Designer>, Score> Take(const Shortlist& list) {
    std::unique_lock lock(mutex_);
    const Score bar = std::min(list.Bar(), Score{most_lost_, INT64_MAX});
    if (spare_.empty()) {
      lock.unlock();
      return {std::make_unique<Designer>(task_), bar};
    }
    std::unique_ptr<Designer> designer = std::move(spare_.back());
    spare_.pop_back();
    return {std::move(designer), bar};
  }

  void Offer(Entry entry, Shortlist& list) {
    const std::lock_guard lock(mutex_);
    std::vector<Entry>& entries = list.entries;
    if (entry.score >= list.Bar()) return spare_.push_back(std::move(entry.designer));
    const auto place = std::ranges::upper_bound(entries, entry.score, {}, &Entry::score);
    entries.insert(place, std::move(entry));
    if (std::ssize(entries) <= list.most) return;
    spare_.push_back(std::move(entries.back().designer));
    entries.pop_back();
  }

  const Commission& task_;
  const int threads_;
  const Effort effort_;
  std::array<std::vector<const RoomChoice*>, 2> rungs_;
  int64_t start_work_ = 0;         // What one start takes.
  int starts_ = 0;                 // So far.
  int ways_ = 1;                   // In which this round's starts are filled in.
  int64_t most_lost_ = INT64_MAX;  // That of the best layout of earlier rounds.

  std::mutex mutex_;  // Over these and every shortlist.
  Shortlist best_;
  std::vector<std::unique_ptr<Designer>> spare_;
};

}  // namespace

Solution SearchInStages(const Commission& task, std::span<const RoomChoice* const> rooms,
                        int threads) {
  return StagedSearch(task, rooms, threads).Run();
}

}  // namespace diorama::placer

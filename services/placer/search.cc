#include "services/placer/search.h"

#include <cmath>
#include <mutex>
#include <optional>
#include <utility>

#include "common/layout_rank.h"
#include "common/parallel.h"
#include "services/placer/draft/draft.h"

namespace diorama::placer {
namespace {

Solution BestOf(Restarts restarts, const Problem& problem, const Algorithm& algorithm, int threads,
                const std::stop_token& stop) {
  std::vector<std::unique_ptr<Algorithm::Worker>> workers(std::max(threads, 1));
  std::mutex mutex;
  Solution best;
  const auto best_score = [&] {
    const std::lock_guard lock(mutex);
    return best.score;
  };

  const auto run = [&](int restart, int thread) {
    if (stop.stop_requested()) return;
    if (workers[thread] == nullptr) workers[thread] = algorithm.NewWorker();
    Algorithm::Worker& worker = *workers[thread];

    Random random(problem.seed, restart);
    const RoomChoice& room = *algorithm.rooms()[restart % algorithm.rooms().size()];
    const std::optional<float> cost = worker.Restart(room, random, best_score());
    if (!cost) return;
    const Score score{Incompleteness(worker.draft()), std::llround(*cost * 1000), restart};

    const std::lock_guard lock(mutex);
    if (score < best.score) best = {score, &room.room, worker.draft().placed()};
  };
  // In lots, so that a stopped call need not pass over a million of them.
  const int lot = 64 * std::max(threads, 1);
  for (int done = 0; done < restarts.count && !stop.stop_requested(); done += lot) {
    ParallelFor(std::min(lot, restarts.count - done), threads,
                [&](int index, int thread) { run(restarts.first + done + index, thread); });
  }
  return best;
}

}  // namespace

absl::StatusOr<Solution> Search(const Problem& problem, const Algorithm& algorithm,
                                Restarts restarts, int threads, const std::stop_token& stop) {
  std::optional<Solution> best;
  if (restarts.count == 0 && restarts.first == 0) best = algorithm.SearchInStages(threads);
  if (restarts.count == 0) restarts.count = kDefaultRestarts;
  if (!best) best = BestOf(restarts, problem, algorithm, threads, stop);
  if (stop.stop_requested()) return absl::CancelledError("placement was cancelled");
  return *std::move(best);
}

}  // namespace diorama::placer

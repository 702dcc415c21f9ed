#include <memory>

#include "services/placer/design/sizing.h"
#include "services/placer/design/staged_search.h"
#include "services/placer/draft/algorithm.h"

namespace diorama::placer {
namespace {

class DesignAlgorithm final : public Algorithm {
 public:
  // Layouts choose between the size that a trial finds and the next, so that no last picture can
  // buy a bare floor.
  DesignAlgorithm(const Problem& problem, int threads, const std::stop_token& stop)
      : task_(problem, stop),
        sizing_(SizeRoom(task_, threads)),
        rooms_(problem.rooms.Between(sizing_.rung, sizing_.rung + 1)) {}

  std::unique_ptr<Worker> NewWorker() const override { return std::make_unique<Designer>(task_); }

  std::optional<Solution> SearchInStages(int threads) const override {
    return placer::SearchInStages(task_, rooms_, threads);
  }

  std::span<const RoomChoice* const> rooms() const override { return rooms_; }
  std::span<const int> unmet() const override { return sizing_.unmet; }

 private:
  Commission task_;
  Sizing sizing_;
  std::vector<const RoomChoice*> rooms_;
};

}  // namespace

std::unique_ptr<Algorithm> NewDesignAlgorithm(const Problem& problem, int threads,
                                              const std::stop_token& stop) {
  return std::make_unique<DesignAlgorithm>(problem, threads, stop);
}

}  // namespace diorama::placer

// Votes as numbers, and what comes of them. Nothing here knows what a task or a label means.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::relations {

inline constexpr int32_t kNobody = -1;

struct Ballot {
  int32_t task = 0;
  int32_t worker = 0;
  int32_t label = 0;
  int32_t partner = kNobody;  // The worker whom they played with.
};

// Ballots by task. Of a worker's several on one task, only the last is kept.
class Ballots {
 public:
  // Each number in `cast` is below the count of its kind.
  Ballots(const std::vector<Ballot>& cast, int tasks, int workers, int labels);

  int tasks() const { return static_cast<int>(starts_.size()) - 1; }
  int workers() const { return workers_; }
  int labels() const { return labels_; }

  // In order of task.
  const std::vector<Ballot>& all() const { return ballots_; }
  std::span<const Ballot> Of(int task) const {
    return {ballots_.begin() + starts_[task], ballots_.begin() + starts_[task + 1]};
  }

 private:
  std::vector<Ballot> ballots_;
  std::vector<int32_t> starts_;
  int workers_;
  int labels_;
};

struct Outcome {
  int label = 0;  // Of equals, the lowest.
  double confidence = 0;
};

struct Aggregate {
  std::vector<Outcome> outcomes;  // For each task.
  // For each worker, the estimated chance that an answer of theirs is right.
  std::vector<double> reliability;
};

}  // namespace diorama::relations

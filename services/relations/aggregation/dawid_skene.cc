#include "services/relations/aggregation/dawid_skene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace diorama::relations {
namespace {

constexpr int kMaxRounds = 20;
// The mean change in a task's beliefs at which they have settled.
constexpr double kSettled = 1e-4;
// Votes added to each cell of a plain matrix, so that none is zero.
constexpr float kPlainPseudoCount = 0.01F;
// What is assumed of a crowd before it has voted, and how many votes that is worth for each label.
constexpr double kAssumedAccuracy = 0.7;
constexpr double kAssumedVotes = 5;
// How many votes it takes for a worker's own accuracy to weigh as much as the crowd's.
constexpr double kNewcomerVotes = 4;
// The weights, in votes, that the expected matrix may get in each row of a worker's own.
constexpr std::array<float, 9> kShrinkages = {1, 2, 4, 8, 16, 32, 64, 128, 256};
constexpr float kFirstShrinkage = 8;
// Enough to choose among them.
constexpr size_t kLeftOutVotes = 20'000;
// A running product is scaled up again well before it underflows.
constexpr int kVotesPerRescale = 16;

// Rows of one number for each possible truth.
class Rows {
 public:
  Rows(size_t rows, int labels) : values_(rows * labels), labels_(labels) {}

  std::span<float> operator[](size_t row) { return {&values_[row * labels_], labels_}; }
  std::span<const float> operator[](size_t row) const { return {&values_[row * labels_], labels_}; }
  void Clear() { std::ranges::fill(values_, 0.0F); }

 private:
  std::vector<float> values_;
  size_t labels_;
};

void Add(std::span<const float> more, std::span<float> sum) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += more[i];
}

void Normalize(std::vector<double>& chances) {
  const double scale = 1 / std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance *= scale;
}

// A worker and an answer that they have given: the only columns of the matrices that are needed.
struct Column {
  int32_t worker;
  int32_t answer;
};

std::vector<Column> FindColumns(const Ballots& ballots, std::vector<int32_t>& column_of_ballot) {
  std::vector<Column> columns;
  std::vector<int32_t> index(static_cast<size_t>(ballots.workers()) * ballots.labels(), kNobody);
  for (const Ballot& ballot : ballots.all()) {
    int32_t& column = index[static_cast<size_t>(ballot.worker) * ballots.labels() + ballot.label];
    if (column == kNobody) {
      column = static_cast<int32_t>(columns.size());
      columns.push_back({ballot.worker, ballot.label});
    }
    column_of_ballot.push_back(column);
  }
  return columns;
}

class Estimate {
 public:
  Estimate(const Ballots& ballots, bool shrunk)
      : ballots_(ballots),
        shrunk_(shrunk),
        labels_(ballots.labels()),
        columns_(FindColumns(ballots, column_of_)),
        beliefs_(ballots.tasks(), labels_),
        counts_(columns_.size(), labels_),
        matrices_(columns_.size(), labels_),
        totals_(ballots.workers(), labels_),
        crowd_(labels_, labels_),
        reliability_(ballots.workers()) {}

  Aggregate Run() {
    for (const Ballot& ballot : ballots_.all()) {
      beliefs_[ballot.task][ballot.label] +=
          1.0F / static_cast<float>(ballots_.Of(ballot.task).size());
    }
    for (int round = 0; round < kMaxRounds; ++round) {
      CountAnswers();
      // Only once: a crowd's matrix that followed the beliefs would let the labels drift.
      if (round == 0) FitCrowd();
      FitMatrices(shrunk_ && round > 0 ? BestShrinkage() : kFirstShrinkage);
      if (UpdateBeliefs() < kSettled) break;
    }
    Aggregate result{.reliability = reliability_};
    for (int task = 0; task < ballots_.tasks(); ++task) {
      const std::span<const float> belief = beliefs_[task];
      const auto best = std::ranges::max_element(belief);
      result.outcomes.push_back({static_cast<int>(best - belief.begin()), *best});
    }
    return result;
  }

 private:
  // A lone vote agrees with itself, which says nothing of its worker.
  bool IsTelling(int task) const { return ballots_.Of(task).size() > 1; }

  void CountAnswers() {
    counts_.Clear();
    totals_.Clear();
    for (size_t i = 0; const Ballot& ballot : ballots_.all()) {
      if (IsTelling(ballot.task)) Add(beliefs_[ballot.task], counts_[column_of_[i]]);
      ++i;
    }
    std::vector<double> hits(ballots_.workers());
    std::vector<double> tries(ballots_.workers());
    for (size_t i = 0; i < columns_.size(); ++i) {
      const auto [worker, answer] = columns_[i];
      Add(counts_[i], totals_[worker]);
      hits[worker] += counts_[i][answer];
      tries[worker] += std::accumulate(counts_[i].begin(), counts_[i].end(), 0.0);
    }
    accuracy_ = std::accumulate(hits.begin(), hits.end(), kAssumedAccuracy * kAssumedVotes) /
                std::accumulate(tries.begin(), tries.end(), kAssumedVotes);
    for (size_t worker = 0; worker < hits.size(); ++worker) {
      reliability_[worker] =
          (hits[worker] + kNewcomerVotes * accuracy_) / (tries[worker] + kNewcomerVotes);
    }
  }

  void FitCrowd() {
    for (size_t i = 0; i < columns_.size(); ++i) Add(counts_[i], crowd_[columns_[i].answer]);
    for (int truth = 0; truth < labels_; ++truth) {
      double total = kAssumedVotes;
      for (int answer = 0; answer < labels_; ++answer) total += crowd_[answer][truth];
      for (int answer = 0; answer < labels_; ++answer) {
        const double assumed =
            answer == truth ? kAssumedAccuracy : (1 - kAssumedAccuracy) / (labels_ - 1);
        crowd_[answer][truth] =
            static_cast<float>((crowd_[answer][truth] + assumed * kAssumedVotes) / total);
      }
      crowd_right_.push_back(crowd_[truth][truth]);
    }
  }

  // The crowd's column, with the odds of a right answer scaled to the worker's.
  void Expect(const Column& column, std::vector<float>& expected) const {
    const auto odds = [](double chance) { return chance / std::max(1 - chance, 1e-6); };
    const auto skill = static_cast<float>(odds(reliability_[column.worker]) / odds(accuracy_));
    const std::span<const float> crowd = crowd_[column.answer];
    for (int truth = 0; truth < labels_; ++truth) {
      expected[truth] = crowd[truth] / (crowd_right_[truth] * skill + 1 - crowd_right_[truth]);
    }
    expected[column.answer] *= skill;
  }

  float BestShrinkage() const {
    std::array<double, kShrinkages.size()> scores{};
    std::vector<float> expected(labels_);
    std::vector<double> without(labels_);  // The task's beliefs, had this vote not been cast.
    const size_t stride = 1 + column_of_.size() / kLeftOutVotes;
    for (size_t i = 0; i < column_of_.size(); i += stride) {
      const Ballot& ballot = ballots_.all()[i];
      if (!IsTelling(ballot.task)) continue;
      const int32_t column = column_of_[i];
      const std::span<const float> belief = beliefs_[ballot.task];
      for (int k = 0; k < labels_; ++k) without[k] = belief[k] / matrices_[column][k];
      Normalize(without);
      Expect(columns_[column], expected);
      for (size_t choice = 0; choice < scores.size(); ++choice) {
        const float weight = kShrinkages[choice];
        double chance = 0;
        for (int k = 0; k < labels_; ++k) {
          chance += without[k] *
                    (std::max(counts_[column][k] - belief[k], 0.0F) + weight * expected[k]) /
                    (std::max(totals_[ballot.worker][k] - belief[k], 0.0F) + weight);
        }
        scores[choice] += std::log(chance);
      }
    }
    // With nothing to go by, the most.
    return kShrinkages[scores.rend() - std::max_element(scores.rbegin(), scores.rend()) - 1];
  }

  void FitMatrices(float shrinkage) {
    std::vector<float> expected(labels_, 1.0F / static_cast<float>(labels_));
    const float weight = shrunk_ ? shrinkage : kPlainPseudoCount * static_cast<float>(labels_);
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (shrunk_) Expect(columns_[i], expected);
      const std::span<const float> counts = counts_[i];
      const std::span<const float> totals = totals_[columns_[i].worker];
      const std::span<float> matrix = matrices_[i];
      for (int k = 0; k < labels_; ++k) {
        matrix[k] = (counts[k] + weight * expected[k]) / (totals[k] + weight);
      }
    }
  }

  // Returns how much they changed.
  double UpdateBeliefs() {
    std::vector<double> base_rates(labels_, 1);
    for (int task = 0; task < ballots_.tasks(); ++task) {
      for (int k = 0; k < labels_; ++k) base_rates[k] += beliefs_[task][k];
    }
    double change = 0;
    std::vector<double> chances;
    for (int task = 0, i = 0; task < ballots_.tasks(); ++task) {
      const std::span<const Ballot> cast = ballots_.Of(task);
      if (cast.empty()) continue;
      chances = base_rates;
      for (size_t seen = 1; seen <= cast.size(); ++seen) {
        const std::span<const float> matrix = matrices_[column_of_[i++]];
        for (int k = 0; k < labels_; ++k) chances[k] *= matrix[k];
        if (seen % kVotesPerRescale == 0) Rescale(chances);
      }
      Normalize(chances);
      const std::span<float> belief = beliefs_[task];
      for (int k = 0; k < labels_; ++k) {
        change += std::abs(chances[k] - belief[k]);
        belief[k] = chances[k] < kNegligible ? 0 : static_cast<float>(chances[k]);
      }
    }
    return change / std::max(ballots_.tasks(), 1);
  }

  // No truth is ruled out for good by a long run of votes against it.
  static void Rescale(std::vector<double>& chances) {
    Normalize(chances);
    for (double& chance : chances) chance = std::max(chance, kLeastChance);
  }

  // Smaller numbers would turn denormal, which is slow.
  static constexpr double kNegligible = 1e-20;
  static constexpr double kLeastChance = 1e-200;

  const Ballots& ballots_;
  const bool shrunk_;
  const int labels_;
  std::vector<int32_t> column_of_;  // For each ballot.
  const std::vector<Column> columns_;
  Rows beliefs_;   // For each task.
  Rows counts_;    // For each column: how often it was the answer to each truth.
  Rows matrices_;  // The same as chances.
  Rows totals_;    // For each worker: how often they met each truth.
  Rows crowd_;     // For each answer.
  std::vector<float> crowd_right_;
  std::vector<double> reliability_;
  double accuracy_ = 0;
};

}  // namespace

Aggregate PlainDawidSkene(const Ballots& ballots) { return Estimate(ballots, false).Run(); }

Aggregate ShrunkDawidSkene(const Ballots& ballots) { return Estimate(ballots, true).Run(); }

}  // namespace diorama::relations

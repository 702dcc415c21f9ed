#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "services/relations/aggregation/method.h"

namespace diorama::relations {
namespace {

// A large set gets fewer rounds, as the last ones change next to nothing.
constexpr int64_t kMostRounds = 20;
constexpr int64_t kFewestRounds = 6;
constexpr int64_t kVotesOverAllRounds = 6'000'000;
// The mean change in a task's beliefs at which they have settled.
constexpr double kSettled = 1e-4;
// Votes added to each cell of a plain matrix, so that none is zero.
constexpr float kPlainPseudoCount = 0.01F;
// What is assumed of a crowd before it has voted, and how many votes that is worth for each label.
constexpr double kAssumedAccuracy = 0.7;
constexpr double kAssumedVotes = 5;
// How many votes it takes for a worker's own accuracy to weigh as much as the crowd's.
constexpr double kNewcomerVotes = 4;
// The weights, in votes, that the expected matrix may get in each row of a worker's own. It is
// chosen in the first few rounds, from a sample of the votes.
constexpr std::array<float, 9> kShrinkages = {1, 2, 4, 8, 16, 32, 64, 128, 256};
constexpr float kFirstShrinkage = 8;
constexpr int kRoundsOfChoosing = 4;
constexpr size_t kLeftOutVotes = 20'000;
// Workers do not err independently, as the model has it, so left alone it drifts from what they
// said. This share of the truth that workers are judged by is the plain head count, and at the end
// a label's belief is weighed by its share of the heads, plus a little.
constexpr float kAnchor = 0.15F;
constexpr float kShareOfNobody = 0.05F;
// A running product is scaled up again well before it underflows.
constexpr int kVotesPerRescale = 16;
constexpr double kLeastChance = 1e-200;
// Smaller beliefs would turn denormal, which is slow.
constexpr double kNegligible = 1e-20;
// Rows lie all over memory, so they are fetched this many votes before they are needed.
constexpr size_t kVotesAhead = 16;

// Rows of one number for each possible truth.
class Rows {
 public:
  Rows(size_t rows, int labels) : values_(rows * labels), labels_(labels) {}

  std::span<float> operator[](size_t row) { return {&values_[row * labels_], labels_}; }
  std::span<const float> operator[](size_t row) const { return {&values_[row * labels_], labels_}; }
  void Prefetch(size_t row) const {
    __builtin_prefetch(&(*this)[row].front());
    __builtin_prefetch(&(*this)[row].back());
  }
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

// No truth is ruled out for good by a long run of votes against it.
void Rescale(std::vector<double>& chances) {
  Normalize(chances);
  for (double& chance : chances) chance = std::max(chance, kLeastChance);
}

// A worker and an answer that they have given: the only columns of the matrices that are needed.
struct Column {
  int32_t worker;
  int32_t answer;
};

// In order of worker.
std::vector<Column> FindColumns(const Ballots& ballots, std::vector<int32_t>& column_of_ballot) {
  const size_t labels = ballots.labels();
  std::vector<int32_t> index(ballots.workers() * labels, kNobody);
  for (const Ballot& ballot : ballots.all()) index[ballot.worker * labels + ballot.label] = 0;
  std::vector<Column> columns;
  for (size_t i = 0; i < index.size(); ++i) {
    if (index[i] == kNobody) continue;
    index[i] = static_cast<int32_t>(columns.size());
    columns.push_back({static_cast<int32_t>(i / labels), static_cast<int32_t>(i % labels)});
  }
  column_of_ballot.reserve(ballots.all().size());
  for (const Ballot& ballot : ballots.all()) {
    column_of_ballot.push_back(index[ballot.worker * labels + ballot.label]);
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
        base_rates_(labels_, 1),
        reliability_(ballots.workers()) {}

  Aggregate Run() {
    StartFromHeads();
    const int64_t rounds =
        std::clamp(kVotesOverAllRounds / (std::ssize(column_of_) + 1), kFewestRounds, kMostRounds);
    float shrinkage = kFirstShrinkage;
    for (int round = 0; round < rounds; ++round) {
      FitReliability();
      // Only once: a crowd's matrix that followed the beliefs would let the labels drift.
      if (round == 0) FitCrowd();
      if (shrunk_ && round > 0 && round < kRoundsOfChoosing) shrinkage = BestShrinkage();
      FitMatrices(shrinkage);
      if (UpdateBeliefs() < kSettled) break;
    }
    return {Outcomes(), reliability_};
  }

 private:
  // A lone vote agrees with itself, which says nothing of its worker.
  bool IsTelling(int task) const { return ballots_.Of(task).size() > 1; }

  // Adds `weight`, shared among the labels as the votes are.
  static void AddHeads(std::span<const Ballot> cast, float weight, std::span<float> row) {
    for (const Ballot& ballot : cast) row[ballot.label] += weight / static_cast<float>(cast.size());
  }

  // What the workers of `task`, whose first ballot is `first`, are judged against.
  void CountAnswers(int task, size_t first, std::span<const float> truth) {
    if (!IsTelling(task)) return;
    for (size_t i = 0; i < ballots_.Of(task).size(); ++i)
      Add(truth, counts_[column_of_[first + i]]);
  }

  void StartFromHeads() {
    size_t first = 0;
    for (int task = 0; task < ballots_.tasks(); first += ballots_.Of(task++).size()) {
      if (ballots_.Of(task).empty()) continue;
      const std::span<float> belief = beliefs_[task];
      AddHeads(ballots_.Of(task), 1, belief);
      CountAnswers(task, first, belief);
      const float most = std::ranges::max(belief);
      const auto leaders = static_cast<double>(std::ranges::count(belief, most));
      for (int k = 0; k < labels_; ++k) base_rates_[k] += belief[k] == most ? 1 / leaders : 0;
    }
  }

  void FitReliability() {
    totals_.Clear();
    std::vector<double> hits(ballots_.workers());
    std::vector<double> tries(ballots_.workers());
    for (size_t i = 0; i < columns_.size(); ++i) {
      Add(counts_[i], totals_[columns_[i].worker]);
      hits[columns_[i].worker] += counts_[i][columns_[i].answer];
    }
    for (size_t worker = 0; worker < tries.size(); ++worker) {
      tries[worker] = std::accumulate(totals_[worker].begin(), totals_[worker].end(), 0.0);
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

  // What a task's workers are judged against.
  void Anchor(int task, std::span<float> truth) const {
    const float anchor = shrunk_ ? kAnchor : 0;
    for (int k = 0; k < labels_; ++k) truth[k] = (1 - anchor) * beliefs_[task][k];
    AddHeads(ballots_.Of(task), anchor, truth);
  }

  float BestShrinkage() const {
    std::array<double, kShrinkages.size()> scores{};
    std::vector<float> expected(labels_);
    std::vector<float> counted(labels_);
    std::vector<double> without(labels_);  // The task's beliefs, had this vote not been cast.
    const size_t stride = 1 + column_of_.size() / kLeftOutVotes;
    for (int last_task = kNobody, i = 0; i < std::ssize(column_of_); i += stride) {
      const Ballot& ballot = ballots_.all()[i];
      if (!IsTelling(ballot.task)) continue;
      if (std::exchange(last_task, ballot.task) != ballot.task) Anchor(ballot.task, counted);
      const int32_t column = column_of_[i];
      for (int k = 0; k < labels_; ++k)
        without[k] = beliefs_[ballot.task][k] / matrices_[column][k];
      Normalize(without);
      Expect(columns_[column], expected);
      for (size_t choice = 0; choice < scores.size(); ++choice) {
        const float weight = kShrinkages[choice];
        double chance = 0;
        for (int k = 0; k < labels_; ++k) {
          chance += without[k] *
                    (std::max(counts_[column][k] - counted[k], 0.0F) + weight * expected[k]) /
                    (std::max(totals_[ballot.worker][k] - counted[k], 0.0F) + weight);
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

  // Also counts the answers for the next round. Returns how much the beliefs changed.
  double UpdateBeliefs() {
    counts_.Clear();
    double change = 0;
    std::vector<double> chances;
    std::vector<double> believed(labels_, 1);
    std::vector<float> truth(labels_);
    size_t first = 0;
    for (int task = 0; task < ballots_.tasks(); first += ballots_.Of(task++).size()) {
      if (ballots_.Of(task).empty()) continue;
      chances = base_rates_;
      for (size_t seen = 0; seen < ballots_.Of(task).size();) {
        const int32_t later =
            column_of_[std::min(first + seen + kVotesAhead, column_of_.size() - 1)];
        matrices_.Prefetch(later);
        counts_.Prefetch(later);
        const std::span<const float> matrix = matrices_[column_of_[first + seen]];
        for (int k = 0; k < labels_; ++k) chances[k] *= matrix[k];
        if (++seen % kVotesPerRescale == 0) Rescale(chances);
      }
      Normalize(chances);
      const std::span<float> belief = beliefs_[task];
      for (int k = 0; k < labels_; ++k) {
        change += std::abs(chances[k] - belief[k]);
        belief[k] = chances[k] < kNegligible ? 0 : static_cast<float>(chances[k]);
        believed[k] += belief[k];
      }
      Anchor(task, truth);
      CountAnswers(task, first, truth);
    }
    // The default's stay those of the head count, against drift.
    if (!shrunk_) base_rates_ = believed;
    return change / std::max(ballots_.tasks(), 1);
  }

  std::vector<Outcome> Outcomes() const {
    std::vector<Outcome> outcomes(ballots_.tasks());
    std::vector<float> shares(labels_);
    std::vector<double> chances(labels_);
    for (int task = 0; task < ballots_.tasks(); ++task) {
      if (ballots_.Of(task).empty()) continue;
      std::ranges::fill(shares, kShareOfNobody);
      if (shrunk_) AddHeads(ballots_.Of(task), 1, shares);
      for (int k = 0; k < labels_; ++k) chances[k] = beliefs_[task][k] * shares[k];
      Normalize(chances);
      const auto best = std::ranges::max_element(chances);
      outcomes[task] = {static_cast<int>(best - chances.begin()), *best};
    }
    return outcomes;
  }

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
  std::vector<double> base_rates_;
  std::vector<double> reliability_;
  double accuracy_ = 0;
};

}  // namespace

Aggregate PlainDawidSkene(const Ballots& ballots) { return Estimate(ballots, false).Run(); }

Aggregate ShrunkDawidSkene(const Ballots& ballots) { return Estimate(ballots, true).Run(); }

}  // namespace diorama::relations

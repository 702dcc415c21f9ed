#include <algorithm>

#include "common/random.h"
#include "gmock/gmock.h"
#include "services/relations/aggregation/method.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Field;

constexpr std::array kMethods = {Method::kDefault, Method::kDawidSkene, Method::kMajority,
                                 Method::kPaper};
constexpr int kTasks = 300;
constexpr int kLabels = 4;

int TruthOf(int task) { return task % kLabels; }

// Each worker votes on every task, and is right with their own chance.
std::vector<Ballot> VotesOf(const std::vector<double>& accuracies) {
  Random random(1);
  std::vector<Ballot> cast;
  for (int task = 0; task < kTasks; ++task) {
    for (int worker = 0; worker < std::ssize(accuracies); ++worker) {
      const int error = random.Chance(accuracies[worker]) ? 0 : random.Between(1, kLabels - 1);
      cast.push_back({task, worker, (TruthOf(task) + error) % kLabels});
    }
  }
  return cast;
}

double ShareRight(const Aggregate& aggregate) {
  double right = 0;
  for (int task = 0; task < kTasks; ++task)
    right += aggregate.outcomes[task].label == TruthOf(task);
  return right / kTasks;
}

auto Is(int label, double confidence) {
  return AllOf(Field(&Outcome::label, label),
               Field(&Outcome::confidence, DoubleNear(confidence, 1e-9)));
}

TEST(Ballots, AreSortedByTaskAndKeepAWorkersLastWord) {
  const Ballots ballots({{2, 0, 1}, {0, 1, 2}, {2, 1, 0}, {2, 0, 3}}, 3, 2, 4);
  EXPECT_EQ(ballots.Of(0).size(), 1);
  EXPECT_TRUE(ballots.Of(1).empty());
  EXPECT_THAT(ballots.all(), ElementsAre(Field(&Ballot::label, 2), Field(&Ballot::label, 3),
                                         Field(&Ballot::label, 0)));
}

TEST(Aggregation, MajorityGivesItsShareAndOfEqualsTheLowestLabel) {
  const Ballots ballots({{0, 0, 2}, {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 1, 1}}, 3, 3, 3);
  EXPECT_THAT(MajorityVote(ballots).outcomes, ElementsAre(Is(2, 2.0 / 3), Is(1, 0.5), Is(0, 0)));
}

TEST(Aggregation, ThePapersRuleCountsPairsWhoAgreeAndNotHeads) {
  const Ballots ballots(
      {// Two pairs agree.
       {0, 0, 1, 1},
       {0, 1, 1, 0},
       {0, 2, 1, 3},
       {0, 3, 1, 2},
       // Two say 2, but neither's partner does.
       {1, 0, 2, 1},
       {1, 1, 0, 0},
       {1, 2, 2, 3},
       {1, 3, 1, 2},
       // Two agreements conflict.
       {2, 0, 1, 1},
       {2, 1, 1, 0},
       {2, 2, 2, 3},
       {2, 3, 2, 2},
       // Of three with no partner, two make a pair.
       {3, 0, 2},
       {3, 1, 2},
       {3, 2, 2}},
      4, 4, 3);
  EXPECT_THAT(CountAgreements(ballots, 0.2).outcomes,
              ElementsAre(Is(1, 0.96), Is(2, 0), Is(1, 0), Is(2, 0.8)));
}

TEST(Aggregation, WeighingWorkersFindsTheFewWhoKnow) {
  const std::vector<double> accuracies = {0.95, 0.9, 0.9, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25};
  const Ballots ballots(VotesOf(accuracies), kTasks, 9, kLabels);
  const double by_heads = ShareRight(MajorityVote(ballots));
  for (const Method method : {Method::kDefault, Method::kDawidSkene}) {
    const Aggregate weighed = AggregateBy(method, ballots);
    EXPECT_GT(ShareRight(weighed), std::max(0.95, by_heads + 0.05)) << NameOf(method);
    for (size_t worker = 0; worker < accuracies.size(); ++worker) {
      EXPECT_NEAR(weighed.reliability[worker], accuracies[worker], 0.15) << NameOf(method);
    }
  }
}

TEST(Aggregation, NoMethodHeedsTheOrderOfTheVotes) {
  std::vector<Ballot> cast = VotesOf({0.9, 0.8, 0.7, 0.6, 0.5});
  const Ballots ordered(cast, kTasks, 5, kLabels);
  Random(2).Shuffle(cast);
  const Ballots shuffled(cast, kTasks, 5, kLabels);
  for (const Method method : kMethods) {
    EXPECT_TRUE(std::ranges::equal(AggregateBy(method, ordered).outcomes,
                                   AggregateBy(method, shuffled).outcomes, {}, &Outcome::label,
                                   &Outcome::label))
        << NameOf(method);
  }
}

TEST(Aggregation, EveryMethodTakesNoVotesOneLabelOrThousandsOfVotesOnATask) {
  std::vector<Ballot> crowd;
  for (int worker = 0; worker < 3000; ++worker)
    crowd.push_back({0, worker, worker % 3 == 0 ? 0 : 1});
  for (const Method method : kMethods) {
    EXPECT_THAT(AggregateBy(method, Ballots({}, 1, 1, 2)).outcomes, ElementsAre(Is(0, 0)));
    EXPECT_EQ(AggregateBy(method, Ballots({{0, 0, 0}}, 1, 1, 1)).outcomes[0].label, 0);
    const Outcome outcome = AggregateBy(method, Ballots(crowd, 1, 3000, 2)).outcomes[0];
    EXPECT_EQ(outcome.label, 1) << NameOf(method);
    EXPECT_TRUE(outcome.confidence > 0.5 && outcome.confidence <= 1) << outcome.confidence;
  }
}

TEST(Aggregation, AgreementsThatConflictShowHowOftenPartnersAreWrong) {
  const auto estimate = [](int conflicts, double reliability_of_second_pair) {
    std::vector<Ballot> cast;
    for (int task = 0; task < 90; ++task) {
      const int second = task < conflicts ? 1 : 0;
      cast.insert(cast.end(),
                  {{task, 0, 0, 1}, {task, 1, 0, 0}, {task, 2, second, 3}, {task, 3, second, 2}});
    }
    return EstimateWrongAgreement(Ballots(cast, 90, 4, 2),
                                  {1, 1, reliability_of_second_pair, reliability_of_second_pair});
  };
  EXPECT_EQ(estimate(0, 1), 0);
  // With the ten tasks that are assumed, 2p(1 - p) is 0.32.
  EXPECT_NEAR(estimate(32, 1), 0.2, 1e-9);
  EXPECT_EQ(estimate(90, 1), 0.5);
  EXPECT_EQ(estimate(90, 0.1), 0) << "those who are found out do not count";
}

TEST(Aggregation, AMethodIsReadHoweverSpeltAndRefusesWhatIsTooLargeForIt) {
  constexpr auto kInvalid = absl::StatusCode::kInvalidArgument;
  EXPECT_EQ(ReadMethod("Dawid_Skene").value(), Method::kDawidSkene);
  EXPECT_THAT(ReadMethod("majorty"), FailsWith(kInvalid, "did you mean \"majority\""));
  const Ballots many_labels({{0, 0, 0}}, 1, 1, 2001);
  EXPECT_THAT(CheckSize(many_labels, Method::kDefault), FailsWith(kInvalid, "2000 labels"));
  EXPECT_THAT(CheckSize(many_labels, Method::kMajority), IsOk());
}

}  // namespace
}  // namespace diorama::relations

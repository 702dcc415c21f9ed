#include <chrono>
#include <string>
#include <thread>

#include "common/layout_rank.h"
#include "common/random.h"
#include "services/placer/handler.h"
#include "tests/services/placer/problems.h"
#include "tests/support/status_matchers.h"

namespace diorama::placer {
namespace {

class EachAlgorithm : public testing::TestWithParam<const char*> {
 protected:
  static Sketch Study() {
    Sketch sketch(4, 3.5);
    sketch.request.set_algorithm(GetParam());
    sketch.request.set_restarts(24);
    sketch.Add("desk", {1.4, 0.75, 0.7});
    sketch.Add("chair", {0.5, 0.9, 0.5});
    sketch.Add("tray", {0.4, 0.03, 0.3});
    sketch.Add("book", {0.22, 0.04, 0.16});
    sketch.Add("cup", {0.08, 0.09, 0.08});
    sketch.Add("clock", {0.3, 0.3, 0.04});
    sketch.Add("lamp", {0.4, 0.3, 0.4});
    for (const char* said :
         {"desk next_to wall", "chair next_to faces desk", "cup on_top book", "book on_top tray",
          "tray on_top desk", "clock on_top wall", "lamp on_top ceiling"}) {
      sketch.Say(said);
    }
    return sketch;
  }
};

TEST_P(EachAlgorithm, StacksToAnyDepthAndKeepsEveryRelation) {
  const v1::Layout layout = Study().Place();
  EXPECT_EQ(layout.incompleteness(), 0);
  EXPECT_EQ(layout.kept_size(), 8);
  EXPECT_NEAR(Find(layout, "cup").position().y(), 0.82, 1e-9);
}

TEST_P(EachAlgorithm, GivesTheSameBytesOnAnyNumberOfThreadsAndOthersForAnotherSeed) {
  Sketch sketch = Study();
  const std::string alone = sketch.Place(1).SerializeAsString();
  EXPECT_EQ(sketch.Place(8).SerializeAsString(), alone);
  sketch.request.set_seed(2);
  EXPECT_NE(sketch.Place(1).SerializeAsString(), alone);
}

TEST_P(EachAlgorithm, TheBestOfSharedRangesIsTheBestOfAll) {
  Sketch sketch = Study();
  const v1::Layout whole = sketch.Place();
  std::vector<v1::Layout> shares;
  for (const auto& [first, count] : {std::pair(0, 5), std::pair(5, 1), std::pair(6, 18)}) {
    sketch.request.set_first_restart(first);
    sketch.request.set_restarts(count);
    shares.push_back(sketch.Place());
  }
  EXPECT_EQ(std::ranges::min(shares, {}, LayoutRank<v1::Layout>).SerializeAsString(),
            whole.SerializeAsString());
}

TEST_P(EachAlgorithm, DropsARelationThatCannotHoldAndCountsItAsOne) {
  Sketch sketch = Study();
  sketch.Add("bin", {0.3, 0.4, 0.3});
  sketch.Say("bin next_to far_from desk");
  const v1::Layout layout = sketch.Place();
  EXPECT_EQ(layout.unplaced_size(), 0);
  ASSERT_EQ(layout.dropped_size(), 1);
  EXPECT_EQ(layout.dropped(0).subject(), "bin");
  EXPECT_EQ(layout.incompleteness(), 1);
}

TEST_P(EachAlgorithm, ChargesForWhatIsLeftOutInProportionToItsSize) {
  const auto penalty = [](double side) {
    Sketch sketch = Study();
    sketch.Add("boulder", {side, side, side});
    return sketch.Place().incompleteness();
  };
  EXPECT_GT(penalty(5), 0);
  EXPECT_NEAR(penalty(10), 2 * penalty(5), 0.01);
}

TEST_P(EachAlgorithm, StopsWhenAsked) {
  const std::stop_source source;
  source.request_stop();
  EXPECT_THAT(Handler(2).Place(Study().request, source.get_token()),
              FailsWith(absl::StatusCode::kCancelled, "cancelled"));
}

TEST_P(EachAlgorithm, StopsInTheMiddleOfItsRestarts) {
  Sketch sketch = Study();
  sketch.request.set_restarts(kMaxRestarts);
  const std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    source.request_stop();
  });
  EXPECT_THAT(Handler(2).Place(sketch.request, source.get_token()),
              FailsWith(absl::StatusCode::kCancelled, "cancelled"));
}

INSTANTIATE_TEST_SUITE_P(Placer, EachAlgorithm, testing::Values("default", "paper"),
                         [](const auto& test) { return std::string(test.param); });

// Its size is left open, and it has more than fits, so that every stage has choices to make.
Sketch Canteen() {
  Sketch sketch(0, 0);
  sketch.request.set_restarts(0);
  sketch.AddKind("table", {1.2, 0.75, 0.8}, 4);
  sketch.AddKind("chair", {0.45, 0.9, 0.45}, 4, "table");
  sketch.AddKind("cupboard", {1.2, 2, 0.5}, 7);
  sketch.AddKind("bin", {0.3, 0.5, 0.3}, 3);
  sketch.AddKind("poster", {0.9, 0.7, 0.02}, 9);
  for (const char* said :
       {"chair next_to faces table", "cupboard next_to wall", "poster on_top wall"}) {
    sketch.Say(said);
  }
  return sketch;
}

TEST(StagedSearch, GivesTheSameBytesOnAnyNumberOfThreads) {
  Sketch sketch = Canteen();
  for (int seed = 1; seed <= 8; ++seed) {
    sketch.request.set_seed(seed);
    EXPECT_EQ(sketch.Place(5).SerializeAsString(), sketch.Place(1).SerializeAsString()) << seed;
  }
}

TEST(StagedSearch, StopsWhenAsked) {
  const std::stop_source source;
  source.request_stop();
  EXPECT_THAT(Handler(2).Place(Canteen().request, source.get_token()),
              FailsWith(absl::StatusCode::kCancelled, "cancelled"));
}

TEST(Stock, ManyUnrelatedThingsAllStandWithinReachAroundWhatIsPinned) {
  Sketch sketch(9, 8);
  sketch.request.set_restarts(0);
  Pin(sketch.Add("boiler", {1.2, 2, 1.2}), 3, 0, 4, 0);
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    sketch.Add("box" + std::to_string(i),
               {random.Uniform(0.2, 0.6), random.Uniform(0.3, 0.8), random.Uniform(0.2, 0.6)});
  }
  EXPECT_EQ(sketch.Place().unplaced_size(), 0);
}

}  // namespace
}  // namespace diorama::placer

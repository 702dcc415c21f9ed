#include "common/layout_rank.h"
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

INSTANTIATE_TEST_SUITE_P(Placer, EachAlgorithm, testing::Values("default", "paper"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace diorama::placer

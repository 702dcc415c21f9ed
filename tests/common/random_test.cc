#include "common/random.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "gtest/gtest.h"

namespace diorama {
namespace {

TEST(Random, StreamsOfOneSeedDifferAndRepeat) {
  EXPECT_EQ(Random(7, "chair").Next(), Random(7, "chair").Next());
  EXPECT_NE(Random(7, "chair").Next(), Random(7, "table").Next());
  EXPECT_NE(Random(1, 2).Next(), Random(2, 1).Next());
}

TEST(Random, BetweenCoversBothEndsEvenly) {
  Random random(1);
  std::array<int, 3> counts{};
  for (int i = 0; i < 3000; ++i) ++counts.at(random.Between(-1, 1) + 1);
  for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
}

TEST(Random, ShuffleKeepsEveryItem) {
  std::array<int, 20> sorted{};
  std::iota(sorted.begin(), sorted.end(), 0);
  std::array<int, 20> shuffled = sorted;
  Random(3).Shuffle(shuffled);
  EXPECT_NE(shuffled, sorted);
  EXPECT_TRUE(std::ranges::is_permutation(shuffled, sorted));
}

}  // namespace
}  // namespace diorama

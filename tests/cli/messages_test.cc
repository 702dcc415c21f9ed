#include "cli/messages.h"

#include "gtest/gtest.h"

namespace diorama::cli {
namespace {

TEST(RoughDuration, UsesTheUnitThatSuits) {
  EXPECT_EQ(RoughDuration(0.2), "1 s");
  EXPECT_EQ(RoughDuration(250), "4 min");
  EXPECT_EQ(RoughDuration(7500), "2 h 05 min");
}

}  // namespace
}  // namespace diorama::cli

// The whole loop with simulated players. bench/votes has the same at a larger size.
#include "gtest/gtest.h"
#include "tests/support/crowd/campaign.h"

namespace diorama::relations {
namespace {

TEST(SimulatedCrowd, WithSpammersAndACliqueGetsFewWrongRelationsAccepted) {
  World world({"bedroom", "office", "classroom"});
  Campaign campaign(world, {.mix = {.spammers = 0.3, .clique = 0.1}});
  campaign.PlayUntil(400);
  const Campaign::Precision precision = campaign.Check();
  EXPECT_GE(precision.relating, 40);
  EXPECT_GE(precision.right, 0.97 * precision.accepted);
  EXPECT_GE(precision.relating_right, 0.97 * precision.relating);
}

TEST(SimulatedCrowd, MendsScenesInAThirdOfTheRoundsThatRandomPairsNeed) {
  World world({"bedroom", "office", "classroom"});
  Campaign chosen(world, {});
  Campaign random(world, {.asking = Campaign::Asking::kRandomUntilSettled});
  const double untaught = random.Score();
  chosen.PlayUntil(150);
  random.PlayUntil(450);
  EXPECT_GT(chosen.Score(), untaught + 0.1);
  EXPECT_GE(chosen.Score(), random.Score());
}

}  // namespace
}  // namespace diorama::relations

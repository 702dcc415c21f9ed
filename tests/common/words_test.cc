#include "common/words.h"

#include "gmock/gmock.h"

namespace diorama {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(Words, SpellingsOfOneNameShareAKey) {
  EXPECT_EQ(NormalizeName("  Dining_Table\t"), "dining table");
  EXPECT_EQ(NameKey("Captain’s Walk-in Café"), "captains walk in cafe");
}

TEST(Words, APluralOffersItsSingular) {
  for (const auto& [plural, singular] : {std::pair{"knives", "knife"},
                                         {"shelves", "shelf"},
                                         {"boxes", "box"},
                                         {"libraries", "library"},
                                         {"glasses", "glass"},
                                         {"vases", "vase"}}) {
    EXPECT_THAT(PossibleSingulars(plural), Contains(singular));
  }
  EXPECT_THAT(PossibleSingulars("glass"), IsEmpty());
}

TEST(Words, SuggestsOnlyWhatIsNearAndTheNearestFirst) {
  EXPECT_THAT(Suggest("bedrom", {"bathroom", "bedrooms", "bedroom"}),
              ElementsAre("bedroom", "bedrooms"));
  EXPECT_THAT(Suggest("ktichen", {"kitchen"}), ElementsAre("kitchen"));
  EXPECT_THAT(Suggest("zoo", {"bar"}), IsEmpty());
  EXPECT_EQ(DidYouMean({"a", "b", "c"}), R"(; did you mean "a", "b" or "c"?)");
}

}  // namespace
}  // namespace diorama

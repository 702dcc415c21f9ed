#include "services/assets/matching/matcher.h"

#include <deque>
#include <set>

#include "common/random.h"
#include "gmock/gmock.h"

namespace diorama::assets {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr glm::vec3 kTable(1.4F, 0.75F, 0.8F);

class MatcherTest : public testing::Test {
 protected:
  Listing& Add(const std::string& id, const std::string& name, glm::vec3 size = kTable) {
    return listings_.emplace_back(Listing{.id = id, .names = {name}, .size = size, .set = id});
  }

  std::vector<Match> Choose(const Wanted& wanted, uint32_t seed,
                            const std::vector<std::string>& styles = {}) const {
    std::vector<const Listing*> all;
    for (const Listing& listing : listings_) all.push_back(&listing);
    return Matcher(all, {"medieval"}).Choose(wanted, styles, seed);
  }

  // Every model that some seed gives.
  std::set<std::string> Possible(const Wanted& wanted,
                                 const std::vector<std::string>& styles = {}) const {
    std::set<std::string> ids;
    for (uint32_t seed = 0; seed < 30; ++seed) {
      for (const Match& match : Choose(wanted, seed, styles)) ids.insert(match.listing->id);
    }
    return ids;
  }

 private:
  std::deque<Listing> listings_;
};

TEST_F(MatcherTest, LetsTheHeadNounDecide) {
  Add("lamp", "table lamp");
  EXPECT_THAT(Possible({"table"}), IsEmpty());
  Add("dining", "dining table");
  EXPECT_THAT(Possible({"table"}), ElementsAre("dining"));
  EXPECT_THAT(Possible({"old dining table"}), ElementsAre("dining"));
  EXPECT_THAT(Possible({"dining table with lamp"}), ElementsAre("dining"));
}

TEST_F(MatcherTest, FallsBackAlongSynonymsAndThenLineage) {
  const Wanted pew{"pew", {"church bench"}, {"bench", "seat"}, kTable};
  for (const char* name : {"seat", "bench", "church bench", "pew"}) {
    Add(name, name);
    EXPECT_THAT(Possible(pew), ElementsAre(name));
  }
}

TEST_F(MatcherTest, RefusesAModelOfQuiteAnotherSize) {
  Add("toy", "car", {0.13F, 0.1F, 0.3F});
  EXPECT_THAT(Possible({.name = "car", .size = glm::vec3(1.8F, 1.4F, 4.2F)}), IsEmpty());
}

TEST_F(MatcherTest, LetsTheSeedPickAmongGoodMatchesOnly) {
  Add("a", "table");
  Add("b", "table", {1.5F, 0.72F, 0.9F});
  Add("tall", "table", {0.6F, 1.1F, 0.6F});
  EXPECT_THAT(Possible({.name = "table", .size = kTable}), ElementsAre("a", "b"));
}

TEST_F(MatcherTest, PrefersThePlacesStyleAndUsesAnotherAgeLast) {
  const Wanted table{.name = "table", .size = kTable};
  Add("old", "table").styles = {"medieval"};
  EXPECT_THAT(Possible(table), ElementsAre("old"));
  Add("steel", "table").styles = {"industrial"};
  EXPECT_THAT(Possible(table), ElementsAre("steel"));
  Add("plain", "table");
  EXPECT_THAT(Possible(table, {"school"}), ElementsAre("plain"));
  EXPECT_THAT(Possible(table, {"medieval", "industrial"}), ElementsAre("old"));
}

TEST_F(MatcherTest, PrefersARecipeToALibraryModelAndBuildsItToMeasure) {
  Add("library", "table");
  Add("recipe", "table", {1, 1, 1}).parametric = true;
  EXPECT_THAT(Possible({.name = "table", .size = kTable}), ElementsAre("recipe"));
  const Wanted fitted{.name = "table", .size = kTable, .fitted = true};
  EXPECT_THAT(Possible(fitted), ElementsAre("recipe"));
  EXPECT_EQ(Choose(fitted, 1)[0].rendition.size, kTable);
}

TEST_F(MatcherTest, UsesAReserveOnlyWhenNoOtherHasItsName) {
  Add("reserve", "table").reserve = true;
  EXPECT_THAT(Possible({"table"}), ElementsAre("reserve"));
  Add("curated", "table");
  EXPECT_THAT(Possible({"table"}), ElementsAre("curated"));
}

TEST_F(MatcherTest, GivesAVariedThingFourDifferentModelsOrOneForEachInView) {
  Listing& recipe = Add("recipe", "picture");
  recipe.parametric = true;
  recipe.variants = 9;
  EXPECT_THAT(Choose({"picture"}, 1), SizeIs(1));
  std::set<int> variants;
  for (const Match& match : Choose({.name = "picture", .varied = true}, 1)) {
    variants.insert(match.rendition.variant);
  }
  EXPECT_THAT(variants, SizeIs(4));
  EXPECT_THAT(Choose({.name = "picture", .varied = true, .in_view = 6}, 1), SizeIs(6));
  EXPECT_THAT(Choose({.name = "picture", .varied = true, .in_view = 60}, 1), SizeIs(8));
}

TEST_F(MatcherTest, GivesTheModelsOfASetOneVariant) {
  for (const char* name : {"counter", "sink"}) {
    Listing& listing = Add(name, name);
    listing.variants = 6;
    listing.set = "kitchen";
  }
  for (uint32_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(Choose({"counter"}, seed)[0].rendition.variant,
              Choose({"sink"}, seed)[0].rendition.variant);
  }
}

TEST_F(MatcherTest, TurnsAFlatThingWithNoFrontToLieAsIsTypical) {
  Add("ruler", "ruler", {0.3F, 0.01F, 0.04F});
  const std::vector<Match> matches =
      Choose({.name = "ruler", .size = glm::vec3(0.04F, 0.01F, 0.3F)}, 1);
  ASSERT_THAT(matches, SizeIs(1));
  EXPECT_TRUE(matches[0].rendition.turned);
}

TEST(SizeFit, StaysNearTheTypicalSizeAndDistortsLittle) {
  Random random(1);
  const auto any_size = [&] {
    return glm::vec3(random.Uniform(0.1, 2), random.Uniform(0.1, 2), random.Uniform(0.1, 2));
  };
  for (int i = 0; i < 2000; ++i) {
    const glm::vec3 own = any_size();
    const glm::vec3 typical = any_size();
    const glm::vec3 size = FitSize(own, typical, false).size;
    const glm::vec3 scale = size / own;
    ASSERT_LE(std::max({scale.x, scale.y, scale.z}), 1.39 * std::min({scale.x, scale.y, scale.z}));
    ASSERT_LE(size.y, typical.y * 1.0001);
    ASSERT_LE(size.z, typical.z * 1.1 + 0.0201);
    ASSERT_LE(FitSize(own, typical, true).size.z, typical.z * 1.0001);
  }
}

TEST(SizeFit, PressesARugFlatWithoutShrinkingIt) {
  const glm::vec3 size = FitSize({1.9F, 0.025F, 2.6F}, {1.7F, 0.008F, 2.4F}, false).size;
  EXPECT_FLOAT_EQ(size.y, 0.008F);
  EXPECT_FLOAT_EQ(size.z, 2.4F);
}

}  // namespace
}  // namespace diorama::assets

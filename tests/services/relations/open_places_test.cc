#include "services/relations/record/open_places.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "platform/knowledge/facts_files.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations {
namespace {

using testing::ElementsAre;
using testing::Field;

TEST(OpenPlaces, CountsScenesAndAddsNewThingsBesideADamagedRecord) {
  const ScratchFolder home;
  const Environment environment = home.AsHome();
  Store& store = *environment.store;
  Change damage;
  damage.Put("crowd/places/attic", "\xff\xff");
  ASSERT_THAT(store.Commit(damage), IsOk());

  std::vector<MadeOfPlace> made = {{{{"attic"}, {{"trunk"}}}, 1}, {{{"study"}, {{"desk"}}}, 2}};
  ASSERT_THAT(OpenPlaces(store, made), IsOk());
  made[1].place.things.push_back({"globe"});
  ASSERT_THAT(OpenPlaces(store, made), IsOk());

  EXPECT_EQ(ReadDemand(store).value().at("attic").scenes, 2);
  EXPECT_EQ(ReadDemand(store).value().at("study").scenes, 4);
  EXPECT_THAT(TopicsOf(CurrentFacts(environment).value().facts, store, "study").value().things,
              ElementsAre(Field(&Topic::name, "desk"), Field(&Topic::name, "globe")));
}

}  // namespace
}  // namespace diorama::relations

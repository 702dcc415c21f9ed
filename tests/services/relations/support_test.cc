// What no answer can do to the things of the starter facts.
#include "gmock/gmock.h"
#include "platform/knowledge/facts_files.h"
#include "services/relations/consensus/tally.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/topics.h"
#include "tests/support/scratch_folder.h"

namespace diorama::relations {
namespace {

class Support : public testing::Test {
 protected:
  ScratchFolder folder_;
  const facts::Facts facts_ = CurrentFacts(folder_.AsHome()).value().facts;
};

TEST_F(Support, IsRefusedWhereNothingCouldHoldTheThing) {
  using enum Label;
  for (const Claim& claim : std::vector<Claim>{{"bed", kOnTop, "wall"},
                                               {"nightstand", kOnTop, "wall"},
                                               {"bookcase", kOnTop, "wall"},
                                               {"rug", kOnTop, "wall"},
                                               {"plate", kOnTop, "wall"},
                                               {"chair", kNextTo, "ceiling"},
                                               {"toilet", kOnTop, "ceiling"},
                                               {"sofa", kAbove, "window"},
                                               {"wardrobe", kOnTop, "bed"},
                                               {"chair", kOnTop, "dining table"},
                                               {"rug", kOnTop, "bed"},
                                               {"desk", kAbove, "chair"},
                                               {"pillow", kOnTop, "table lamp"},
                                               {"book", kOnTop, "ceiling fan"}}) {
    EXPECT_FALSE(IsPossible(facts_, "bedroom", claim)) << claim.Sentence();
  }
  for (const Claim& claim : std::vector<Claim>{{"guitar", kOnTop, "wall"},
                                               {"tv", kOnTop, "wall"},
                                               {"range hood", kOnTop, "wall"},
                                               {"chandelier", kOnTop, "ceiling"},
                                               {"bird cage", kOnTop, "ceiling"},
                                               {"bed", kNextTo, "wall"},
                                               {"suitcase", kOnTop, "bed"},
                                               {"crate", kOnTop, "pallet"},
                                               {"slippers", kUnder, "bed"},
                                               {"rug", kUnder, "bed"},
                                               {"mirror", kAbove, "dresser"},
                                               {"alarm clock", kOnTop, "dresser"}}) {
    EXPECT_TRUE(IsPossible(facts_, "bedroom", claim)) << claim.Sentence();
  }
}

TEST_F(Support, OfLargeFurnitureIsTheFloorWhateverIsAnswered) {
  for (const char* place : {"bedroom", "kitchen", "gym"}) {
    const PlaceTopics room = TypicalTopics(facts_, place);
    const std::vector<Relation> priors = Priors(facts_, room.names, room.things);
    const Bodies bodies = BodiesOf(room.things, priors);
    for (int number = 0; number < kCrowdLabels; ++number) {
      const auto label = static_cast<Label>(number);
      std::vector<SourcedClaim> claims;
      for (const Topic& a : room.things) {
        for (const char* part : {"wall", "ceiling", "door"})
          claims.push_back({{a.name, label, part}});
        for (const Topic& b : room.things) claims.push_back({{a.name, label, b.name}});
      }
      for (const Relation& relation : Overrule(priors, room.things, claims).relations) {
        const Body& body = bodies.at(relation.subject);
        if (!body.on_floor || Footprint(body.size) * body.size.height < 0.25) continue;
        if (relation.label != Label::kOnTop && relation.label != Label::kAbove) continue;
        EXPECT_EQ(relation.object, "floor") << relation.subject << " " << NameOf(label);
      }
    }
  }
}

}  // namespace
}  // namespace diorama::relations

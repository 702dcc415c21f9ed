#include "services/relations/handler.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations {
namespace {

using ::testing::ElementsAre;

constexpr char kFacts[] = R"(format: 1
source: starter
thing: table
  next to: wall, table
thing: dining table
  kind of: table
  far from: wall
thing: chair
  next to: table (0.6), dining table (0.7) gap 0.1
  faces: table
thing: box
  on top of: crate, table
thing: crate
  on top of: box
place: church
  chair / faces: window
  chair / next to: nothing
place: chapel
  kind of: church
thing: stump
  size: 0.6 x 0.7 x 0.6
place: camp
  replaces: table with stump
  table / far from: door
)";

class Relations : public testing::Test {
 protected:
  absl::StatusOr<v1::RelateReply> Ask(const std::string& text) {
    folder_.Write("data/knowledge/test.facts", kFacts);
    Environment environment = folder_.AsHome();
    environment.folders.data = folder_.path() / "data";
    v1::RelateRequest request;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request));
    return Handler::Open(environment).value()->Relate(request);
  }

  std::vector<std::string> Relate(const std::string& text) {
    std::vector<std::string> lines;
    const v1::RelateReply reply = Ask(text).value();
    for (const v1::Relation& r : reply.relations()) {
      lines.push_back(absl::StrCat(r.subject(), " ", r.label(), " ", r.object(), " ",
                                   r.confidence(),
                                   r.has_gap() ? absl::StrCat(" gap ", r.gap()) : "",
                                   r.source() == "starter" ? "" : " " + r.source()));
    }
    return lines;
  }

  ScratchFolder folder_;
};

TEST_F(Relations, AreOnlyBetweenThingsThatAreThereAndNeverWithOneself) {
  EXPECT_THAT(Relate("things {name: 'table'} things {name: 'unknown'}"),
              ElementsAre("table next_to wall 0.9"));
}

TEST_F(Relations, NearerFactsAndCloserNamesWin) {
  EXPECT_THAT(Relate("things {name: 'chair'} things {name: 'dining table'}"),
              ElementsAre("chair faces dining table 0.9", "chair next_to dining table 0.7 gap 0.1",
                          "dining table far_from wall 0.9"));
}

TEST_F(Relations, FallBackAlongTheLineageOnBothSides) {
  EXPECT_THAT(
      Relate("things {name: 'pew' lineage: ['seating', 'chair']} things {name: 'altar' lineage: "
             "'table'}"),
      ElementsAre("pew faces altar 0.9", "pew next_to altar 0.6", "altar next_to wall 0.9"));
}

TEST_F(Relations, OfAPlaceOverruleGeneralOnesInAllItsKinds) {
  EXPECT_THAT(Relate("place {name: 'oratory' lineage: 'chapel'} things {name: 'chair'} things "
                     "{name: 'table'}"),
              ElementsAre("chair faces window 0.9", "table next_to wall 0.9"));
}

TEST_F(Relations, GoToWhatStandsInForAThing) {
  EXPECT_THAT(Relate("place {name: 'camp'} things {name: 'box'} things {name: 'stump'}"),
              ElementsAre("box on_top stump 0.88", "stump far_from door 0.9"));
}

TEST_F(Relations, PutASmallThingOnWhatItIsCountedPer) {
  EXPECT_THAT(Relate("things {name: 'box' amounts {per: 'stump'}} things {name: 'stump'}"),
              ElementsAre("box on_top stump 0.3"));
}

TEST_F(Relations, NeverMakeASupportCycle) {
  EXPECT_THAT(Relate("things {name: 'box'} things {name: 'crate'}"),
              ElementsAre("box on_top crate 0.9"));
}

TEST_F(Relations, ThatAreWishedReplaceThoseThatConflict) {
  EXPECT_THAT(Relate("things {name: 'dining table'} things {name: 'box'} things {name: 'chair'}"
                     "wished {subject: 'dining table' label: 'Next To' object: 'window'}"
                     "wished {subject: 'box' label: 'on_top' object: 'chair' confidence: 0.2}"
                     "wished {subject: 'dining table' label: 'far_from' object: 'chair'}"),
              ElementsAre("dining table next_to window 1 request", "box on_top chair 1 request",
                          "dining table far_from chair 1 request", "chair faces dining table 0.9"));
}

TEST_F(Relations, RefuseAWishWithAnUnknownLabelOrThing) {
  EXPECT_THAT(
      Ask("things {name: 'box'} wished {subject: 'box' label: 'inside' object: 'wall'}"),
      FailsWith(absl::StatusCode::kInvalidArgument, "\"inside\" is no relation; use on_top"));
  EXPECT_THAT(Ask("things {name: 'box'} wished {subject: 'box' label: 'under' object: 'bed'}"),
              FailsWith(absl::StatusCode::kInvalidArgument, "\"bed\" is not among the things"));
}

}  // namespace
}  // namespace diorama::relations

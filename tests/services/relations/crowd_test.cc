// From votes and operators' decisions to the relations of the next scene.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/parallel.h"
#include "diorama/v1/crowd_record.pb.h"
#include "google/protobuf/text_format.h"
#include "platform/knowledge/crowd_version.h"
#include "services/relations/crowd/handler.h"
#include "services/relations/handler.h"
#include "services/relations/question_source.h"
#include "services/relations/record/curation.h"
#include "services/relations/record/stored.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations {
namespace {

using enum absl::StatusCode;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr char kDenFacts[] = R"(format: 1
source: starter
thing: table
  size: 1.6 x 0.75 x 0.9
thing: sofa
  also called: couch
  size: 2 x 0.8 x 0.9
  next to: wall
thing: lamp
  size: 0.2 x 0.4 x 0.2
  on top of: table
thing: box
  size: 0.3 x 0.3 x 0.3
thing: bed
  size: 1.6 x 0.6 x 2.1
  on top of: floor
thing: tray
  size: 0.3 x 0.05 x 0.3
place: den
  has: table
)";

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

class Crowd : public testing::Test {
 protected:
  Crowd() {
    folder_.Write("data/knowledge/den.facts", kDenFacts);
    environment_.folders.data = folder_.path() / "data";
    crowd_ = CrowdHandler::Open(environment_).value();
  }

  // Each of the letters of `workers` says "subject label object".
  void Say(const std::string& workers, const std::string& claim, const std::string& partner = "",
           const std::string& round = "") {
    const std::vector<std::string> words = absl::StrSplit(claim, ' ');
    Change change;
    for (const char worker : workers) {
      AppendVote(
          change,
          {"den", words[0], words[2], {worker}, *facts::ParseLabel(words[1]), partner, round});
    }
    store_.Commit(change).value();
  }

  // The same by anonymous players of HeartESP.
  void Play(const std::string& players, const std::string& claim) {
    Say(players, claim, "", std::string(kGameIdLength, 'f') + "/0");
  }

  v1::CrowdOverview Overview() { return crowd_->GetCrowdOverview({}).value(); }

  v1::CrowdPlace Den() {
    return crowd_->GetCrowdPlace(Parsed<v1::GetCrowdPlaceRequest>("place: 'Den'")).value();
  }

  std::vector<std::string> In(v1::CrowdRelation::State state) {
    std::vector<std::string> claims;
    const v1::CrowdPlace den = Den();
    for (const v1::CrowdRelation& r : den.relations()) {
      if (r.state() == state) claims.push_back(r.subject() + " " + r.label() + " " + r.object());
    }
    return claims;
  }
  std::vector<std::string> Accepted() { return In(v1::CrowdRelation::ACCEPTED); }

  std::string Version() {
    Overview();
    return ReadCrowdVersion(store_).value();
  }

  absl::StatusOr<v1::RelateReply> Relate(const std::string& version) {
    auto request = Parsed<v1::RelateRequest>("place {name: 'den'}");
    for (const char* name : {"table", "sofa", "lamp", "box", "tray"}) {
      request.add_things()->set_name(name);
    }
    request.set_crowd_version(version);
    return Handler::Open(environment_).value()->Relate(request);
  }

  // What the placer is told, by default for the next scene.
  std::vector<std::string> Told(const std::optional<std::string>& version = {}) {
    std::vector<std::string> lines;
    const v1::RelateReply reply = Relate(version ? *version : Version()).value();
    for (const v1::Relation& r : reply.relations()) {
      lines.push_back(absl::StrCat(r.subject(), " ", r.label(), " ", r.object(), " ", r.source()));
    }
    return lines;
  }

  absl::Status Set(const std::string& settings) {
    return crowd_->SetCrowdSettings(Parsed<v1::SetCrowdSettingsRequest>(settings)).status();
  }

  absl::Status Review(const std::string& decision, const std::string& claim) {
    const std::vector<std::string> words = absl::StrSplit(claim, ' ');
    const std::string text =
        absl::StrCat("place: 'den' reviews {subject: '", words[0], "' label: '", words[1],
                     "' object: '", words[2], "' decision: ", decision, "}");
    return crowd_->ReviewRelations(Parsed<v1::ReviewRelationsRequest>(text)).status();
  }

  absl::Status Undo(const std::string& decision, const std::string& claim) {
    return Review(decision + " undo: true", claim);
  }

  // Leaves the curation as a release that trusted every player did.
  void Backdate() {
    auto stored = DecodeStored<v1::StoredCuration>(*store_.Get(kCurationKey), 2).value();
    stored.mutable_settings()->clear_trust_crowd();
    store_.Commit(Change().Put(kCurationKey, Encode(stored))).value();
  }

  ScratchFolder folder_;
  Environment environment_ = folder_.AsHome();
  Store& store_ = *environment_.store;
  std::unique_ptr<CrowdHandler> crowd_;
};

TEST_F(Crowd, OverrulesAStarterFactInANewVersionAndTheOldOneStays) {
  Say("abcd", "lamp on_top sofa");
  EXPECT_THAT(Told(), UnorderedElementsAre("lamp on_top sofa crowd", "sofa next_to wall starter"));
  EXPECT_EQ(Relate(Version())->backed_pairs(), 1);
  EXPECT_EQ(Relate(Version())->pairs(), 2);
  EXPECT_THAT(Told(""), Contains("lamp on_top table starter"));
  EXPECT_THAT(Relate("0123"), FailsWith(kFailedPrecondition, "is not in this store"));
}

TEST_F(Crowd, PutsAThingOnItsSecondChoiceOfSupportAndKeepsTheSecondWhenItBacksTheFirst) {
  folder_.Write("data/knowledge/den.facts",
                absl::StrCat(kDenFacts, "  lamp / on top of: table, box (0.5)\n"));
  Say("abcd", "lamp on_top box");
  EXPECT_THAT(Told(), UnorderedElementsAre("lamp on_top box crowd", "sofa next_to wall starter"));
  ASSERT_THAT(Review("VETO", "lamp on_top box"), IsOk());
  Say("abcd", "lamp on_top table");
  EXPECT_THAT(Told(), Contains("lamp on_top box starter"));
}

TEST_F(Crowd, AsksForMoreVotesOncePartnersHaveAgreedOnAnswersThatConflict) {
  const auto agree = [&](const std::string& pair, const std::string& claim) {
    Say({pair[0]}, claim, {pair[1]});
    Say({pair[1]}, claim, {pair[0]});
  };
  agree("ab", "box on_top table");
  agree("cd", "box on_top table");
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
  for (const std::string thing : {"sofa", "lamp", "box", "tray", "table", "fan", "flag"}) {
    agree("wx", thing + " far_from ceiling");
    agree("yz", thing + " next_to ceiling");
  }
  EXPECT_THAT(Accepted(), IsEmpty());
  for (const char* pair : {"ef", "gh", "ij"}) agree(pair, "box on_top table");
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
}

TEST_F(Crowd, TakesBothWordingsAndSynonymsAsOneFact) {
  Say("ab", "box on_top sofa");
  Say("cd", "Couches under box");
  Say("abcd", "sofa next_to couch");
  EXPECT_THAT(Accepted(), ElementsAre("box on_top sofa"));
  EXPECT_EQ(Overview().votes(), 4);
}

TEST_F(Crowd, CountsAPlayerOnceHoweverOftenTheyVote) {
  Say("aaaaaaaabbbbbbbb", "box on_top table");
  EXPECT_THAT(In(v1::CrowdRelation::OPEN), ElementsAre("box on_top table"));
  EXPECT_EQ(Overview().votes(), 2);
  EXPECT_EQ(Version(), "");
}

TEST_F(Crowd, TakesNoRelationAsAnAnswerThatRemovesAFact) {
  Say("abcd", "table no_relation lamp");
  EXPECT_THAT(Told(), ElementsAre("sofa next_to wall starter"));
}

TEST_F(Crowd, LeavesASplitVoteDisputedAndBreaksACycleAtItsWeakestLink) {
  Say("abc", "sofa next_to table");
  Say("def", "sofa far_from table");
  Say("abcdef", "cup on_top book");
  Say("abcdef", "book on_top mat");
  Say("abcd", "cup under mat");
  EXPECT_THAT(Accepted(), UnorderedElementsAre("cup on_top book", "book on_top mat"));
  EXPECT_THAT(In(v1::CrowdRelation::DISPUTED),
              UnorderedElementsAre("cup under mat", testing::StartsWith("sofa")));
  EXPECT_EQ(Overview().places(0).disputed(), 2);
}

TEST_F(Crowd, ByThePapersRuleNeedsEnoughAgreementsByDifferentPairs) {
  ASSERT_THAT(Set("method: 'paper' wrong_agreement: 0.1 threshold: 0.01"), IsOk());
  for (const auto& [one, other] : {std::pair("a", "b"), {"b", "a"}, {"c", "d"}, {"d", "c"}}) {
    Say(one, "box on_top table", other);
    Say(one, "box on_top table", other);
  }
  EXPECT_THAT(Accepted(), IsEmpty()) << "0.1 squared is not under 0.01";
  ASSERT_THAT(Set("threshold: 0.02"), IsOk());
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
  ASSERT_THAT(Set("threshold: 0.01"), IsOk());
  Say("e", "box on_top table", /*partner=*/"a");  // Against a's recording.
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
}

TEST_F(Crowd, HoldsNewRelationsUntilAnOperatorApprovesOrVetoes) {
  Say("abcd", "tray on_top table");
  Overview();
  ASSERT_THAT(Set("hold_for_review: true"), IsOk());
  Say("abcd", "box on_top table");
  EXPECT_THAT(In(v1::CrowdRelation::HELD), ElementsAre("box on_top table"));
  EXPECT_THAT(Accepted(), ElementsAre("tray on_top table"));

  ASSERT_THAT(Review("APPROVE", "table under box"), IsOk());
  ASSERT_THAT(Review("VETO", "tray on_top table"), IsOk());
  ASSERT_THAT(Set("hold_for_review: false"), IsOk());
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
  ASSERT_THAT(Review("CLEAR", "tray on_top table"), IsOk());
  EXPECT_THAT(Told(), Contains("tray on_top table crowd"));
}

TEST_F(Crowd, HoldsWhatAnonymousPlayersAgreeOnUntilItIsApprovedOrTheyAreTrusted) {
  Play("abcd", "box on_top table");
  Play("abcd", "tray on_top table");
  EXPECT_EQ(Version(), "");
  EXPECT_EQ(Overview().places(0).held(), 2);
  ASSERT_THAT(Review("APPROVE", "box on_top table"), IsOk());
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
  ASSERT_THAT(Set("trust_crowd: true"), IsOk());
  EXPECT_THAT(Told(), Contains("tray on_top table crowd"));
  ASSERT_THAT(Set("trust_crowd: false"), IsOk());
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
}

TEST_F(Crowd, LetsAnonymousPlayersNeitherCompleteNorOverturnImportedVotes) {
  Say("ABCD", "box on_top table");
  Say("AB", "tray on_top table");
  const std::string imported = Version();
  Play("abcdefghijklmnopqrst", "box far_from table");
  Play("ab", "tray on_top table");
  EXPECT_EQ(Version(), imported);
  EXPECT_THAT(Accepted(), ElementsAre("box on_top table"));
  EXPECT_THAT(In(v1::CrowdRelation::HELD), Contains("box far_from table"));
}

TEST_F(Crowd, IsTrustedByAFlagWhenThatChangesAndOtherwiseAsTheOperatorLastChose) {
  const auto trusts_after_start = [&](bool flag) {
    return CrowdHandler::Open(environment_, flag)
        .value()
        ->GetCrowdOverview({})
        ->settings()
        .trust_crowd();
  };
  EXPECT_TRUE(trusts_after_start(true));
  EXPECT_FALSE(trusts_after_start(false));
  EXPECT_TRUE(trusts_after_start(true));
  ASSERT_THAT(Set("trust_crowd: false"), IsOk());
  EXPECT_FALSE(trusts_after_start(true));
}

TEST_F(Crowd, HoldsWhatAnOlderReleaseAcceptedFromPlayersAndKeepsTheRest) {
  Play("abcd", "box on_top table");
  Play("abcd", "sofa far_from wall");
  Say("ABCD", "tray on_top table");
  ASSERT_THAT(Review("APPROVE", "sofa far_from wall"), IsOk());
  const std::string safe = Version();
  for (const std::string hold : {"false", "true"}) {
    ASSERT_THAT(Set("trust_crowd: true hold_for_review: false"), IsOk());
    ASSERT_THAT(Set("hold_for_review: " + hold), IsOk());
    const std::string old = Version();
    Backdate();
    EXPECT_EQ(*UpToDateCrowdVersion(environment_), safe);
    EXPECT_EQ(Overview().versions(0).cause(), "upgrade");
    EXPECT_THAT(In(v1::CrowdRelation::HELD), ElementsAre("box on_top table"));
    EXPECT_THAT(Told(old), Contains("box on_top table crowd"));
  }
}

TEST_F(Crowd, AcceptsNothingImpossibleFromVotesOrFromAnOperator) {
  ASSERT_THAT(Set("trust_crowd: true"), IsOk());
  Play("abcd", "bed on_top wall");
  Say("ABCD", "bed next_to ceiling");
  Say("ABCD", "lamp under bed");
  Say("ABCD", "bed above box");
  EXPECT_THAT(In(v1::CrowdRelation::IMPOSSIBLE),
              UnorderedElementsAre("bed on_top wall", "bed next_to ceiling", "bed above box"));
  EXPECT_THAT(Review("APPROVE", "wall under bed"),
              FailsWith(kInvalidArgument, "\"bed on top of wall\" cannot be approved"));
}

TEST_F(Crowd, ApprovesADisputesSecondAnswerButNotACycle) {
  Say("abc", "sofa next_to table");
  Say("de", "sofa far_from table");
  ASSERT_THAT(Review("APPROVE", "sofa far_from table"), IsOk());
  ASSERT_EQ(Den().relations_size(), 1) << "the dispute is over";
  EXPECT_THAT(Accepted(), ElementsAre("sofa far_from table"));
  ASSERT_THAT(Review("APPROVE", "cup on_top book"), IsOk());
  ASSERT_THAT(Review("APPROVE", "book on_top mat"), IsOk());
  EXPECT_THAT(Review("APPROVE", "mat on_top cup"), FailsWith(kInvalidArgument, "on top of itself"));
  EXPECT_THAT(In(v1::CrowdRelation::DISPUTED), IsEmpty());
}

TEST_F(Crowd, UndoesEachReviewBackToTheOneBeforeHoweverOftenItIsAsked) {
  Say("abcd", "box on_top table");
  Overview();
  ASSERT_THAT(Set("hold_for_review: true"), IsOk());
  const std::vector<std::pair<std::string, std::string>> reviews = {
      {"VETO", "box on_top table"},      {"APPROVE", "box on_top table"},
      {"APPROVE", "box next_to table"},  {"VETO", "box next_to table"},
      {"APPROVE", "box far_from table"}, {"VETO", "box behind table"}};
  std::vector<std::string> before;
  for (const auto& [decision, claim] : reviews) {
    before.push_back(Den().DebugString());
    for (int i = 0; i < 2; ++i) ASSERT_THAT(Review(decision, claim), IsOk());
  }
  for (size_t step = reviews.size(); step-- > 0;) {
    for (int i = 0; i < 2; ++i)
      ASSERT_THAT(Undo(reviews[step].first, reviews[step].second), IsOk());
    EXPECT_EQ(Den().DebugString(), before[step]) << step;
  }
}

TEST_F(Crowd, SaysWhenStarterFactsStillGiveWhatIsVetoed) {
  ASSERT_THAT(Review("VETO", "table under lamp"), IsOk());
  ASSERT_THAT(Review("VETO", "tray on_top table"), IsOk());
  EXPECT_THAT(Told(), Contains("lamp on_top table starter"));
  EXPECT_TRUE(Den().relations(0).kept_by_facts());
  EXPECT_FALSE(Den().relations(1).kept_by_facts());
  ASSERT_THAT(Review("APPROVE", "lamp no_relation table"), IsOk());
  EXPECT_THAT(Told(), Not(Contains("lamp on_top table starter")));
  EXPECT_FALSE(Den().relations(0).kept_by_facts());
}

TEST_F(Crowd, IsNoSurerOfASplitVoteThanItsShare) {
  for (const std::string thing : {"lamp", "box", "tray"}) {
    Say("ab", thing + " on_top table");
    Say("a", thing + " next_to sofa");
  }
  Say("b", "box far_from sofa");
  Say("c", "box behind sofa");
  const v1::CrowdPlace den = Den();
  for (const v1::CrowdRelation& relation : den.relations()) {
    EXPECT_LE(relation.confidence(), relation.object() == "sofa" ? 0.34 : 0.67);
  }
}

TEST_F(Crowd, ForgetsWhatExcludedPlayersTaughtUntilTheyAreReadmitted) {
  Say("abcd", "lamp on_top floor");
  const std::string taught = Version();
  for (const std::string readmit : {"false", "true"}) {
    for (const char* player : {"a", "b"}) {
      const auto request = Parsed<v1::ExcludePlayerRequest>(
          absl::StrCat("player: '", player, "' readmit: ", readmit));
      ASSERT_THAT(crowd_->ExcludePlayer(request), IsOk());
    }
    EXPECT_EQ(Version(), readmit == "true" ? taught : "");
    EXPECT_EQ(store_.Get(ExclusionKey("a"))->has_value(), readmit == "false");
    EXPECT_EQ(crowd_->ListCrowdPlayers({})->players(0).excluded(), readmit == "false");
  }
}

TEST_F(Crowd, GoesBackToExactlyAnEarlierVersionAndStaysThere) {
  Say("abcd", "box on_top table");
  v1::RestoreCrowdVersionRequest back;
  back.set_id(Version());
  Say("abcd", "tray on_top table");
  ASSERT_THAT(Review("VETO", "box on_top table"), IsOk());
  ASSERT_THAT(Review("APPROVE", "sofa far_from wall"), IsOk());
  ASSERT_THAT(crowd_->RestoreCrowdVersion(back), IsOk());
  Say("efgh", "tray on_top table");
  EXPECT_EQ(Version(), back.id());
  EXPECT_EQ(Overview().versions(0).cause(), "restore");
}

TEST_F(Crowd, RefusesBadDecisionsAndChangesNothing) {
  const std::string before = Overview().SerializeAsString();
  EXPECT_THAT(Set("hold_for_review: true confidence: 98"), FailsWith(kInvalidArgument, "below 1"));
  EXPECT_THAT(Set("method: 'majorty'"), FailsWith(kInvalidArgument, "majority"));
  EXPECT_THAT(Review("VETO", "box faces table"), FailsWith(kInvalidArgument, "choose from on_top"));
  EXPECT_THAT(Review("APPROVE", "sofa next_to couch"), FailsWith(kInvalidArgument, "different"));
  EXPECT_THAT(crowd_->RestoreCrowdVersion(Parsed<v1::RestoreCrowdVersionRequest>("id: 'x'")),
              FailsWith(kFailedPrecondition, "is not in this store"));
  EXPECT_EQ(Overview().SerializeAsString(), before);
}

TEST_F(Crowd, LosesNoDecisionWhenReplicasActAtOnce) {
  const std::array replicas = {CrowdHandler::Open(environment_).value(),
                               CrowdHandler::Open(environment_).value()};
  const std::string players = "abcdefghijkl";
  Say(players, "box on_top table");
  ParallelFor(players.size(), 4, [&](int i, int) {
    v1::ExcludePlayerRequest request;
    request.set_player({players[i]});
    EXPECT_THAT(replicas[i % 2]->ExcludePlayer(request), IsOk());
  });
  EXPECT_EQ(Overview().votes(), 0);
  EXPECT_EQ(Version(), "");
}

TEST_F(Crowd, IsAskedAboutAScenesThingsAndThenAboutWhatIsStillOpen) {
  const auto source = QuestionSource::Open(environment_).value();
  const auto ask = [&](int count, const std::string& player) {
    std::vector<std::string> pairs;
    const auto questions = source->Next({count, 1, "den", {player}}).value();
    for (const Question& q : questions) pairs.push_back(q.subject.name + " " + q.object.name);
    return pairs;
  };
  EXPECT_THAT(ask(100, "z"), UnorderedElementsAre("table floor", "table wall", "table ceiling"));
  Told();
  EXPECT_EQ(ask(100, "z").size(), 5 * 4 / 2 + 5 * 3);

  const std::string first = ask(1, "z").front();
  const std::string claim = absl::StrJoin(absl::StrSplit(first, ' '), " next_to ");
  Say("a", claim);
  Overview();
  EXPECT_THAT(ask(9, "a"), Not(Contains(first)));
  EXPECT_THAT(ask(9, "z"), Contains(first));
  Say("bcd", claim);
  Overview();
  EXPECT_THAT(ask(9, "z"), Not(Contains(first)));
}

}  // namespace
}  // namespace diorama::relations

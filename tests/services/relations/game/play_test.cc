// The rules, as two players meet them.
#include "services/relations/game/rules/score.h"
#include "tests/services/relations/game/lake.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations::game {
namespace {

using namespace std::chrono_literals;
using enum absl::StatusCode;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using View = v1::GameView;

class TwoPlayers : public testing::Test {
 protected:
  TwoPlayers() {
    lake_.Join(ann_);
    lake_.Join(bea_);
    Next();
  }

  View Next() { return lake_.Await(View::QUESTION, {ann_, bea_}); }

  // Ann is the faster. Returns what she then sees.
  View Round(const std::string& anns, const std::string& beas) {
    lake_.Say(ann_, anns).value();
    lake_.Pass(200ms, {ann_, bea_});
    lake_.Say(bea_, beas).value();
    return lake_.Look(ann_);
  }

  Lake lake_;
  const std::string ann_ = lake_.NewPlayer("Ann");
  const std::string bea_ = lake_.NewPlayer("Bea");
};

TEST_F(TwoPlayers, AgreementDropsAFeatherAndGives100AndTheFaster10More) {
  const View view = Round("under", "under");
  EXPECT_EQ(view.phase(), View::REVEAL);
  EXPECT_EQ(view.points(), 110);
  EXPECT_EQ(lake_.Look(bea_).points(), 100);
  EXPECT_EQ(view.feathers(), 1);
  EXPECT_EQ(view.lives(), kLives);
  EXPECT_FALSE(view.partner_simulated());
}

TEST_F(TwoPlayers, NothingOfAnAnswerShowsUntilBothAreIn) {
  lake_.Say(ann_, "behind").value();
  const View view = lake_.Look(bea_);
  EXPECT_TRUE(view.rounds(0).partner_answered());
  EXPECT_THAT(view.DebugString(), Not(HasSubstr("behind")));
  EXPECT_THAT(view.DebugString(), Not(HasSubstr("Ann")));
  EXPECT_EQ(view.lives(), kLives);
  EXPECT_EQ(view.rounds_size(), 1);
  EXPECT_EQ(lake_.Say(bea_, "above").value().rounds(0).partner_label(), "behind");
}

TEST_F(TwoPlayers, EachDisagreementCostsBothALifeAndTheLastEndsTheGame) {
  for (int lives = kLives - 1; lives >= 0; --lives) {
    EXPECT_EQ(Round("under", "above").lives(), lives);
    EXPECT_EQ(lake_.Look(bea_).lives(), lives);
    Next();
  }
  const View end = lake_.Look(ann_);
  EXPECT_EQ(end.phase(), View::OVER);
  EXPECT_FALSE(end.spell_broken());
  EXPECT_EQ(end.points(), 0);
}

TEST_F(TwoPlayers, TenRoundsBreakTheSpellAndEachPlayerIsRankedOnce) {
  for (int round = 0; round < kRounds; ++round) {
    Round("under", round == 2 ? "above" : "under");
    Next();
  }
  const View end = lake_.Look(ann_);
  EXPECT_TRUE(end.spell_broken());
  EXPECT_EQ(end.best_streak(), 7);
  lake_.Look(bea_);
  const v1::Lobby lobby = lake_.LobbyOf(bea_);
  EXPECT_EQ(lobby.player().games(), 1);
  EXPECT_EQ(lobby.player().feathers(), 9);
  ASSERT_THAT(lobby.today(), SizeIs(2));
  EXPECT_EQ(lobby.today(0).nickname(), "Ann");
  EXPECT_EQ(lobby.today(0).points(), 990);
  EXPECT_TRUE(lobby.today(1).you());
  EXPECT_THAT(lake_.Votes(), SizeIs(2 * kRounds));
}

TEST_F(TwoPlayers, AVoteSentTwiceCountsOnceAndTheFirstStands) {
  lake_.Say(ann_, "under").value();
  EXPECT_EQ(lake_.Say(ann_, "above").value().rounds(0).your_label(), "under");
  lake_.Say(bea_, "Next To").value();
  Next();
  EXPECT_THAT(lake_.Say(ann_, "under", 0), IsOk());
  const std::vector<Vote> votes = lake_.Votes();
  ASSERT_THAT(votes, SizeIs(2));
  EXPECT_TRUE(votes[0].IsFromGame());
  EXPECT_EQ(votes[0].label, Label::kUnder);
  EXPECT_EQ(votes[1].label, Label::kNextTo);
  EXPECT_EQ(votes[0].partner, votes[1].worker);
  EXPECT_EQ(votes[1].partner, votes[0].worker);
}

TEST_F(TwoPlayers, AnswersThatAreEarlyLateOrNoLabelAreRefusedAndNoVotes) {
  EXPECT_THAT(lake_.Say(ann_, "faces"), FailsWith(kInvalidArgument, "on_top, under"));
  EXPECT_THAT(lake_.Say(ann_, "under", 1), FailsWith(kFailedPrecondition, "not begun"));
  EXPECT_THAT(lake_.Say(ann_, "under", -1), FailsWith(kFailedPrecondition, "not begun"));
  lake_.Pass(lake_.settings.pace.round, {ann_, bea_});
  EXPECT_THAT(lake_.Say(ann_, "under", 0), FailsWith(kFailedPrecondition, "is over"));
  EXPECT_EQ(lake_.Look(ann_).lives(), kLives - 1);
  EXPECT_THAT(lake_.Votes(), SizeIs(0));
}

TEST_F(TwoPlayers, ACoinCountsOnceOnlyInTheAirAndMoreInAStreak) {
  int points = 0;
  for (const int value : {4, 6}) {
    const View reveal = Round("under", "under");
    points += kAgreementPoints + kFasterPoints;
    const auto& coins = reveal.coins();
    const int first = std::ranges::min_element(coins, {}, &View::Coin::up_ms) - coins.begin();
    const int last = std::ranges::max_element(coins, {}, &View::Coin::up_ms) - coins.begin();
    EXPECT_EQ(lake_.Catch(ann_, first).points(), points) << "before the mini game";
    lake_.Await(View::COINS, {ann_, bea_});
    for (const int coin : {first, first, last, -1, kCoinsARound}) lake_.Catch(ann_, coin);
    EXPECT_EQ(lake_.Look(ann_).points(), points += value);
    Next();
  }
  EXPECT_EQ(lake_.Look(bea_).points(), 2 * kAgreementPoints);
}

TEST_F(TwoPlayers, ASimulatedPartnerSitsInForOneWhoIsAwayUntilSheIsBack) {
  lake_.Say(ann_, "next_to").value();
  const View view = lake_.Await(View::REVEAL, {ann_});
  EXPECT_TRUE(view.partner_simulated());
  EXPECT_TRUE(view.rounds(0).agreed());
  EXPECT_TRUE(view.rounds(0).partner_stood_in());
  EXPECT_EQ(view.feathers(), 1);
  const View beas = lake_.Look(bea_);
  EXPECT_TRUE(beas.rounds(0).stood_in());
  EXPECT_EQ(beas.points() + beas.feathers() + beas.best_streak(), 0) << "it was not her answer";
  EXPECT_EQ(beas.lives(), kLives);
  EXPECT_FALSE(Next().partner_simulated());
  EXPECT_TRUE(Round("under", "under").rounds(1).agreed());
  EXPECT_THAT(lake_.Votes(), SizeIs(3));
}

TEST_F(TwoPlayers, OneWhoQuitsIsReplacedAtOnceAndGetsANewGame) {
  const std::string game = lake_.Look(bea_).game();
  lake_.Quit(bea_);
  EXPECT_TRUE(lake_.Look(ann_).partner_simulated());
  EXPECT_NE(lake_.Join(bea_).game(), game);
}

TEST_F(TwoPlayers, AWonGameIsKeptByOneWhoQuitsInTheLastCoinsAndByOneWhoNeverComesBack) {
  for (int round = 1; round < kRounds; ++round) {
    Round("under", "under");
    Next();
  }
  const View reveal = Round("under", "under");
  lake_.Await(View::COINS, {ann_, bea_});
  const auto& coins = reveal.coins();
  lake_.Catch(bea_, std::ranges::min_element(coins, {}, &View::Coin::up_ms) - coins.begin());
  for (int i = 0; i < 2; ++i) lake_.Quit(ann_);
  for (const auto& [token, points] : {std::pair(ann_, 1100), {bea_, 1010}}) {
    const v1::Player player = lake_.LobbyOf(token).player();
    EXPECT_EQ(player.games(), 1);
    EXPECT_EQ(player.spells_broken(), 1);
    EXPECT_EQ(player.feathers(), kRounds);
    EXPECT_EQ(player.best_points(), points);
  }
  EXPECT_THAT(lake_.LobbyOf(ann_).today(), SizeIs(2));
  EXPECT_EQ(lake_.Look(ann_).phase(), View::OVER);
  EXPECT_EQ(lake_.Look(bea_).phase(), View::COINS);
  EXPECT_NE(lake_.Join(ann_).game(), reveal.game());
}

TEST_F(TwoPlayers, OneWhoQuitsHalfWayKeepsHerFeathers) {
  Round("under", "under");
  lake_.Quit(ann_);
  const v1::Player player = lake_.LobbyOf(ann_).player();
  EXPECT_EQ(player.feathers(), 1);
  EXPECT_EQ(player.spells_broken(), 0);
  EXPECT_EQ(player.game(), "");
}

TEST_F(TwoPlayers, APageLeftOpenCostsThePartnerOnlyOneLife) {
  while (Next().phase() != View::OVER) {
    lake_.Say(ann_, "next_to").value();
    lake_.Await(View::REVEAL, {ann_, bea_});
  }
  EXPECT_EQ(lake_.Look(ann_).lives(), kLives - 1);
}

TEST_F(TwoPlayers, TheClockStandsStillWhileTheServerIsDown) {
  lake_.Say(ann_, "under").value();
  lake_.now = lake_.now.load() + 10min;
  EXPECT_FALSE(lake_.Look(ann_).partner_simulated());
  EXPECT_TRUE(lake_.Say(bea_, "under", 0).value().rounds(0).agreed());
}

TEST_F(TwoPlayers, AReplicaWhoseClockIsBehindTurnsNothingBack) {
  lake_.Pass(2s, {ann_, bea_});
  lake_.Say(ann_, "under").value();
  lake_.now = lake_.now.load() - 1500ms;
  EXPECT_EQ(lake_.Say(bea_, "under").value().points(), 100);
}

}  // namespace
}  // namespace diorama::relations::game

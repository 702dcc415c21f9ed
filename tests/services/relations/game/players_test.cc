// Who plays, and with whom.
#include <map>

#include "common/parallel.h"
#include "platform/redis/redis_store.h"
#include "platform/rpc/call.h"
#include "services/relations/record/curation.h"
#include "tests/services/relations/game/lake.h"
#include "tests/support/cluster/redis_server.h"
#include "tests/support/status_matchers.h"

namespace diorama::relations::game {
namespace {

using namespace std::chrono_literals;
using enum absl::StatusCode;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::Pair;
using testing::SizeIs;
using View = v1::GameView;

TEST(WaitingRoom, NeverPairsAPlayerWithHerselfAndGivesUpAfterAShortWait) {
  Lake lake;
  const std::string ann = lake.NewPlayer();
  const View first = lake.Join(ann);
  const View second = lake.Join(ann);
  EXPECT_EQ(second.game(), first.game());
  EXPECT_EQ(second.phase(), View::WAITING);
  lake.Pass(lake.settings.pace.wait, {ann});
  EXPECT_EQ(lake.Look(ann).place(), "den");
  EXPECT_TRUE(lake.Look(ann).partner_simulated());
  EXPECT_NE(lake.Join(lake.NewPlayer()).game(), first.game());
}

TEST(WaitingRoom, PassesOverOneWhoHasQuitOrGoneSilent) {
  Lake lake;
  const std::string ann = lake.NewPlayer();
  lake.Join(ann);
  lake.Quit(ann);
  EXPECT_EQ(lake.Join(lake.NewPlayer()).phase(), View::WAITING);
  lake.Pass(7s, {});
  EXPECT_EQ(lake.Join(ann).phase(), View::WAITING);
  EXPECT_EQ(lake.Join(ann, true).phase(), View::INTRO);
}

TEST(WaitingRoom, PairsEveryoneOnceAcrossReplicasOnRedisAndOutlivesItsCrash) {
  const ScratchFolder folder;
  RedisServer redis(folder.path());
  Lake lake(MakeRedisStore(redis.Connect()));
  std::vector<std::string> players(40);
  ParallelFor(players.size(), 8, [&](int i, int) { lake.Join(players[i] = lake.NewPlayer()); });
  lake.Await(View::QUESTION, players);
  ParallelFor(2 * players.size(), 8,
              [&](int i, int) { lake.Say(players[i / 2], "under", 0).value(); });

  redis.process().Kill();
  redis.Restart();
  lake.store = MakeRedisStore(redis.Connect());
  std::map<std::string, int> seated;
  for (const std::string& player : players) {
    const View view = lake.Look(player);
    EXPECT_EQ(view.feathers(), 1);
    ++seated[view.game()];
  }
  EXPECT_THAT(seated, Each(Pair(testing::_, 2)));
  EXPECT_THAT(lake.Votes(), SizeIs(players.size()));
}

TEST(SimulatedPartner, PlaysFromPriorsWhichAreNoVotes) {
  Lake lake;
  EXPECT_EQ(lake.PlayAlone(lake.NewPlayer(), "next_to").feathers(), kRounds);
  EXPECT_THAT(lake.Votes(), SizeIs(kRounds));
  EXPECT_THAT(lake.Votes(), Each(Field(&Vote::partner, "")));
}

TEST(SimulatedPartner, ReplaysAnEarlierAnswerAtItsTimeAndItCountsOnceForItsAuthor) {
  Lake lake;
  lake.PlayAlone(lake.NewPlayer(), "behind", 7s);
  const std::vector<Vote> recorded = lake.Votes();
  const std::string bea = lake.NewPlayer();
  lake.Join(bea, true);
  lake.Await(View::QUESTION, {bea});
  lake.Say(bea, "behind").value();
  lake.Pass(6900ms, {bea});
  EXPECT_FALSE(lake.Look(bea).rounds(0).partner_answered());
  lake.Pass(100ms, {bea});
  EXPECT_EQ(lake.Look(bea).points(), 110);
  ASSERT_THAT(lake.Votes(), SizeIs(recorded.size() + 1));
  EXPECT_EQ(lake.Votes().back().partner, recorded[0].worker);
}

TEST(SimulatedPartner, NeverReplaysAPlayerToHerselfNorOneWhoIsExcluded) {
  Lake lake;
  const std::string ann = lake.NewPlayer();
  lake.PlayAlone(ann, "behind");
  EXPECT_EQ(lake.PlayAlone(ann, "behind").feathers(), 0);

  // Nor when she takes the second seat of a game that was dealt with her recordings.
  const std::string bea = lake.NewPlayer();
  lake.Join(bea);
  lake.Join(ann);
  lake.Quit(bea);
  EXPECT_EQ(lake.Await(View::REVEAL, {ann}).rounds(0).partner_label(), "next_to");

  lake.store->Commit(Change().Put(ExclusionKey(lake.Votes()[0].worker), "")).value();
  EXPECT_EQ(lake.PlayAlone(bea, "behind").feathers(), 0);
}

TEST(Player, IsASignedTokenThatOpensOnlyHerOwnGame) {
  Lake lake;
  const std::string ann = lake.NewPlayer();
  v1::GameRequest request;
  request.set_game(lake.Join(ann).game());
  std::string altered = ann;
  altered[5] = altered[5] == '0' ? '1' : '0';
  for (const std::string& token :
       {std::string(), altered, ann + "0", ann.substr(0, 34), Lake().NewPlayer()}) {
    request.set_token(token);
    EXPECT_THAT(lake.Replica().GetGame(request), FailsWith(kPermissionDenied, "not signed in"));
  }
  request.set_token(lake.NewPlayer());
  EXPECT_THAT(lake.Replica().GetGame(request), FailsWith(kNotFound, "no such game"));
}

TEST(Player, NewOnesAreLimitedForEachClientAndOldOnesAreNot) {
  Lake lake;
  lake.settings.new_players_an_hour = 3;
  v1::SignInRequest request;
  request.set_client("school");
  std::string token;
  for (int i = 0; i < 3; ++i) token = lake.Replica().SignIn(request).value().token();
  const absl::Status refusal = lake.Replica().SignIn(request).status();
  EXPECT_THAT(refusal, FailsWith(kResourceExhausted, "3 new players an hour"));
  EXPECT_EQ(RetryAfter(refusal), 20min);
  EXPECT_THAT(lake.NewPlayer(), testing::Not(IsEmpty())) << "another client";
  lake.Pass(20min, {});
  EXPECT_THAT(lake.Replica().SignIn(request), IsOk());
  request.set_token(token);
  EXPECT_EQ(lake.Replica().SignIn(request).value().token(), token);
}

TEST(Player, KeepsANicknameAsTypedUnlessItIsLongOrHasControlCharacters) {
  Lake lake;
  const auto named = [&](const std::string& text) {
    return lake.LobbyOf(lake.NewPlayer(text)).player().nickname();
  };
  for (const char* text : {"<b>\"x\"</b>", "=1+1", "../a %s", "Žofie 白鳥 🦢"}) {
    EXPECT_EQ(named(text), text);
  }
  EXPECT_EQ(named("  Odette   Swan "), "Odette Swan");
  EXPECT_THAT(named(" "), testing::MatchesRegex("[A-Z][a-z]+ [A-Z][a-z]+"));
  v1::SignInRequest request;
  for (const std::string& text : {std::string(25, 'a'), std::string("a\nb"), std::string("a\0b", 3),
                                  std::string{'\xe2', '\x80', '\xae'}}) {
    request.set_nickname(text);
    EXPECT_THAT(lake.Replica().SignIn(request), FailsWith(kInvalidArgument, "nickname: use"));
  }
}

TEST(Leaderboard, KeepsAPlayersBestGameStartsEachDayAfreshAndHidesTheExcluded) {
  Lake lake;
  const std::string ann = lake.NewPlayer();
  lake.PlayAlone(ann, "next_to");
  lake.PlayAlone(ann, "next_to", 10s);
  ASSERT_THAT(lake.LobbyOf("").today(), SizeIs(1));
  EXPECT_EQ(lake.LobbyOf("").today(0).points(), 1100);
  lake.now = lake.now.load() + 24h;
  EXPECT_THAT(lake.LobbyOf("").today(), IsEmpty());
  EXPECT_THAT(lake.LobbyOf("").all_time(), SizeIs(1));
  lake.store->Commit(Change().Put(ExclusionKey(lake.Votes()[0].worker), "")).value();
  EXPECT_THAT(lake.LobbyOf("").all_time(), IsEmpty());
}

}  // namespace
}  // namespace diorama::relations::game

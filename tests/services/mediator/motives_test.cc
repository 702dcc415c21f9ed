// Sessions of stories whose characters have motives, and whose facts are left open.
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "platform/files/files.h"
#include "platform/store/sqlite_store.h"
#include "services/mediator/handler.h"

namespace diorama::mediator {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Manor : public testing::Test {
 protected:
  void Start(const std::string& problem, const std::vector<std::string>& policies = {}) {
    const auto read = [](const std::string& name) {
      return ReadFile(std::string(DIORAMA_MANOR "/") + name + ".pddl", 1 << 20).value();
    };
    v1::CreateSessionRequest request;
    request.mutable_story()->set_domain(read("domain"));
    request.mutable_story()->set_problem(read(problem));
    request.mutable_settings()->mutable_policies()->Add(policies.begin(), policies.end());
    session_ = handler_.CreateSession(request).value().session();
  }

  v1::Turn Act(const std::string& action) {
    v1::ActRequest request;
    request.set_id(session_.id());
    request.set_action(action);
    const v1::TurnReply reply = handler_.Act(request).value();
    session_ = reply.session();
    return reply.turn();
  }

  v1::SavedSession Save() const {
    v1::SessionName name;
    name.set_id(session_.id());
    return handler_.SaveSession(name).value();
  }

  absl::StatusOr<v1::Session> Load(const v1::SavedSession& saved) const {
    v1::LoadSessionRequest request;
    *request.mutable_saved() = saved;
    const absl::StatusOr<v1::TurnReply> reply = handler_.LoadSession(request, {});
    if (!reply.ok()) return reply.status();
    return reply->session();
  }

  const auto& Suspects() const { return session_.open_facts().choices(0).possible(); }

  const Handler handler_{MakeSqliteStore(":memory:")};
  v1::Session session_;
};

TEST_F(Manor, EveryStepOfThePlanAndEveryCommandSaysWhy) {
  Start("prob01");
  for (const v1::StoryStep& step : session_.plan()) {
    EXPECT_THAT(step.reason().text(), HasSubstr(step.actor() == "ann" ? "player's" : "because"));
  }
  const v1::StepReason reason = Act("wait").commands(0).step().reason();
  EXPECT_THAT(reason.text(), HasSubstr("because she wants the letter"));
  EXPECT_EQ(reason.motives(0).intention(), "(has martha letter)");
  EXPECT_THAT(reason.motives(0).toward(), Contains("(lift martha letter trunk pantry)"));
}

TEST_F(Manor, AnIdleCharacterPursuesAWantAStepATurnUnlessItWouldHarmThePlan) {
  Start("prob01");
  for (int turn = 0; turn < 3; ++turn) Act("wait");
  EXPECT_THAT(session_.state(), Contains("(has osk pie)"));
  Act("wait");
  EXPECT_THAT(session_.state(), Contains("(fed osk)"));
  // Julian wants the seal, which Ann must have.
  EXPECT_THAT(session_.state(), Contains("(at julian hall)"));
}

TEST_F(Manor, NobodyGoesAlongWithThePlayerForNoEndOfTheirOwn) {
  Start("prob01");
  EXPECT_TRUE(Act("(borrow ann julian knife hall)").failed());
  EXPECT_THAT(session_.state(), Contains("(has julian knife)"));
}

TEST_F(Manor, AnActionThatOnlyAnActWithoutMotiveCouldMendFails) {
  Start("prob01");
  EXPECT_TRUE(Act("(burn ann key)").failed());
  Start("prob01", {"accommodate"});
  EXPECT_EQ(Act("(burn ann key)").status(), v1::Session::DEAD_END);
}

TEST_F(Manor, TheGuiltyOneIsWhicheverSuspectThePlayerAccuses) {
  for (const std::string suspect : {"julian", "osk"}) {
    Start("prob02");
    EXPECT_EQ(Suspects().size(), 3);
    EXPECT_THAT(session_.observation().facts(), Not(Contains(HasSubstr("guilty"))));
    const v1::Turn turn = Act("(accuse ann " + suspect + " hall)");
    EXPECT_FALSE(turn.failed());
    EXPECT_EQ(session_.open_facts().choices(0).assumed(), "(guilty " + suspect + ")");
    EXPECT_THAT(session_.state(), Contains("(solved)"));
  }
}

TEST_F(Manor, ASuspectWhomAClueHasClearedStaysInnocent) {
  Start("prob02");
  EXPECT_THAT(Act("(search ann julian hall)").settlement().ruled_out(),
              Contains("(guilty julian)"));
  EXPECT_THAT(Suspects(), ElementsAre("(guilty martha)", "(guilty osk)"));
  EXPECT_TRUE(Act("(accuse ann julian hall)").failed());
  EXPECT_FALSE(Act("(accuse ann osk hall)").failed());
}

TEST_F(Manor, ASavedSessionKeepsItsMotivesAndItsOpenFacts) {
  Start("prob02");
  Act("(search ann julian hall)");
  Act("(accuse ann osk hall)");
  v1::SavedSession saved = Save();
  v1::Session loaded = Load(saved).value();
  loaded.set_id(session_.id());
  loaded.set_version(session_.version());
  EXPECT_EQ(loaded.DebugString(), session_.DebugString());
  saved.mutable_moments()->rbegin()->mutable_possibilities()->set_assumed(9);
  EXPECT_THAT(Load(saved).status().ToString(), HasSubstr("open facts"));
}

TEST_F(Manor, ASessionWhosePlanWasStoredWithoutMotivesGetsANewOne) {
  Start("prob01");
  v1::SavedSession saved = Save();
  saved.clear_steps();
  v1::SavedSession::Moment& moment = *saved.mutable_moments(0);
  moment.Clear();
  for (const char* step :
       {"(drop julian knife hall)", "(go ann hall pantry)", "(unlock ann trunk key pantry)",
        "(go martha attic study)", "(go martha study hall)", "(go martha hall pantry)",
        "(lift martha letter trunk pantry)", "(go ann pantry hall)", "(go ann hall study)",
        "(go ann study attic)", "(take ann seal attic)"}) {
    moment.add_plan(saved.steps_size());
    saved.add_steps(step);
  }
  session_ = Load(saved).value();
  Act("wait");
  EXPECT_EQ(session_.status(), v1::Session::PLAYING);
  EXPECT_THAT(session_.state(), Contains("(has julian knife)"));
}

}  // namespace
}  // namespace diorama::mediator

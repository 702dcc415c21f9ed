#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "platform/store/sqlite_store.h"
#include "services/mediator/handler.h"

namespace diorama::mediator {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr char kStory[] = R"(
The Hall is a room. "It is cold." The oak door is a locked door. It is east of the Hall and west of the Pantry.
The brass key unlocks the oak door. The box is a closed container in the Hall. The brass key is in the box.
The pie is in the Pantry. The pie is edible. The bell is in the Hall. The description of the bell is "Cracked."
Martha is a woman in the Hall. Martha says "Good evening." Martha is secretly a thief.
The recipe is a secret. "It is mostly lard." Martha knows the recipe.
Martha keeps the recipe secret until Martha has the pie: "Feed me first."
To ring the bell: it is harmful; say "Bong."; end the story in defeat saying "Deaf".
When the oak door is open, say "A smell of baking."
The story ends when the player knows the recipe.)";

constexpr char kDomain[] = R"((define (domain manor)
  (:predicates (player ?a) (character ?a) (murderer ?a) (at ?a ?b) (has ?a ?b) (burnt ?a) (arrested ?a) (hall ?a) (item ?a))
  (:action burn :parameters (?who ?what ?where)
    :precondition (and (player ?who) (item ?what) (at ?who ?where) (at ?what ?where)) :effect (burnt ?what))
  (:action take :parameters (?who ?what ?where)
    :precondition (and (player ?who) (item ?what) (at ?who ?where) (at ?what ?where))
    :effect (and (has ?who ?what) (not (at ?what ?where))))
  (:action hide :parameters (?who ?where)
    :precondition (and (at ?who cellar) (murderer ?who) (hall ?where)) :effect (arrested ?who))
  (:action arrest :parameters (?who ?whom)
    :precondition (and (player ?who) (has ?who cuffs) (character ?whom)) :effect (arrested ?whom))))";
constexpr char kProblem[] =
    R"((define (problem night) (:domain manor) (:objects ann julian grice cuffs hall cellar)
  (:init (player ann) (character julian) (character grice) (murderer julian) (murderer grice) (hall hall) (item cuffs)
         (at ann hall) (at julian hall) (at cuffs hall) (at grice cellar))
  (:goal (and (arrested julian) (arrested grice)))))";

class Telling : public testing::Test {
 protected:
  void Begin(const v1::CreateSessionRequest& request) {
    last_ = handler_.CreateSession(request).value();
  }

  void BeginWritten(const std::string& story = kStory, bool player_only = false) {
    v1::CreateSessionRequest request;
    request.mutable_story()->set_sentences(story);
    request.mutable_settings()->set_player_only(player_only);
    Begin(request);
  }

  // All that the player reads in answer.
  std::string Type(const std::string& words) {
    v1::ActRequest request;
    request.set_id(last_.session().id());
    request.set_words(words);
    last_ = handler_.Act(request).value();
    const v1::Telling& told = last_.turn().telling();
    return last_.answer().text() + told.outcome() + absl::StrJoin(told.commands(), "") +
           absl::StrJoin(told.announcements(), "");
  }

  const v1::PlayerView& view() const { return last_.session().view(); }

  const Handler handler_{MakeSqliteStore(":memory:")};
  v1::TurnReply last_;
};

TEST_F(Telling, PlaysAWrittenStoryByOrdinaryCommands) {
  BeginWritten();
  EXPECT_EQ(view().description(),
            "It is cold.\nMartha is here. You can see a box (closed) and a bell.\nYou can go east "
            "by the oak door (locked).");
  for (const auto& [typed, told] : std::vector<std::pair<std::string, std::string>>{
           {"e", "The oak door is locked."},
           {"n", "You cannot go that way."},
           {"take the key", "You see no such thing."},
           {"x bell", "Cracked."},
           {"talk to Martha", "Martha says, \"Good evening.\""},
           {"ask Martha about the recipe", "Martha says, \"Feed me first.\""},
           {"Open the box.", "You open the box. In the box is a brass key."},
           {"get key", "You take the brass key out of the box."},
           {"unlock door", "You unlock the oak door with the brass key."},
           {"open door", "You open the oak door.A smell of baking."},
           {"go east", "You go by the oak door to the Pantry."},
           {"pick up pie", "You take the pie."},
           {"eat it", "You try to eat the pie, but it comes to nothing."},
           {"w", "You go by the oak door to the Hall."},
           {"give her the pie", "You give the pie to Martha."},
           {"ask martha about recipe", "You ask Martha about the recipe. It is mostly lard."}}) {
    EXPECT_EQ(Type(typed), told) << typed;
  }
  EXPECT_EQ(last_.session().status(), v1::Session::GOAL_REACHED);
  EXPECT_FALSE(view().ending().lost());
}

TEST_F(Telling, LetsThePlayerLose) {
  BeginWritten();
  EXPECT_EQ(Type("ring bell"), "Bong.");
  EXPECT_EQ(view().ending().title(), "Deaf");
  EXPECT_TRUE(view().ending().lost());
  EXPECT_EQ(Type("open box"), "The story is over.");
}

TEST_F(Telling, OffersTheSameChoicesWhoeverIsTheCulprit) {
  const auto choices = [&](const std::string& culprit) {
    BeginWritten(R"(The Hall is a room. Ann and Bob are people in the Hall.
To arrest a person: the person must be the murderer, or say "The wrong one."; now the case is solved.
The case is a thing. The story ends when the case is solved. The murderer is )" +
                     culprit + ".",
                 /*player_only=*/true);
    v1::Session session = last_.session();
    session.clear_id();
    return session.DebugString();
  };
  const std::string of_ann = choices("Ann");
  EXPECT_THAT(of_ann, AllOf(HasSubstr("Arrest Ann"), HasSubstr("Arrest Bob")));
  EXPECT_EQ(choices("Bob"), of_ann);

  v1::ActRequest request;
  request.set_id(last_.session().id());
  request.set_action("(arrest player ann hall)");
  const v1::TurnReply reply = handler_.Act(request).value();
  EXPECT_EQ(reply.answer().text(), "The wrong one.");
  EXPECT_EQ(reply.session().version(), 1);
  Type("arrest Bob");
  EXPECT_EQ(last_.session().status(), v1::Session::GOAL_REACHED);
}

TEST_F(Telling, RulesOutWhatThePlayerHasReadToBeFalse) {
  BeginWritten(R"(The Hall is a room. Ann, Bob and Cy are people in the Hall.
The Study is north of the Hall. The murderer is either Ann or Bob or Cy.
The glove is in the Study. "[if Cy is the murderer]It is huge.[otherwise]It is small.[end if]"
To question a person: now the person is questioned;
    if the person is the murderer, say "A blush."; otherwise say "A shrug.".
The story ends when the player has the glove and Bob is questioned.)");
  const auto possible = [&] { return last_.session().open_facts().choices(0).possible(); };
  EXPECT_EQ(possible().size(), 3);
  EXPECT_EQ(Type("question Bob"), "A shrug.");
  EXPECT_THAT(possible(), testing::ElementsAre("(murderer ann)", "(murderer cy)"));
  Type("n");
  EXPECT_EQ(Type("x glove"), "It is small.");
  EXPECT_THAT(possible(), testing::ElementsAre("(murderer ann)"));
}

TEST_F(Telling, GivesAPlayerNoHiddenFactOfAPddlStory) {
  v1::CreateSessionRequest request;
  request.mutable_story()->set_domain(kDomain);
  request.mutable_story()->set_problem(kProblem);
  request.mutable_settings()->set_player_only(true);
  Begin(request);
  const auto is_discreet = AllOf(Not(HasSubstr("murderer")), Not(HasSubstr("arrested")),
                                 Not(HasSubstr("hide")), Not(HasSubstr("cellar")));
  EXPECT_THAT(last_.DebugString(), is_discreet);
  ASSERT_EQ(view().choices_size(), 2);
  EXPECT_EQ(view().choices(0).text(), "Take the cuffs");
  EXPECT_EQ(view().choices(1).text(), "Burn the cuffs");

  EXPECT_EQ(Type("burn cuffs"), "You burn the cuffs. The cuffs are burnt.");
  EXPECT_THAT(last_.DebugString(), is_discreet);
  v1::TurnsRequest turns;
  turns.set_id(last_.session().id());
  EXPECT_THAT(handler_.ListTurns(turns).value().DebugString(), is_discreet);
  v1::SessionName name;
  name.set_id(turns.id());
  EXPECT_EQ(handler_.SaveSession(name).status().code(), absl::StatusCode::kFailedPrecondition);
}

}  // namespace
}  // namespace diorama::mediator

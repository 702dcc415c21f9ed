#include "services/mediator/handler.h"

#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "platform/store/sqlite_store.h"

namespace diorama::mediator {
namespace {

using testing::ElementsAreArray;

TEST(MediatorHandler, ATurnThatIsSentAgainIsTakenOnceAndAnsweredAlike) {
  const Handler handler(MakeSqliteStore(":memory:"));
  v1::CreateSessionRequest create;
  create.mutable_story()->set_domain(
      "(define (domain d) (:action go :parameters (?a) :effect (g)))");
  create.mutable_story()->set_problem("(define (problem p) (:init (player ann)) (:goal (g)))");
  v1::ActRequest act;
  act.set_id(handler.CreateSession(create).value().session().id());
  act.set_action("wait");
  act.set_if_version(1);
  act.set_idempotency_key("first");

  const v1::TurnReply first = handler.Act(act).value();
  EXPECT_EQ(first.session().version(), 2);
  EXPECT_EQ(handler.Act(act).value().SerializeAsString(), first.SerializeAsString());
  act.set_idempotency_key("second");
  EXPECT_TRUE(absl::IsAborted(handler.Act(act).status()));
}

TEST(MediatorHandler, ALongHistoryIsWholeAtAnotherReplicaInASaveAndAfterARestartIsUndone) {
  const std::shared_ptr<Store> store = MakeSqliteStore(":memory:");
  const Handler handler(store, /*looks_ahead=*/false);
  v1::CreateSessionRequest create;
  create.mutable_story()->set_domain(R"((define (domain d) (:predicates (player ?p) (at ?p ?l) (g))
    (:action walk :parameters (?p ?a ?b) :precondition (and (player ?p) (at ?p ?a))
      :effect (and (not (at ?p ?a)) (at ?p ?b)))
    (:action win :parameters (?p) :precondition (player ?p) :effect (g))))");
  create.mutable_story()->set_problem(R"((define (problem p) (:domain d) (:objects ann a b)
    (:init (player ann) (at ann a)) (:goal (g))))");
  v1::SessionName name;
  name.set_id(handler.CreateSession(create).value().session().id());
  std::vector<std::string> steps;
  v1::ActRequest act;
  act.set_id(name.id());
  act.set_omit_history(true);
  while (steps.size() < 500) {
    act.set_action(steps.emplace_back(steps.size() % 2 == 0 ? "(walk ann a b)" : "(walk ann b a)"));
    ASSERT_TRUE(handler.Act(act).ok());
  }
  EXPECT_THAT(store->Get("session/" + name.id()).value().value(), testing::StartsWith("2 "));
  EXPECT_THAT(Handler(store).GetSession(name).value().history(), ElementsAreArray(steps));

  v1::LoadSessionRequest load;
  *load.mutable_saved() = handler.SaveSession(name).value();
  for (const std::string& id : {name.id(), handler.LoadSession(load, {}).value().session().id()}) {
    v1::SessionChange change;
    change.set_id(id);
    EXPECT_EQ(handler.Undo(change).value().session().history_size(), 499);
    EXPECT_EQ(handler.Restart(change).value().session().history_size(), 0);
    EXPECT_THAT(handler.Undo(change).value().session().history(),
                ElementsAreArray(steps.data(), 499));
    EXPECT_THAT(handler.Undo(change).value().session().history(),
                ElementsAreArray(steps.data(), 498));
  }
}

}  // namespace
}  // namespace diorama::mediator

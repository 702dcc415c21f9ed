#include "services/mediator/handler.h"

#include "gtest/gtest.h"
#include "platform/store/sqlite_store.h"

namespace diorama::mediator {
namespace {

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

}  // namespace
}  // namespace diorama::mediator

// Stories over gRPC, with their sessions in a real Redis and two mediators behind two gateways.
#include <future>
#include <string>
#include <vector>

#include "diorama/v1/mediator.pb.h"
#include "services/gateway/client/client.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr int kRacers = 8;

v1::Story Corridor() {
  v1::Story story;
  story.set_domain(R"((define (domain corridor) (:predicates (player ?p) (at ?p ?l) (next ?a ?b))
    (:action walk :parameters (?p ?a ?b) :precondition (and (at ?p ?a) (next ?a ?b))
      :effect (and (not (at ?p ?a)) (at ?p ?b)))))");
  story.set_problem(R"((define (problem p) (:domain corridor) (:objects ann a b c)
    (:init (player ann) (at ann a) (next a b) (next b c)) (:goal (at ann c))))");
  return story;
}

class ClusterSessions : public testing::Test {
 protected:
  ClusterSessions() {
    second_ = &cluster_.AddWorker("mediator");
    cluster_.AwaitWorkers(cluster_.worker_count());
    servers_ = {cluster_.grpc_address(0), cluster_.grpc_address(1),
                cluster_.worker("mediator").AddressAfter("gRPC on "),
                second_->AddressAfter("gRPC on ")};
    v1::CreateSessionRequest request;
    *request.mutable_story() = Corridor();
    id_ = Ask<v1::TurnReply>(0, "Mediator/CreateSession", request).value().session().id();
  }

  GrpcChannel To(int server) const {
    return gateway::Client::To(servers_[server % servers_.size()])->channel();
  }

  template <typename Reply>
  absl::StatusOr<Reply> Ask(int server, const std::string& method, const auto& request) const {
    return To(server).template Ask<Reply>("/diorama.v1." + method, request, Call::Within(60s));
  }

  absl::StatusOr<v1::TurnReply> Act(int server, const std::string& action, int if_version = 0,
                                    const std::string& key = "") const {
    v1::ActRequest request;
    request.set_id(id_);
    request.set_action(action);
    request.set_if_version(if_version);
    request.set_idempotency_key(key);
    return Ask<v1::TurnReply>(server, "Mediator/Act", request);
  }

  // The versions that the same turn made, sent to every server at once; 0 where it was ABORTED.
  std::vector<int> Race(const std::string& action, int if_version, const std::string& key) const {
    std::vector<std::future<absl::StatusOr<v1::TurnReply>>> racers;
    for (int server = 0; server < kRacers; ++server) {
      racers.push_back(std::async(std::launch::async,
                                  [&, server] { return Act(server, action, if_version, key); }));
    }
    std::vector<int> versions;
    for (auto& racer : racers) {
      const absl::StatusOr<v1::TurnReply> reply = racer.get();
      EXPECT_TRUE(reply.ok() || absl::IsAborted(reply.status())) << reply.status();
      versions.push_back(reply.ok() ? reply->turn().version() : 0);
    }
    std::ranges::sort(versions);
    return versions;
  }

  LocalCluster cluster_{{.gateways = 2}};
  Process* second_;
  // Both gateways, and then both mediators' own ports.
  std::vector<std::string> servers_;
  std::string id_;
};

TEST_F(ClusterSessions, ARepeatedOrRacingTurnIsAppliedOnceWhoeverServesIt) {
  EXPECT_THAT(Race("wait", 0, "one key"), ElementsAre(2, 2, 2, 2, 2, 2, 2, 2));
  EXPECT_THAT(Race("(walk ann a b)", 2, ""), ElementsAre(0, 0, 0, 0, 0, 0, 0, 3));
  EXPECT_THAT(Race("wait", 0, ""), ElementsAre(4, 5, 6, 7, 8, 9, 10, 11));
  EXPECT_THAT(Act(1, "(walk ann b c)", 0, "one key"),
              FailsWith(absl::StatusCode::kAlreadyExists, "use a new one"));

  v1::TurnsRequest watch;
  watch.set_id(id_);
  watch.set_after_version(8);
  for (const int server : {0, 2}) {
    std::vector<int> versions;
    const Sink<v1::Turn> note = [&](const v1::Turn& turn) {
      versions.push_back(turn.version());
      return turn.version() < 11;
    };
    To(server)
        .Stream("/diorama.v1.Mediator/WatchSession", watch, Call::Within(60s), note)
        .IgnoreError();
    EXPECT_THAT(versions, ElementsAre(9, 10, 11));
  }

  v1::PlanRequest job;
  *job.mutable_story() = Corridor();
  EXPECT_THAT(Ask<v1::PlanReply>(1, "Planner/Plan", job).value().steps(),
              ElementsAre("(walk ann a b)", "(walk ann b c)"));
}

TEST_F(ClusterSessions, ASessionOutlivesEveryMediatorAndRedis) {
  ASSERT_THAT(Act(2, "(walk ann a b)"), IsOk());
  cluster_.worker("mediator").Kill();
  second_->Kill();
  cluster_.redis().process().Kill();
  cluster_.redis().Restart();
  second_->Start();

  const auto reply = gateway::PersistFor(60s, [&] { return Act(1, "(walk ann b c)", 2, "last"); });
  ASSERT_THAT(reply, IsOk());
  EXPECT_EQ(reply->session().status(), v1::Session::GOAL_REACHED);
  EXPECT_THAT(reply->session().history(), ElementsAre("(walk ann a b)", "(walk ann b c)"));
}

}  // namespace
}  // namespace diorama

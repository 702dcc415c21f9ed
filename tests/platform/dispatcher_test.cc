// The broker's policy, with workers that are played by the test and a clock that it moves.
#include "platform/bus/dispatcher.h"

#include <deque>

#include "platform/rpc/effort.h"
#include "tests/support/status_matchers.h"

namespace diorama::bus {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

class DispatcherTest : public testing::Test {
 protected:
  struct Played {
    v1::WorkerState state;
    std::deque<v1::Task> held;
    std::vector<TaskId> cancelled;
    std::vector<int64_t> gave_way_to;
  };

  // A task is known by its request, and its reply is the name of its worker.
  TaskId Submit(const std::string& name, Lane lane, const std::string& version = "v1",
                Clock::time_point deadline = Clock::time_point::max()) {
    const auto done = [this, name](const absl::StatusOr<std::string>& reply) {
      EXPECT_TRUE(ended_.emplace(name, reply).second) << name << " ended twice";
    };
    const TaskId id = dispatcher_.Submit(
        {"Placer", "Place", version, name, lane, deadline, {}, done, effort_}, now_);
    Deliver();
    return id;
  }

  void Join(const std::string& worker, int slots, const std::string& version = "v1") {
    v1::WorkerState& state = workers_[worker].state;
    state.set_service("Placer");
    state.set_slots(slots);
    state.add_versions(version);
    Report(worker);
  }

  void Report(const std::string& worker, v1::ToBroker message = {}) {
    const Played& played = workers_[worker];
    v1::WorkerState& state = *message.mutable_state() = played.state;
    PerLane<PerSize<int>> held{};
    for (const v1::Task& task : played.held) ++held[task.batch()][task.large()];
    state.set_held_batch(state.held_batch() + held[kBatch][kOrdinary]);
    state.set_held_on_demand(held[kOnDemand][kOrdinary]);
    state.set_held_large_batch(held[kBatch][kLarge]);
    state.set_held_large_on_demand(held[kOnDemand][kLarge]);
    ASSERT_TRUE(dispatcher_.Receive(worker, message, now_));
    Deliver();
  }

  // Answers the worker's oldest task, and returns its name.
  std::string Finish(const std::string& worker, std::chrono::microseconds spent = {}) {
    const v1::Task task = workers_[worker].held.at(0);
    workers_[worker].held.pop_front();
    v1::ToBroker message;
    message.add_results()->set_id(task.id());
    message.mutable_results(0)->set_body(worker);
    message.mutable_results(0)->set_spent_us(spent.count());
    Report(worker, message);
    return task.request();
  }

  void Pass(Clock::duration time, const std::vector<std::string>& alive) {
    now_ += time;
    for (const std::string& worker : alive) Report(worker);
    dispatcher_.Tick(now_);
    Deliver();
  }

  std::vector<std::string> Held(const std::string& worker) {
    std::vector<std::string> names;
    for (const v1::Task& task : workers_[worker].held) names.push_back(task.request());
    return names;
  }

  void Deliver() {
    for (const auto& [peer, message] : dispatcher_.TakeLetters()) {
      if (message.has_cancel()) workers_[peer].cancelled.push_back(message.cancel());
      if (message.has_give_way_to_us())
        workers_[peer].gave_way_to.push_back(message.give_way_to_us());
      if (!message.has_task()) continue;
      workers_[peer].held.push_back(message.task());
      workers_[peer].state.set_last_received(message.task().id());
    }
  }

  Clock::time_point now_ = Clock::now();
  Dispatcher dispatcher_{{.failure_timeout = 5s, .version_wait = 60s, .max_waiting = 20}, 1};
  std::shared_ptr<Effort> effort_;  // Of the tasks that are submitted next.
  std::map<std::string, Played> workers_;
  std::map<std::string, absl::StatusOr<std::string>> ended_;
};

TEST_F(DispatcherTest, GivesAWorkerOnlyWhatItHasRoomForAndKeepsASlotForOnDemandWork) {
  for (const char* name : {"b1", "b2", "b3"}) Submit(name, kBatch);
  Join("w", 2);
  EXPECT_THAT(Held("w"), ElementsAre("b1", "b2"));
  Submit("d1", kOnDemand);
  Submit("d2", kOnDemand);
  EXPECT_THAT(Held("w"), ElementsAre("b1", "b2", "d1"));
  Finish("w");
  EXPECT_THAT(Held("w"), ElementsAre("b2", "d1", "d2"));
  EXPECT_EQ(ended_["b1"].value(), "w");
}

TEST_F(DispatcherTest, ALargeRequestLeavesTheOrdinarySlotsToOthers) {
  Join("w", 1);
  effort_ = std::make_shared<Effort>();
  for (const char* name : {"large1", "large2", "large3"}) Submit(name, kBatch);
  Finish("w", 3s);
  EXPECT_EQ(workers_["w"].held.at(0).spent_us(), 3'000'000);
  effort_ = nullptr;
  Pass(200ms, {"w"});
  Submit("job", kBatch);
  EXPECT_THAT(workers_["w"].gave_way_to, ElementsAre(3'000'000, 0));
  Submit("now", kOnDemand);
  EXPECT_THAT(Held("w"), ElementsAre("large2", "job", "now"));
  Finish("w");
  EXPECT_THAT(Held("w"), ElementsAre("job", "now", "large3"));
}

TEST_F(DispatcherTest, BoundsWhatAWorkerHoldsAsTasksTurnLarge) {
  Join("w", 2);
  for (int i = 0; i < 10; ++i) Submit(std::to_string(i), kOnDemand);
  for (int second = 0; second < 4; ++second) {
    for (v1::Task& task : workers_["w"].held) task.set_large(true);
    Pass(1s, {"w"});
  }
  EXPECT_EQ(Held("w").size(), 6);
}

TEST_F(DispatcherTest, CountsWhatAWorkerHoldsForOtherBrokers) {
  workers_["w"].state.set_held_batch(3);
  Join("w", 2);
  Submit("b", kBatch);
  Submit("d", kOnDemand);
  EXPECT_THAT(Held("w"), ElementsAre("d"));
}

TEST_F(DispatcherTest, SpreadsTasksOverWorkers) {
  Join("a", 4);
  Join("b", 4);
  Submit("1", kOnDemand);
  Submit("2", kOnDemand);
  EXPECT_THAT(Held("a"), ElementsAre("1"));
  EXPECT_THAT(Held("b"), ElementsAre("2"));
}

TEST_F(DispatcherTest, PutsOnDemandWorkFirstWithoutStarvingBatchWork) {
  for (int i = 0; i < 12; ++i) {
    Submit("b" + std::to_string(i), kBatch);
    Submit("d" + std::to_string(i), kOnDemand);
  }
  Join("w", 1);
  std::string order;
  while (order.size() < 16) order += Finish("w")[0];
  EXPECT_EQ(order, "ddddbdddddbdddbb");
}

TEST_F(DispatcherTest, RefusesAtOnceWhenALaneIsFull) {
  for (int i = 0; i < 20; ++i) Submit(std::to_string(i), kBatch);
  Submit("extra", kBatch);
  Submit("other lane", kOnDemand);
  EXPECT_EQ(ended_.size(), 1);
  EXPECT_THAT(ended_["extra"], FailsWith(StatusCode::kResourceExhausted, "Placer"));
  EXPECT_GT(RetryAfter(ended_["extra"].status()), 0ms);
}

TEST_F(DispatcherTest, SendsATaskOnlyToWorkersOfItsVersion) {
  Join("old", 1, "v1");
  Submit("new work", kBatch, "v2");
  Submit("old work", kBatch, "v1");
  EXPECT_THAT(Held("old"), ElementsAre("old work"));
  Join("new", 1, "v2");
  EXPECT_THAT(Held("new"), ElementsAre("new work"));
}

TEST_F(DispatcherTest, FailsWorkWhoseVersionHasBeenReplaced) {
  Join("w", 1, "v2");
  Submit("d", kOnDemand);
  Submit("b", kBatch);
  Pass(6s, {"w"});
  EXPECT_THAT(ended_["d"], FailsWith(StatusCode::kFailedPrecondition, "version v1"));
  EXPECT_FALSE(ended_.contains("b"));
  Pass(60s, {"w"});
  EXPECT_THAT(ended_["b"], FailsWith(StatusCode::kFailedPrecondition, "version v1"));
}

TEST_F(DispatcherTest, KeepsBatchWorkForAsLongAsAServiceHasNoWorkers) {
  Submit("d", kOnDemand);
  Submit("b", kBatch);
  Pass(24h, {});
  EXPECT_THAT(ended_["d"], FailsWith(StatusCode::kUnavailable, "no placer worker is running"));
  Join("w", 1);
  EXPECT_THAT(Held("w"), ElementsAre("b"));
}

TEST_F(DispatcherTest, PassesDeadlinesAndCancellationOnAndIgnoresLateAnswers) {
  Join("w", 1);
  const TaskId late = Submit("late", kOnDemand, "v1", now_ + 2s);
  const TaskId unwanted = Submit("unwanted", kOnDemand);
  dispatcher_.Abandon(Submit("queued", kOnDemand), absl::CancelledError());
  EXPECT_EQ(workers_["w"].held[0].timeout_ms(), 2000);
  dispatcher_.Abandon(unwanted, absl::CancelledError());
  Pass(2s, {"w"});
  EXPECT_THAT(workers_["w"].cancelled, ElementsAre(unwanted, late));
  Finish("w");
  Finish("w");
  EXPECT_THAT(Held("w"), IsEmpty());
  EXPECT_THAT(ended_["late"], FailsWith(StatusCode::kDeadlineExceeded, "placer"));
}

TEST_F(DispatcherTest, GivesASilentWorkersTaskToAnotherAndEndsItOnce) {
  Join("frozen", 1);
  Submit("t", kBatch);
  Join("other", 1);
  Pass(6s, {"other"});
  Finish("frozen");
  Finish("other");
  EXPECT_EQ(ended_["t"].value(), "other");
}

TEST_F(DispatcherTest, FailsATaskThatKeepsKillingWorkersAndSparesItsNeighbour) {
  Submit("poison", kBatch);
  Submit("neighbour", kBatch);
  for (const char* worker : {"first", "second", "third"}) {
    Join(worker, 2);
    Pass(6s, {});
  }
  EXPECT_THAT(Held("third"), ElementsAre("poison"));
  EXPECT_THAT(ended_["poison"], FailsWith(StatusCode::kAborted, "3 placer workers died"));
  Join("fourth", 2);
  EXPECT_EQ(Finish("fourth"), "neighbour");
}

TEST_F(DispatcherTest, DoesNotBlameATaskForWorkersThatLeftOrWereAlreadyGone) {
  Submit("t", kBatch);
  v1::ToBroker goodbye;
  goodbye.set_goodbye(true);
  for (int i = 0; i < kMaxLostWorkers; ++i) {
    Join("leaving", 1);
    workers_["leaving"].held.clear();
    Report("leaving", goodbye);
    v1::ToBroker hello;
    *hello.mutable_state() = workers_["leaving"].state;
    dispatcher_.Receive("gone", hello, now_);
    dispatcher_.Bounce(dispatcher_.TakeLetters(), now_);
  }
  workers_["draining"].state.set_draining(true);
  Join("draining", 1);
  Join("w", 1);
  EXPECT_THAT(Held("w"), ElementsAre("t"));
}

TEST_F(DispatcherTest, IgnoresNonsenseAndAnswersFromWorkersThatWereNotAsked) {
  Join("w", 1);
  v1::ToBroker forged;
  forged.add_results()->set_id(Submit("t", kBatch));
  EXPECT_FALSE(dispatcher_.Receive("stranger", forged, now_));
  Join("other", 1);
  Report("other", forged);
  EXPECT_THAT(ended_, IsEmpty());
}

}  // namespace
}  // namespace diorama::bus

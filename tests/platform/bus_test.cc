// Brokers and workers over real sockets.
#include <sys/resource.h>
#include <unistd.h>

#include <future>
#include <zmq.hpp>

#include "common/random.h"
#include "platform/bus/broker.h"
#include "platform/bus/curve.h"
#include "platform/bus/endpoints.h"
#include "platform/bus/worker.h"
#include "platform/telemetry/metrics.h"
#include "tests/platform/test_service.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama::bus {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using Reply = std::future<absl::StatusOr<std::string>>;

class BusTest : public testing::Test {
 protected:
  static std::unique_ptr<Broker> StartBroker(int port) {
    // ZeroMQ closes the port of the broker before a moment later, on a thread of its own.
    absl::StatusOr<std::unique_ptr<Broker>> broker;
    Eventually([&] {
      return (broker = Broker::Start("tcp://127.0.0.1:" + std::to_string(port), {})).ok();
    });
    return std::move(broker).value();
  }

  // Batch work, which waits for workers however slow the machine is.
  Reply Submit(Task task, Broker* broker = nullptr) {
    const auto promise = std::make_shared<std::promise<absl::StatusOr<std::string>>>();
    task.service = "Test";
    task.version = ServedVersion("");
    task.lane = kBatch;
    task.done = [promise](const absl::StatusOr<std::string>& reply) { promise->set_value(reply); };
    last_id_ = (broker != nullptr ? *broker : *broker_).Submit(task);
    return promise->get_future();
  }

  std::string Echo(const std::string& text, Broker* broker = nullptr) {
    return Submit({.method = "Echo", .request = text}, broker).get().value();
  }

  WorkerOptions Options() const { return {.brokers = {broker_->endpoint()}, .batch_nice = 0}; }

  const int port_ = ReservePorts();
  std::unique_ptr<Broker> broker_ = StartBroker(port_);
  TestService service_;
  TaskId last_id_ = 0;
};

TEST_F(BusTest, CarriesRepliesAndErrorsToAWorkerThatJoinsLate) {
  Reply early = Submit({.method = "Echo", .request = "early"});
  const Worker worker(service_.Table(), Options());
  EXPECT_EQ(early.get().value(), "early");
  EXPECT_EQ(Echo(std::string(kMaxMessageBytes, 'x')).size(), kMaxMessageBytes);
  EXPECT_THAT(Submit({.method = "Echo", .request = std::string(kMaxMessageBytes + 1, 'x')}).get(),
              FailsWith(StatusCode::kInvalidArgument, "limit"));
  EXPECT_THAT(Submit({.method = "Throw"}).get(), FailsWith(StatusCode::kInternal, "a bug"));
  EXPECT_THAT(Submit({.method = "Other"}).get(), FailsWith(StatusCode::kUnimplemented, "Other"));
}

TEST_F(BusTest, StopsTheHandlerOnCancellationAndAtTheDeadline) {
  const Worker worker(service_.Table(), Options());
  Reply cancelled = Submit({.method = "AwaitStop"});
  ASSERT_TRUE(Eventually([&] { return service_.started == 1; }));
  broker_->Cancel(last_id_);
  EXPECT_THAT(cancelled.get(), FailsWith(StatusCode::kCancelled, ""));
  EXPECT_THAT(Submit({.method = "AwaitStop", .deadline = Clock::now() + 300ms}).get(),
              FailsWith(StatusCode::kDeadlineExceeded, "deadline"));
  EXPECT_TRUE(Eventually([&] { return service_.stopped == service_.started; }, 10s));
}

TEST_F(BusTest, RunsBatchWorkAtALowerPriority) {
  const auto report = [](std::string_view, const Call&, const Method::Send& send) {
    send(std::to_string(getpriority(PRIO_PROCESS, gettid())));
    return absl::OkStatus();
  };
  const Worker worker({.name = "Test", .methods = {{"Echo", false, report}}},
                      {.brokers = {broker_->endpoint()}, .batch_nice = 3});
  EXPECT_EQ(std::stoi(Echo("")), std::min(19, getpriority(PRIO_PROCESS, 0) + 3));
}

TEST_F(BusTest, AWorkerServesSeveralBrokersAndFindsOneThatRestarts) {
  const std::unique_ptr<Broker> second = StartBroker(port_ + 1);
  const Worker worker(service_.Table(),
                      {.brokers = {broker_->endpoint(), "localhost:" + std::to_string(port_ + 1)}});
  EXPECT_EQ(Echo("a"), "a");
  EXPECT_EQ(Echo("b", second.get()), "b");
  Reply orphan = Submit({.method = "AwaitStop"});
  ASSERT_TRUE(Eventually([&] { return service_.started == 1; }));
  broker_.reset();
  EXPECT_THAT(orphan.get(), FailsWith(StatusCode::kUnavailable, "stopping"));
  EXPECT_EQ(Echo("c", second.get()), "c");
  broker_ = StartBroker(port_);
  EXPECT_EQ(Echo("d"), "d");
}

TEST_F(BusTest, AWorkerFindsEveryBrokerAsTheyComeAndGoBehindAName) {
  const std::unique_ptr<Broker> second = StartBroker(port_ + 1);
  const std::string first_endpoint = broker_->endpoint();
  std::atomic<bool> replaced = false;
  const Worker worker(service_.Table(),
                      {.brokers = {"gateways:7401"}, .resolve = [&](const std::string&) {
                         return std::vector{replaced ? second->endpoint() : first_endpoint};
                       }});
  EXPECT_EQ(Echo("a"), "a");
  EXPECT_THAT(second->Workers(), testing::IsEmpty());
  replaced = true;
  EXPECT_EQ(Echo("b", second.get()), "b");
  EXPECT_EQ(Echo("c"), "c");  // One that has left the name may still be draining.
}

TEST_F(BusTest, WithAKeyOnlyWorkersThatHaveItAreHeard) {
  const std::string key = "the key of this test";
  broker_ = *Broker::Start("tcp://127.0.0.1:0", {.key = key});
  const Worker in_the_clear(service_.Table(), Options());
  const Worker with_another(service_.Table(), {.brokers = {broker_->endpoint()}, .key = key + "?"});

  // It knows the gateway's public key, and has a pair of its own.
  zmq::context_t context;
  zmq::socket_t stranger(context, zmq::socket_type::dealer);
  stranger.set(zmq::sockopt::linger, 0);
  SecureConnector(stranger, key + "?");
  zmq::socket_t member(context, zmq::socket_type::dealer);
  SecureConnector(member, key);
  stranger.set(zmq::sockopt::curve_serverkey, member.get(zmq::sockopt::curve_serverkey));
  ASSERT_EQ(zmq_socket_monitor(stranger.handle(), "inproc://events",
                               ZMQ_EVENT_HANDSHAKE_FAILED_AUTH | ZMQ_EVENT_HANDSHAKE_SUCCEEDED),
            0);
  zmq::socket_t events(context, zmq::socket_type::pair);
  events.connect("inproc://events");
  stranger.connect(broker_->endpoint());
  zmq::message_t event;
  ASSERT_TRUE(events.recv(event));
  EXPECT_EQ(*event.data<uint16_t>(), ZMQ_EVENT_HANDSHAKE_FAILED_AUTH);

  const Worker worker(service_.Table(), {.brokers = {broker_->endpoint()}, .key = key});
  EXPECT_EQ(Echo("hello"), "hello");
  EXPECT_EQ(broker_->Workers().size(), 1);
  EXPECT_FALSE(in_the_clear.connected() || with_another.connected());
}

TEST_F(BusTest, ADrainingWorkerFinishesWhatItHoldsAndTakesNoMore) {
  Worker worker(service_.Table(), Options());
  Reply held = Submit({.method = "AwaitRelease"});
  Reply next = Submit({.method = "Echo"});
  ASSERT_TRUE(Eventually([&] { return service_.started == 1; }));
  std::jthread draining([&] { worker.Drain(Clock::now() + 1min); });
  EXPECT_TRUE(Eventually([&] { return broker_->Status()["Test"].workers == 0; }));
  service_.Release();
  draining.join();
  EXPECT_EQ(held.get().value(), "released");
  EXPECT_EQ(broker_->Status()["Test"].waiting[kBatch], 1);
  EXPECT_EQ(next.wait_for(0s), std::future_status::timeout);
}

TEST_F(BusTest, AWorkerWithAStuckTaskFallsSilent) {
  broker_ = *Broker::Start("tcp://127.0.0.1:0", {.failure_timeout = 1s});
  WorkerOptions options = Options();
  options.hung_after = 50ms;
  const Worker worker(service_.Table(), options);
  Submit({.method = "AwaitRelease"});
  EXPECT_TRUE(Eventually([&] { return service_.started > 0; }));
  broker_->Cancel(last_id_);
  EXPECT_TRUE(Eventually([&] { return worker.hung() && broker_->Status()["Test"].workers == 0; }));
  service_.Release();
  EXPECT_EQ(Echo("back"), "back");
}

TEST_F(BusTest, GarbageAndOversizedFramesHarmNoOneElse) {
  const Worker worker(service_.Table(), Options());
  Reply held = Submit({.method = "AwaitRelease"});
  zmq::context_t context;
  zmq::socket_t stranger(context, zmq::socket_type::dealer);
  stranger.set(zmq::sockopt::linger, 0);
  stranger.connect(broker_->endpoint());
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    std::string junk = i % 2 == 0 ? "DIO1" : "";
    for (int left = random.Below(60); left > 0; --left)
      junk += static_cast<char>(random.Below(256));
    stranger.send(zmq::buffer(junk), i % 3 == 0 ? zmq::send_flags::sndmore : zmq::send_flags::none);
    if (i % 30 == 0) TcpConnection(port_).Send(junk);
  }
  EXPECT_TRUE(Eventually(
      [] { return MetricsText().find("diorama_bus_garbage_total 200\n") != std::string::npos; }));

  // A frame that says it has a terabyte gets its connection closed. ZMTP 3.0 (RFC 23) greets first.
  const TcpConnection oversized(port_);
  std::string greeting =
      std::string("\xff\0\0\0\0\0\0\0\0\x7f\x03\0NULL", 16) + std::string(48, '\0');
  oversized.Send(greeting + std::string("\x04\x1c\x05READY\x0bSocket-Type\0\0\0\x06"
                                        "DEALER",
                                        30));
  ASSERT_THAT(oversized.Receive("ROUTER"), testing::EndsWith("ROUTER"));
  oversized.Send(std::string("\x02\0\0\x01\0\0\0\0\0", 9));
  EXPECT_TRUE(Eventually([&] { return !oversized.Send("more"); }));

  service_.Release();
  EXPECT_EQ(held.get().value(), "released");
  EXPECT_EQ(Echo("still here"), "still here");
  EXPECT_EQ(broker_->Status().size(), 1);
}

TEST_F(BusTest, SaysWhatIsWrongWithAnEndpoint) {
  EXPECT_THAT(Broker::Start(broker_->endpoint(), {}), FailsWith(StatusCode::kUnavailable, "--bus"));
  EXPECT_THAT(ParseEndpoints("tcp://localhost:1, ipc:///x"),
              FailsWith(StatusCode::kInvalidArgument, "ipc:///x"));
}

}  // namespace
}  // namespace diorama::bus

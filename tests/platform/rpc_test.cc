#include <future>

#include "grpc/health/v1/health.pb.h"
#include "platform/rpc/caller.h"
#include "platform/rpc/grpc_channel.h"
#include "platform/rpc/grpc_server.h"
#include "platform/rpc/reloading.h"
#include "platform/store/editions.h"
#include "tests/platform/test_service.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;

class GrpcTest : public testing::Test {
 protected:
  // The replies, joined by commas.
  absl::StatusOr<std::string> Invoke(const std::string& method, const std::string& request = "",
                                     const Call& call = {}) const {
    std::string replies;
    const auto collect = [&](const std::string& reply) {
      replies += replies.empty() ? reply : "," + reply;
      return true;
    };
    const std::string path = method.starts_with('/') ? method : MethodPath("Test", method);
    RETURN_IF_ERROR(channel_.Invoke(path, request, call, collect));
    return replies;
  }

  TestService service_;
  std::unique_ptr<GrpcServer> server_ = *GrpcServer::Start({"127.0.0.1"}, {service_.Table()});
  GrpcChannel channel_{server_->address()};
};

TEST_F(GrpcTest, CarriesRepliesStreamsErrorsAndRetryHints) {
  EXPECT_EQ(Invoke("Echo", std::string(5 << 20, 'x')).value().size(), 5 << 20);
  EXPECT_EQ(Invoke("Spell", "abc").value(), "a,b,c");
  EXPECT_EQ(RetryAfter(Invoke("Busy").status()), 250ms);
  EXPECT_THAT(Invoke("Throw"), FailsWith(StatusCode::kInternal, "a bug"));
  EXPECT_THAT(Invoke("Other"), FailsWith(StatusCode::kUnimplemented, ""));
  EXPECT_THAT(Invoke("Echo", std::string(kMaxMessageBytes + 1, 'x')),
              FailsWith(StatusCode::kResourceExhausted, "larger than max"));
  EXPECT_EQ(Invoke("Echo", "still here").value(), "still here");
}

TEST_F(GrpcTest, StopsTheHandlerWhenTheCallerLeavesOrItsDeadlinePasses) {
  const std::stop_source leave;
  auto reply = std::async([&] { return Invoke("AwaitStop", "", {leave.get_token()}); });
  EXPECT_TRUE(Eventually([&] { return service_.started == 1; }));
  leave.request_stop();
  EXPECT_THAT(reply.get(), FailsWith(StatusCode::kCancelled, ""));
  EXPECT_THAT(Invoke("AwaitStop", "", Call::Within(200ms)),
              FailsWith(StatusCode::kDeadlineExceeded, ""));
  EXPECT_TRUE(Eventually([&] { return service_.stopped == service_.started; }, 10s));
}

TEST_F(GrpcTest, FinishesCallsWhileDrainingAndTakesNoMore) {
  auto reply = std::async([&] { return Invoke("AwaitRelease"); });
  EXPECT_TRUE(Eventually([&] { return service_.started == 1; }));
  const std::jthread draining([&] { server_->Drain(Clock::now() + 1min); });
  EXPECT_TRUE(Eventually([&] { return absl::IsUnavailable(Invoke("Echo").status()); }));
  service_.Release();
  EXPECT_EQ(reply.get().value(), "released");
}

TEST_F(GrpcTest, ReportsHealthAndDescribesItself) {
  using grpc::health::v1::HealthCheckResponse;
  const auto health = [&] {
    return channel_
        .Ask<HealthCheckResponse>("/grpc.health.v1.Health/Check",
                                  grpc::health::v1::HealthCheckRequest(), {})
        .value()
        .status();
  };
  EXPECT_EQ(health(), HealthCheckResponse::SERVING);
  server_->SetServing(false);
  EXPECT_EQ(health(), HealthCheckResponse::NOT_SERVING);

  const std::string reflect = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  const std::string list_services("\x3a\0", 2);
  EXPECT_THAT(Invoke(reflect, list_services).value(), testing::HasSubstr("diorama.v1.Test"));
  EXPECT_THAT(Invoke(reflect, "\x22\x15grpc.health.v1.Health").value(),
              testing::HasSubstr("SERVING"));
}

TEST_F(GrpcTest, DoesNotShareItsPort) {
  EXPECT_THAT(GrpcServer::Start(server_->address(), {service_.Table()}),
              FailsWith(StatusCode::kUnavailable, "--grpc"));
}

TEST(GrpcGate, RefusesBeforeAStreamOrACallHasRun) {
  TestService service;
  const Gate gate = [](Scope /*scope*/, const Call& call) {
    if (call.caller->Header("authorization") == "Bearer right") return absl::OkStatus();
    return absl::UnauthenticatedError(ClientAddress(call) + " " + call.trace.request_id);
  };
  const auto server = *GrpcServer::Start({"127.0.0.1"}, {service.Table()}, gate);
  int replies = 0;
  const auto invoke = [&](const char* method, const char* token) {
    return GrpcChannel(server->address(), {.token = token})
        .Invoke(MethodPath("Test", method), "a", {.trace = {"mine"}},
                [&](const std::string&) { return ++replies > 0; });
  };
  for (const char* method : {"Echo", "Spell"}) {
    EXPECT_THAT(invoke(method, "wrong"), FailsWith(StatusCode::kUnauthenticated, "127.0.0.1 mine"));
    EXPECT_THAT(invoke(method, "right"), IsOk());
  }
  EXPECT_EQ(replies, 2);
}

TEST(Trace, ContinuesAValidTraceparentAndReplacesAnyOther) {
  const std::string id = "4bf92f3577b34da6a3ce929d0e0e4736";
  const std::string sent = "00-" + id + "-00f067aa0ba902b7-01";
  const Trace trace = Trace::Continue("", sent);
  EXPECT_EQ(trace.request_id, id);
  EXPECT_THAT(trace.traceparent, testing::MatchesRegex("00-" + id + "-[0-9a-f]{16}-01"));
  EXPECT_NE(trace.traceparent, sent);
  EXPECT_EQ(Trace::Continue("two\nlines", "01" + sent.substr(2) + "-more").request_id, id);
  for (const std::string& wrong : {std::string(), sent + "-more", "ff" + sent.substr(2),
                                   sent.substr(1), "00-" + id + "-0000000000000000-01"}) {
    EXPECT_THAT(Trace::Continue("", wrong).traceparent, Not(testing::HasSubstr(id))) << wrong;
  }
}

TEST(Address, IsOnLoopbackUnlessItSaysOtherwise) {
  EXPECT_EQ(ParseAddress("80")->ToString(), "127.0.0.1:80");
  EXPECT_EQ(ParseAddress(":80")->ToString(), "127.0.0.1:80");
  EXPECT_EQ(ParseAddress("[::1]:80")->host, "::1");
  for (const char* wrong : {"", "localhost", "localhost:65536", "::1:80", "http://localhost:80"}) {
    EXPECT_THAT(ParseAddress(wrong), FailsWith(StatusCode::kInvalidArgument, "HOST:PORT"));
  }
}

const std::string kWordKey = std::string(kCurrentEdition) + "word";

// Answers with the edition that the store had when it was opened.
absl::StatusOr<Service> BindStoredWord(const Environment& environment) {
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(*environment.store, kWordKey));
  const auto say = [edition](std::string_view, const Call&, const Method::Send& send) {
    send(edition.text);
    return absl::OkStatus();
  };
  const auto versions = [edition] { return std::vector{VersionWithEdition("v1", edition.text)}; };
  return Service{"Test", versions, {{"Say", false, say}}};
}

TEST(Reloading, ServesNewDataAndEveryOlderVersionEvenFromAWorkerThatStartsLater) {
  const ScratchFolder folder;
  const Environment environment = folder.AsHome();
  Store& store = *environment.store;
  const Service early = BindReloading(BindStoredWord, environment, 5ms).value();
  for (const char* word : {"a", "b", "c", "d", "e"}) {
    ASSERT_TRUE(CommitEdition(store, kWordKey, ReadEdition(store, kWordKey).value(), word).value());
    ASSERT_TRUE(Eventually([&] { return early.Invoke("Say", "", {}).value() == word; }));
  }
  for (const Service& service : {early, BindReloading(BindStoredWord, environment).value()}) {
    const auto say = [&](const std::string& version) {
      return service.Invoke("Say", "", {.version = version});
    };
    for (const char* word : {"", "a", "b", "c", "d", "a"}) {
      EXPECT_EQ(say(VersionWithEdition("v1", word)).value(), word);
    }
    EXPECT_EQ(say("").value(), "e");
    EXPECT_THAT(service.versions(), testing::SizeIs(kOlderVersionsKeptOpen + 1));
    EXPECT_THAT(say(VersionWithEdition("v1", "f")),
                FailsWith(StatusCode::kFailedPrecondition, "never"));
    EXPECT_THAT(say(VersionWithEdition("v2", "a")), FailsWith(StatusCode::kUnavailable, "v2"));
  }
}

}  // namespace
}  // namespace diorama

#include <future>
#include <thread>

#include "common/parallel.h"
#include "services/gateway/client/layout_groups.h"
#include "tests/services/gateway/gateway_fixture.h"

namespace diorama::gateway {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using testing::ElementsAre;

class GenerateTest : public GatewayTest {
 protected:
  auto StartGenerating(const v1::GenerateRequest& request, const Call& call = {}) {
    return std::async(std::launch::async, [=, this] { return client_->Generate(request, call); });
  }
};

TEST_F(GenerateTest, ReportsEachStepAndServesFilesOverFourMebibytes) {
  v1::GenerateRequest request = Request("room");
  request.set_glb(true);
  std::vector<std::string> steps;
  const v1::GenerateReply reply =
      client_->GenerateWithProgress(request, [&](const auto& step) { steps.push_back(step); })
          .value();
  EXPECT_THAT(steps, ElementsAre("expand", "relations and assets", "place", "render"));
  EXPECT_EQ(client_->GetBlob(reply.files().glb()).value().size(), kScriptedGlbBytes);
  EXPECT_EQ(client_->GetScene(reply.files().scene()).value().prompt(), "room");
  EXPECT_THAT(client_->GetScene(reply.files().glb()),
              FailsWith(StatusCode::kNotFound, "not a scene"));
  EXPECT_THAT(client_->GetBlob("../store.sqlite"), FailsWith(StatusCode::kInvalidArgument, "hash"));
}

TEST_F(GenerateTest, RunsRelationsAndAssetsSideBySide) {
  script_.meet = true;
  EXPECT_THAT(client_->Generate(Request("room"), Call::Within(20s)), IsOk());
}

TEST_F(GenerateTest, SplitsRestartsOverPlacersAndFindsWhatOneFinds) {
  v1::GenerateRequest request = Request("room");
  request.mutable_scene()->set_restarts(128);  // Enough to be worth three shares.
  const std::string alone = client_->Generate(request).value().files().scene();
  AddWorker("Placer");
  AddWorker("Placer");
  ExpireBlobs();
  EXPECT_EQ(client_->Generate(request).value().files().scene(), alone);
  EXPECT_EQ(script_.placements, 1 + 3);
}

TEST_F(GenerateTest, CachesLayoutsAndRenderingsApartAndForAllGateways) {
  v1::GenerateRequest request = Request("room");
  ASSERT_THAT(client_->Generate(request), IsOk());
  request.set_picture(true);
  const std::string first = client_->Generate(request).value().SerializeAsString();
  StartGateway();
  EXPECT_EQ(client_->Generate(request).value().SerializeAsString(), first);
  EXPECT_EQ(script_.expansions, 1);
  EXPECT_EQ(script_.renderings, 1);
  ASSERT_THAT(client_->Generate(Request("room", 1)), IsOk());
  EXPECT_EQ(script_.expansions, 2);
}

TEST_F(GenerateTest, LetsBackgroundWorkWaitWithoutAPlaceOrAJobUntilItDrains) {
  options_.max_requests = 1;
  StartGateway();
  v1::GenerateRequest request = Request("room");
  request.set_background(true);
  const std::string made = client_->Generate(request).value().scene().SerializeAsString();
  request.mutable_scene()->set_prompt("held");
  auto held = StartGenerating(request);
  EXPECT_TRUE(Eventually([&] { return script_.expansions == 2; }));
  EXPECT_EQ(client_->Generate(Request("room")).value().scene().SerializeAsString(), made);
  EXPECT_EQ(client_->ListJobs({}).value().jobs_size(), 0);
  handler_->Drain(Clock::now());
  EXPECT_THAT(held.get(), FailsWith(StatusCode::kUnavailable, "stopping"));
}

// With the scripted services at work in stages, and then in whole layouts.
TEST_F(GenerateTest, GivesEachThreadItsOwnLayoutOrErrorFromCallsThatTheyShare) {
  for (const bool whole : {false, true}) {
    if (whole) AddWholeLayoutsWorker();
    LayoutGroups groups(client_->channel(), {}, {});
    ParallelFor(40, 20, [&](int seed, int /*worker*/) {
      const v1::GenerateRequest request = Request(seed % 5 == 0 ? "nowhere" : "room", seed);
      v1::LayoutsReply::Result result;
      EXPECT_TRUE(
          Eventually([&] { return (result = groups.Make(request.scene())).ByteSizeLong() > 0; }));
      EXPECT_EQ(result.error().message(), seed % 5 == 0 ? "no such place" : "");
      EXPECT_EQ(
          result.scene().SerializeAsString(),
          client_->Generate(request).value_or(v1::GenerateReply()).scene().SerializeAsString());
    });
  }
}

TEST_F(GenerateTest, LeavesTheLayoutsAfterASlowOneUnbegunAndRefusesTooMany) {
  AddWholeLayoutsWorker();
  v1::LayoutsRequest request;
  const auto ask = [&] {
    return client_->channel().Ask<v1::LayoutsReply>(MethodPath("Layouts", "MakeLayouts"), request,
                                                    {});
  };
  EXPECT_THAT(ask(), FailsWith(StatusCode::kInvalidArgument, "1 to 8"));
  for (const char* prompt : {"held", "room"}) request.add_scenes()->set_prompt(prompt);
  auto asked = std::async(std::launch::async, ask);
  EXPECT_TRUE(Eventually([&] { return script_.expansions > 0; }));
  std::this_thread::sleep_for(300ms);
  script_.released = true;
  const v1::LayoutsReply reply = asked.get().value();
  ASSERT_EQ(reply.results_size(), 2);
  EXPECT_EQ(reply.results(0).scene().prompt(), "held");
  EXPECT_EQ(reply.results(1).ByteSizeLong(), 0);
  EXPECT_EQ(reply.advised_scenes(), kMaxLayoutsACall);

  request.mutable_scenes(1)->set_restarts(-1);
  EXPECT_THAT(ask(), FailsWith(StatusCode::kInvalidArgument, "scenes[1]"));
  while (request.scenes_size() <= kMaxLayoutsACall) request.add_scenes();
  EXPECT_THAT(ask(), FailsWith(StatusCode::kInvalidArgument, "not 9"));
}

TEST_F(GenerateTest, MakesAgainWhatHasExpired) {
  v1::GenerateRequest request = Request("room");
  request.set_picture(true);
  const v1::GenerateReply reply = client_->Generate(request).value();
  ExpireBlobs();
  const v1::Model& model = reply.scene().models(0);
  EXPECT_THAT(client_->GetBlob(model.hash()), FailsWith(StatusCode::kNotFound, model.hash()));
  EXPECT_EQ(client_->GetModel(model).value(), "glTF chair");
  EXPECT_THAT(client_->GetBlob(client_->Generate(request).value().files().picture()), IsOk());
}

TEST_F(GenerateTest, ComputesEqualRequestsOnceAndRefusesThosePastItsLimit) {
  options_.max_requests = 3;
  StartGateway();
  std::vector<std::future<absl::StatusOr<v1::GenerateReply>>> replies;
  for (int i = 0; i < 4; ++i) replies.push_back(StartGenerating(Request("held")));
  const auto is_ready = [](const auto& reply) {
    return reply.wait_for(0s) == std::future_status::ready;
  };
  EXPECT_TRUE(Eventually([&] { return std::ranges::any_of(replies, is_ready); }));
  script_.released = true;
  std::vector<int64_t> hints;
  for (auto& reply : replies) hints.push_back(RetryAfter(reply.get().status()).count());
  EXPECT_THAT(hints, testing::UnorderedElementsAre(0, 0, 0, testing::Gt(0)));
  EXPECT_EQ(script_.expansions, 1);
}

TEST_F(GenerateTest, ACallerThatLeavesStopsItsWorkButNotAnEqualRequest) {
  const std::stop_source leave;
  auto first = StartGenerating(Request("held"), {leave.get_token()});
  EXPECT_TRUE(Eventually([&] { return script_.expansions == 1; }));
  auto second = StartGenerating(Request("held"));
  EXPECT_THAT(client_->Generate(Request("held"), Call::Within(100ms)),
              FailsWith(StatusCode::kDeadlineExceeded, ""));
  leave.request_stop();
  EXPECT_THAT(first.get(), FailsWith(StatusCode::kCancelled, ""));
  EXPECT_TRUE(Eventually([&] { return script_.stops == 1; }));
  script_.released = true;
  EXPECT_THAT(second.get(), IsOk());
}

TEST_F(GenerateTest, GoesAheadOfJobsThatFillTheWorkers) {
  ASSERT_THAT(SubmitBatch({"held", "held", "held"}), IsOk());
  EXPECT_TRUE(Eventually([&] { return script_.expansions > 0; }));
  EXPECT_THAT(client_->Generate(Request("room"), Call::Within(20s)), IsOk());
}

TEST_F(GenerateTest, UsesTheYoungestWorkersVersionUnlessTheRequestNamesAnother) {
  v1::GenerateRequest pinned = Request("room", 1);
  *pinned.mutable_versions() = client_->Generate(Request("room")).value().scene().versions();
  AddWorker("Expander", "v2");
  const v1::Scene newer = client_->Generate(Request("room")).value().scene();
  EXPECT_EQ(newer.place().name(), "v2");
  EXPECT_EQ(newer.versions().knowledge(), "v2+v1");
  EXPECT_EQ(client_->Generate(pinned).value().scene().place().name(), "v1");
  pinned.mutable_versions()->set_library("v0");
  EXPECT_THAT(client_->Generate(pinned), FailsWith(StatusCode::kFailedPrecondition, "assets"));
  EXPECT_THAT(Submit(pinned), FailsWith(StatusCode::kFailedPrecondition, "assets"));
}

TEST_F(GenerateTest, SaysWhatIsWrongOrMissing) {
  EXPECT_THAT(client_->Generate(Request("nowhere")),
              FailsWith(StatusCode::kNotFound, "no such place"));
  v1::GenerateRequest huge = Request("room");
  huge.mutable_scene()->add_objects()->set_model(std::string(kMaxRequestBytes, 'x'));
  EXPECT_THAT(client_->Generate(huge), FailsWith(StatusCode::kInvalidArgument, "limit"));
  EXPECT_THAT(
      GrpcChannel(grpc_->address()).Invoke(MethodPath("Gateway", "Generate"), "\xff\xff", {}, {}),
      FailsWith(StatusCode::kInvalidArgument, "GenerateRequest"));
  workers_["Placer"].clear();
  EXPECT_THAT(client_->Generate(Request("room")), FailsWith(StatusCode::kUnavailable, "no placer"));
}

}  // namespace
}  // namespace diorama::gateway

// The programs as an operator runs them.
#include <csignal>

#include "absl/strings/str_cat.h"
#include "diorama/v1/expander.pb.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/gateway/client/client.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using gateway::Client;
using testing::HasSubstr;
using Words = LocalCluster::Words;

class Programs : public testing::Test {
 protected:
  // Runs `diorama` and returns the hash of each of the scene files that it wrote.
  std::map<std::string, std::string> Files(Words command) {
    const std::filesystem::path out = folder_.path() / absl::StrCat("out-", runs_++);
    command.insert(command.begin(), Program("diorama"));
    command.insert(command.end(), {"--out", out, "--picture-size", "64x36"});
    Process process(command, folder_.path() / "client");
    EXPECT_EQ(process.Wait(), 0) << process.Log();
    std::map<std::string, std::string> hashes;
    for (const auto& file : std::filesystem::recursive_directory_iterator(out)) {
      if (file.path().stem() != "scene" && file.path().extension() != ".glb") continue;
      hashes[relative(file.path(), out)] = ContentHash(ReadFile(file, kMaxBlobBytes).value());
    }
    EXPECT_GE(hashes.size(), 3);
    return hashes;
  }

  static std::string SubmitJob(const Client& client, int restarts, const char* algorithm = "") {
    v1::SubmitJobRequest submission;
    v1::SceneRequest& scene = *submission.mutable_request()->mutable_scene();
    scene.set_prompt("restaurant");
    scene.set_restarts(restarts);
    scene.set_algorithm(algorithm);
    return client.SubmitJob(submission).value().id();
  }

  // Those of jobs that are "running" or "waiting".
  static double PlacerTasks(const LocalCluster& cluster, const std::string& state) {
    return Metric(cluster.http_port(),
                  "diorama_tasks_" + state + R"({lane="batch",service="Placer")");
  }

  static double PlacerWorkers(const LocalCluster& cluster) {
    return Metric(cluster.http_port(), R"(diorama_workers{service="Placer")");
  }

  ScratchFolder folder_;
  int runs_ = 0;
};

TEST_F(Programs, TheClusterMakesTheEmbeddedBytesAndStopsOnCtrlC) {
  const int port = ReservePorts();
  Process up({DIORAMA_UP, "--port", absl::StrCat(port), "--placers=2"}, folder_.path() / "up");
  const std::string server = up.AddressAfter("--server ");
  EXPECT_TRUE(Eventually([&] { return Http(port + 80, "GET /readyz").status == 200; }));
  EXPECT_EQ(Files({"scene", "bedroom", "--server", server}), Files({"scene", "bedroom"}));
  const std::string house = "a two-storey cottage with one bedroom";
  EXPECT_EQ(Files({"scene", house, "--server", server}), Files({"scene", house}));
  const std::string rows = folder_.Write("rows.csv", "prompt,seed\nbedroom,1-3\n");
  EXPECT_EQ(Files({"batch", rows, "--formats", "json", "--server", server}),
            Files({"batch", rows, "--formats", "json"}));

  up.Signal(SIGINT);
  up.Wait();
  for (const int offset : {0, 1, 2, 80}) EXPECT_FALSE(TcpConnection(port + offset).Send("?"));
  Process orphan({Program("diorama"), "scene", "bedroom", "--server", server, "--out",
                  folder_.path() / "none"},
                 folder_.path());
  EXPECT_EQ(orphan.Wait(), 3);
  EXPECT_THAT(orphan.Log(), HasSubstr(server));
}

TEST_F(Programs, ServeNeedsNothingElseAndKeepsItsJobsThroughAKill) {
  Process serve({Program("diorama"), "serve", "--grpc=0", "--http=0", "--failure-timeout=1"},
                folder_.path() / "serve");
  EXPECT_EQ(Files({"scene", "bedroom", "--server", serve.AddressAfter("gRPC on ")}),
            Files({"scene", "bedroom"}));
  const std::string id = SubmitJob(*Client::To(serve.AddressAfter("gRPC on ")), 100);
  serve.Kill();
  serve.Start();
  EXPECT_EQ(Client::To(serve.AddressAfter("gRPC on "))->AwaitJob(id).value().state(),
            v1::Job::DONE);
  serve.Signal(SIGTERM);
  EXPECT_EQ(serve.Wait(), 0);
}

TEST_F(Programs, AServiceAnswersOnItsOwnPortOnLoopback) {
  Process expander({Program("diorama-expander"), "--http", "0"}, folder_.path());
  const Address address = ParseAddress(expander.AddressAfter("gRPC on ")).value();
  EXPECT_EQ(address.host, "127.0.0.1");
  v1::ExpandRequest request;
  request.set_prompt("kitchens");
  const auto reply =
      GrpcChannel(address).Ask<v1::ExpandReply>(MethodPath("Expander", "Expand"), request, {});
  EXPECT_EQ(reply.value().place().name(), "kitchen");
  const int http_port = PortOf(expander.AddressAfter("HTTP on "));
  EXPECT_EQ(Http(http_port, "GET /healthz").status, 200);
  EXPECT_EQ(Metric(http_port, R"(diorama_calls_total{code="OK",method="Expand")"), 1);
  expander.Signal(SIGTERM);
  EXPECT_EQ(expander.Wait(), 0);
}

TEST_F(Programs, AServicesOwnPortAsksForTheSameTokens) {
  const std::string tokens = folder_.Write("tokens.csv",
                                           "name,token,scopes,rate\nmaker,the-makers-token,"
                                           "generate,1\nplayer,the-players-token,play,\n");
  Process expander({Program("diorama-expander"), "--tokens-file", tokens}, folder_.path());
  const Address address = ParseAddress(expander.AddressAfter("gRPC on ")).value();
  const auto ask = [&](const char* token) {
    return GrpcChannel(address, {.token = token})
        .Ask<v1::ListPlacesReply>(MethodPath("Expander", "ListPlaces"), v1::ListPlacesRequest(), {})
        .status();
  };
  EXPECT_THAT(ask(""), FailsWith(absl::StatusCode::kUnauthenticated, "needs a token"));
  EXPECT_THAT(ask("the-players-token"), FailsWith(absl::StatusCode::kPermissionDenied, "generate"));
  EXPECT_THAT(ask("the-makers-token"), IsOk());
  EXPECT_TRUE(Eventually([&] { return RetryAfter(ask("the-makers-token")) > 0ms; }));
}

TEST_F(Programs, ABadFlagIsOneLineThatNamesIt) {
  for (const char* flag :
       {"--threads=0", "--drain=soon", "--bus=nowhere", "--redis=x", "--other"}) {
    Process placer({Program("diorama-placer"), flag}, folder_.path());
    EXPECT_EQ(placer.Wait(), 2) << flag;
    EXPECT_THAT(placer.Log(), HasSubstr(std::string(flag, 5)));
    EXPECT_EQ(std::ranges::count(placer.Log(), '\n'), 1) << placer.Log();
  }
  Process gateway({"env", "DIORAMA_MAX_JOBS=many", Program("diorama-gateway")}, folder_.path());
  EXPECT_EQ(gateway.Wait(), 2);
  EXPECT_THAT(gateway.Log(), HasSubstr("DIORAMA_MAX_JOBS"));
}

TEST_F(Programs, AJobWhoseWorkersKeepDyingFailsAndSigtermDrains) {
  LocalCluster cluster({.gateway_flags = {"--failure-timeout=2", "--drain=300"},
                        .worker_flags = {"--batch-nice=0"}});
  const Client client = *Client::To(cluster.grpc_address());
  Process& placer = cluster.worker("placer");
  // One task, which would take about a minute.
  const std::string doomed = SubmitJob(client, 10'000, "paper");
  const auto has_failed = [&] { return client.GetJob(doomed).value().has_error(); };
  for (int kills = 0; kills < 3; ++kills) {
    // On a busy machine, a worker may also be taken for dead when it is not.
    ASSERT_TRUE(Eventually([&] { return PlacerTasks(cluster, "running") > 0 || has_failed(); }));
    placer.Kill();
    ASSERT_TRUE(Eventually([&] { return PlacerWorkers(cluster) == 0; }));
    placer.Start();
    cluster.AwaitWorkers(cluster.worker_count());
  }
  EXPECT_THAT(client.AwaitJob(doomed).value().error().message(),
              HasSubstr("3 placer workers died"));

  // This one cannot end before the gateway has begun to drain.
  placer.Freeze();
  const std::string id = SubmitJob(client, 4);
  ASSERT_TRUE(Eventually(
      [&] { return PlacerTasks(cluster, "running") + PlacerTasks(cluster, "waiting") > 0; }));
  cluster.gateway().Signal(SIGTERM);
  ASSERT_TRUE(
      Eventually([&] { return Http(cluster.http_port(), "GET /v1/versions").status == 503; }));
  placer.Signal(SIGTERM);
  placer.Signal(SIGCONT);
  EXPECT_EQ(placer.Wait(), 0);
  // It takes what that one has left of the job.
  placer.Start();
  EXPECT_EQ(cluster.gateway().Wait(), 0) << cluster.Logs();
  placer.Kill();
  cluster.gateway().Start();
  cluster.gateway().AddressAfter("gRPC on ");
  EXPECT_EQ(gateway::PersistFor(60s, [&] { return client.GetJob(id); }).value().state(),
            v1::Job::DONE);

  cluster.redis().process().Kill();
  EXPECT_THAT(Http(cluster.http_port(), "GET /readyz").body, HasSubstr("cannot reach Redis"));
  EXPECT_EQ(Http(cluster.http_port(), "GET /healthz").status, 200);
}

}  // namespace
}  // namespace diorama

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

  // A job that spends long enough in a placer to be caught there.
  static std::string SubmitLongJob(const Client& client, int restarts) {
    v1::SubmitJobRequest submission;
    submission.mutable_request()->mutable_scene()->set_prompt("bedroom");
    submission.mutable_request()->mutable_scene()->set_restarts(restarts);
    return client.SubmitJob(submission).value().id();
  }

  static bool IsPlacing(const LocalCluster& cluster) {
    return Metric(cluster.http_port(), R"(diorama_tasks_running{lane="batch",service="Placer")") >
           0;
  }

  ScratchFolder folder_;
  int runs_ = 0;
};

TEST_F(Programs, TheClusterMakesTheEmbeddedBytesAndStopsOnCtrlC) {
  const int port = ReservePorts();
  Process up({DIORAMA_UP, "--port", absl::StrCat(port), "--placers=2"}, folder_.path() / "up");
  const std::string server = up.AddressAfter("--server ");
  EXPECT_EQ(Http(port + 80, "GET /readyz").status, 200);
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
  const std::string id = SubmitLongJob(*Client::To(serve.AddressAfter("gRPC on ")), 300);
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
  LocalCluster cluster(
      {.gateway_flags = {"--failure-timeout=1"}, .worker_flags = {"--batch-nice=0"}});
  const Client client = *Client::To(cluster.grpc_address());
  const std::string doomed = SubmitLongJob(client, 10'000);
  for (int deaths = 1; deaths <= 3; ++deaths) {
    ASSERT_TRUE(Eventually([&] { return IsPlacing(cluster); }));
    cluster.worker("placer").Kill();
    ASSERT_TRUE(Eventually([&] { return !IsPlacing(cluster); }));
    cluster.worker("placer").Start();
  }
  EXPECT_THAT(client.AwaitJob(doomed).value().error().message(),
              HasSubstr("3 placer workers died"));

  const std::string id = SubmitLongJob(client, 400);
  ASSERT_TRUE(Eventually([&] { return IsPlacing(cluster); }));
  cluster.worker("placer").Signal(SIGTERM);
  cluster.gateway().Signal(SIGTERM);
  EXPECT_EQ(cluster.worker("placer").Wait(), 0);
  // The job has one more task for a placer: its sockets.
  cluster.worker("placer").Start();
  EXPECT_EQ(cluster.gateway().Wait(), 0);
  cluster.gateway().Start();
  EXPECT_EQ(gateway::PersistFor(60s, [&] { return client.GetJob(id); }).value().state(),
            v1::Job::DONE);

  cluster.redis().process().Kill();
  EXPECT_THAT(Http(cluster.http_port(), "GET /readyz").body, HasSubstr("cannot reach Redis"));
  EXPECT_EQ(Http(cluster.http_port(), "GET /healthz").status, 200);
}

}  // namespace
}  // namespace diorama

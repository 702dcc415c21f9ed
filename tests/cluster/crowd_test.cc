// HeartESP and the counting of votes, spread over replicas.
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "diorama/v1/heartesp.pb.h"
#include "platform/json/json.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

class RemotePlayer {
 public:
  explicit RemotePlayer(int port) : port_(port) {
    const std::string head = Http(port, "POST /v1/heartesp/player", "{}").head;
    const size_t start = head.find("heartesp=");
    cookie_ = absl::StrCat("Cookie: ", head.substr(start, head.find(';', start) - start), "\r\n");
  }

  v1::GameView Ask(const std::string& request, const std::string& body = "") const {
    const HttpReply reply = Http(port_, request, body, cookie_);
    v1::GameView view;
    EXPECT_THAT(FromJson(reply.body, "reply", view), IsOk()) << reply.body;
    return view;
  }

 private:
  int port_;
  std::string cookie_;
};

TEST(CrowdInACluster, PairsPlayersAtDifferentGatewaysAndTheirVotesReachScenesOnceTheyAreTrusted) {
  for (const char* time : {"DIORAMA_GAME_WAIT", "DIORAMA_GAME_ROUND", "DIORAMA_GAME_PATIENCE"}) {
    setenv(time, "3600", 1);
  }
  setenv("DIORAMA_GAME_INTRO", "0.1", 1);
  LocalCluster cluster({.gateways = 2});
  cluster.AddWorker("relations");
  cluster.AwaitWorkers(cluster.worker_count());
  const int port = cluster.http_port(0);
  ASSERT_EQ(
      Http(port, "POST /v1/crowd/settings", R"({"method": "majority", "min_players": 2})").status,
      200);

  const RemotePlayer ann(port);
  const RemotePlayer bea(cluster.http_port(1));
  const std::string place = R"({"place": "prison cell"})";
  const std::string id = ann.Ask("POST /v1/heartesp/games", place).game();
  ASSERT_EQ(bea.Ask("POST /v1/heartesp/games", place).game(), id);
  const std::string game = "/v1/heartesp/games/" + id;
  ASSERT_TRUE(Eventually([&] { return ann.Ask("GET " + game).rounds_size() > 0; }));
  ann.Ask("POST " + game + "/answers", R"({"label": "far_from"})");
  EXPECT_EQ(bea.Ask("POST " + game + "/answers", R"({"label": "far_from"})").feathers(), 1);

  const auto has_votes = [&] {
    return Http(port, "POST /v1/scenes", R"({"prompt": "prison cell"})").body.find('~') !=
           std::string::npos;
  };
  EXPECT_THAT(Http(port, "GET /v1/crowd/relations?place=jail").body, testing::HasSubstr("HELD"));
  EXPECT_FALSE(has_votes());
  Http(port, "POST /v1/crowd/settings", R"({"trust_crowd": true})");
  EXPECT_TRUE(Eventually(has_votes)) << cluster.Logs();
}

}  // namespace
}  // namespace diorama

// What a game asks of a cluster, whose processes share no disk.
#include <string>

#include "diorama/v1/mediator.pb.h"
#include "diorama/v1/world.pb.h"
#include "services/gateway/client/client.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::Property;
using testing::StartsWith;

template <typename Reply>
Reply Ask(const gateway::Client& client, const std::string& method, const auto& request) {
  auto reply = client.channel().Ask<Reply>("/diorama.v1." + method, request, Call::Within(300s));
  EXPECT_THAT(reply, IsOk()) << method;
  return reply.value_or(Reply());
}

TEST(ClusterWorlds, AStoryOfTheShelfIsBuiltThroughOneGatewayAndPlayedThroughAnother) {
  LocalCluster cluster({.gateways = 2});
  const gateway::Client first = gateway::Client::To(cluster.grpc_address(0)).value();
  const gateway::Client second = gateway::Client::To(cluster.grpc_address(1)).value();
  v1::StoryName name;
  name.set_name("last-bridge");
  const auto story = Ask<v1::ShelvedStory>(first, "Worlds/GetStory", name);
  ASSERT_EQ(story.problems_size(), 1);

  v1::WorldRequest order;
  order.set_domain(story.domain().text());
  order.set_problem(story.problems(0).text());
  *order.mutable_staging() = story.staging();
  order.set_building(true);
  const auto made = Ask<v1::WorldReply>(first, "Worlds/GenerateWorld", order);
  ASSERT_EQ(made.files_size(), 1) << cluster.Logs();
  EXPECT_EQ(made.world().staging().campaign().title(), "The Last Bridge");
  EXPECT_THAT(second.GetBlob(made.files(0).hash()).value_or(""), StartsWith("glTF"));
  for (const v1::Model& model : made.world().models()) {
    EXPECT_THAT(second.GetModel(model).value_or(""), StartsWith("glTF"));
  }

  v1::CreateSessionRequest request;
  request.mutable_story()->set_domain(order.domain());
  request.mutable_story()->set_problem(order.problem());
  EXPECT_THAT(Ask<v1::TurnReply>(second, "Mediator/CreateSession", request).session().actions(),
              Contains(Property(&v1::StoryStep::destination, "cabin")));
}

}  // namespace
}  // namespace diorama

// The editing API over several processes that share no disk.
#include "diorama/v1/studio.pb.h"
#include "embedded/embedded_services.h"
#include "pipeline/editing/edit_scene.h"
#include "pipeline/pipeline.h"
#include "pipeline/restarts.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"
#include "services/gateway/client/client.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/cluster/loopback.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

TEST(StudioInACluster, GivesOverGrpcAndHttpWhatOneProcessGives) {
  const LocalCluster cluster({.gateways = 2});
  const gateway::Client client = gateway::Client::To(cluster.grpc_address(0)).value();
  const auto ask = [&]<typename Reply>(const char* method, const auto& request, Reply& reply) {
    const auto answer = client.channel().Ask<Reply>(MethodPath("Studio", method), request, {});
    ASSERT_THAT(answer, IsOk()) << method;
    reply = *answer;
  };
  const ScratchFolder home;
  embedded::EmbeddedServices here(home.AsHome());
  const v1::Versions versions = client.GetVersions().value();

  v1::CompareRestartsRequest comparison;
  comparison.mutable_scene()->set_prompt("prison cell with only a bed and a stool");
  comparison.mutable_scene()->set_restarts(6);
  v1::CompareRestartsReply restarts;
  ask("CompareRestarts", comparison, restarts);
  EXPECT_EQ(ToJson(restarts),
            ToJson(pipeline::CompareRestarts(comparison.scene(), versions, here).value()));

  v1::SearchModelsRequest search;
  search.set_words("chair");
  search.set_limit(1);
  v1::SearchModelsReply found;
  ask("SearchModels", search, found);
  ASSERT_EQ(found.assets_size(), 1);

  v1::EditSceneRequest editing;
  ASSERT_THAT(FromJson(R"({"edits": [
      {"resize": {"width": 4, "depth": 4}}, {"swap_model": {"id": "stool_1"}},
      {"move": {"id": "stool_1", "position": {"x": 2, "z": 2}}},
      {"add": {"category": "crate"}}, {"add": {"category": "mug"}}, {"pin": "mug_1"},
      {"unpin": "stool_1"}, {"remove": "mug_1"}, {"rearrange": {"seed": 5}}]})",
                       "edits", editing),
              IsOk());
  *editing.mutable_scene() = restarts.best();
  editing.mutable_edits(1)->mutable_swap_model()->set_source(found.assets(0).source());
  v1::RenderRequest render;
  ask("EditScene", editing, *render.mutable_scene());
  const std::string edited = ToJson(render.scene());
  EXPECT_EQ(edited, ToJson(pipeline::editing::EditScene(editing, versions, here).value()));
  EXPECT_EQ(edited, Http(cluster.http_port(1), "POST /v1/edit", ToJson(editing)).body);

  render.set_glb(true);
  render.mutable_engine()->set_navmesh(true);
  v1::RenderReply files;
  ask("RenderScene", render, files);
  EXPECT_EQ(files.glb(), pipeline::RenderScene(render, here).value().glb());
  EXPECT_EQ(ContentHash(Http(cluster.http_port(1), "GET /v1/blobs/" + files.glb()).body),
            files.glb());
}

}  // namespace
}  // namespace diorama

#include "cli/local_maker.h"

#include "common/status_macros.h"
#include "pipeline/model_fitting.h"
#include "pipeline/request_limits.h"
#include "platform/knowledge/manifest.h"
#include "platform/store/editions.h"
#include "services/assets/added/added_models.h"

namespace diorama::cli {
namespace {

Environment EnvironmentWith(int threads) {
  Environment environment = EmbeddedEnvironment();
  environment.threads = threads;
  return environment;
}

}  // namespace

LocalMaker::LocalMaker(int threads) : LocalMaker(EnvironmentWith(threads), std::nullopt) {}

LocalMaker::LocalMaker(Environment environment, std::optional<v1::Versions> versions)
    : environment_(std::move(environment)),
      versions_(std::move(versions)),
      outbox_(std::make_shared<embedded::OutboxBlobStore>(environment_.blobs)),
      services_(environment_, outbox_) {}

absl::StatusOr<std::unique_ptr<SceneMaker>> LocalMaker::Open(const MakerOptions& options) {
  auto maker = std::make_unique<LocalMaker>(options.threads);
  if (options.versions.IsOpen()) return maker;
  ASSIGN_OR_RETURN(const v1::Versions current, maker->services().Versions());
  ASSIGN_OR_RETURN(const v1::Versions versions, options.versions.Settle(current));
  Environment pinned = maker->environment_;
  ASSIGN_OR_RETURN(pinned.store,
                   StoreAtVersion(pinned.store, versions.knowledge(), kKnowledgeManifestKey));
  ASSIGN_OR_RETURN(pinned.store,
                   StoreAtVersion(pinned.store, versions.library(), assets::kAddedModelsKey));
  return std::make_unique<LocalMaker>(std::move(pinned), versions);
}

absl::StatusOr<MadeScene> LocalMaker::Make(const v1::SceneRequest& request, const Formats& formats,
                                           const pipeline::OnStep& on_step) {
  RETURN_IF_ERROR(pipeline::ValidateSceneRequest(request));
  ASSIGN_OR_RETURN(const v1::Versions versions, versions_ ? *versions_ : services_.Versions());
  ASSIGN_OR_RETURN(v1::Scene scene, pipeline::GenerateScene(request, versions, services_, on_step));
  return Render(std::move(scene), formats, on_step);
}

absl::StatusOr<std::string> LocalMaker::FetchModel(const v1::Model& model) {
  absl::StatusOr<std::string> bytes = environment_.blobs->Get(model.hash());
  if (!absl::IsNotFound(bytes.status())) return bytes;
  RETURN_IF_ERROR(pipeline::BuildAgain({model}, "", services_).status());
  return environment_.blobs->Get(model.hash());
}

absl::StatusOr<MadeScene> LocalMaker::Render(v1::Scene scene, const Formats& formats,
                                             const pipeline::OnStep& on_step) {
  v1::RenderRequest request = formats.ToRequest();
  *request.mutable_scene() = std::move(scene);
  ASSIGN_OR_RETURN(const v1::RenderReply reply, pipeline::RenderScene(request, services_, on_step));
  return FetchFiles(std::move(*request.mutable_scene()), reply,
                    [&](const std::string& hash) { return outbox_->Take(hash); });
}

absl::StatusOr<std::string> LocalMaker::RenderModels(const v1::RenderModelsRequest& request) {
  ASSIGN_OR_RETURN(const auto reply,
                   services_.Ask<v1::RenderModelsReply>("Renderer", "RenderModels", request).get());
  return outbox_->Take(reply.picture());
}

}  // namespace diorama::cli

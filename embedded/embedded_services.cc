#include "embedded/embedded_services.h"

#include <mutex>
#include <utility>

#include "common/status_macros.h"
#include "pipeline/versions.h"
#include "services/assets/handler.h"
#include "services/expander/handler.h"
#include "services/placer/handler.h"
#include "services/relations/crowd/curator.h"
#include "services/relations/handler.h"
#include "services/renderer/handler.h"

namespace diorama::embedded {
namespace {

template <typename Handler>
class OpenedOnUse {
 public:
  explicit OpenedOnUse(Environment environment) : environment_(std::move(environment)) {}

  absl::StatusOr<const Handler*> Get() {
    std::call_once(once_, [this] { handler_ = Handler::Open(environment_); });
    if (!handler_.ok()) return handler_.status();
    return handler_->get();
  }

  // A deferred call runs on the thread that waits for it.
  template <typename Call>
  auto Start(Call call, std::launch how = std::launch::deferred) {
    return std::async(how, [this, call = std::move(call)]() -> decltype(call(**Get())) {
      ASSIGN_OR_RETURN(const Handler* handler, Get());
      return call(*handler);
    });
  }

 private:
  Environment environment_;
  std::once_flag once_;
  absl::StatusOr<std::unique_ptr<Handler>> handler_;
};

Environment WithBlobs(Environment environment, std::shared_ptr<BlobStore> blobs) {
  if (blobs != nullptr) environment.blobs = std::move(blobs);
  return environment;
}

}  // namespace

struct EmbeddedServices::Handlers {
  Handlers(const Environment& environment, const Environment& for_renderer)
      : expander(environment),
        relations(environment),
        assets(environment),
        placer(environment),
        renderer(for_renderer),
        shared(environment) {}

  // Read once, so that votes cannot split a batch.
  absl::StatusOr<std::string> CrowdVersion() {
    std::call_once(crowd_read, [this] { crowd_version = relations::UpToDateCrowdVersion(shared); });
    return crowd_version;
  }

  OpenedOnUse<expander::Handler> expander;
  OpenedOnUse<relations::Handler> relations;
  OpenedOnUse<assets::Handler> assets;
  OpenedOnUse<placer::Handler> placer;
  OpenedOnUse<renderer::Handler> renderer;
  Environment shared;
  std::once_flag crowd_read;
  absl::StatusOr<std::string> crowd_version;
};

EmbeddedServices::EmbeddedServices(const Environment& environment,
                                   std::shared_ptr<BlobStore> renderer_blobs)
    : side_by_side_(environment.threads > 1 ? std::launch::async : std::launch::deferred),
      handlers_(std::make_unique<Handlers>(environment,
                                           WithBlobs(environment, std::move(renderer_blobs)))) {}

EmbeddedServices::~EmbeddedServices() = default;

absl::StatusOr<const expander::Handler*> EmbeddedServices::expander() {
  return handlers_->expander.Get();
}

absl::StatusOr<const relations::Handler*> EmbeddedServices::relations() {
  return handlers_->relations.Get();
}

absl::StatusOr<const assets::Handler*> EmbeddedServices::assets() {
  return handlers_->assets.Get();
}

absl::StatusOr<const placer::Handler*> EmbeddedServices::placer() {
  return handlers_->placer.Get();
}

absl::StatusOr<const renderer::Handler*> EmbeddedServices::renderer() {
  return handlers_->renderer.Get();
}

absl::StatusOr<v1::Versions> EmbeddedServices::Versions() {
  const auto version = [](const auto& handler) -> absl::StatusOr<std::string> {
    return handler.version();
  };
  auto opening_assets = handlers_->assets.Start(version, side_by_side_);
  ASSIGN_OR_RETURN(const std::string of_expander, handlers_->expander.Start(version).get());
  ASSIGN_OR_RETURN(const std::string of_relations, handlers_->relations.Start(version).get());
  ASSIGN_OR_RETURN(const std::string of_assets, opening_assets.get());
  ASSIGN_OR_RETURN(const std::string of_crowd, handlers_->CrowdVersion());
  return pipeline::WithCrowdVersion(pipeline::MakeVersions(of_expander, of_relations, of_assets),
                                    of_crowd);
}

auto EmbeddedServices::Expand(v1::ExpandRequest request) -> Pending<v1::ExpandReply> {
  return handlers_->expander.Start(
      [request = std::move(request)](const auto& handler) { return handler.Expand(request); });
}

auto EmbeddedServices::Relate(v1::RelateRequest request) -> Pending<v1::RelateReply> {
  return handlers_->relations.Start(
      [request = std::move(request)](const auto& handler) { return handler.Relate(request); },
      side_by_side_);
}

auto EmbeddedServices::ChooseModels(v1::ChooseModelsRequest request)
    -> Pending<v1::ChooseModelsReply> {
  return handlers_->assets.Start([request = std::move(request)](const auto& handler) {
    return handler.ChooseModels(request);
  });
}

auto EmbeddedServices::BuildModels(v1::BuildModelsRequest request)
    -> Pending<v1::BuildModelsReply> {
  return handlers_->assets.Start(
      [request = std::move(request)](const auto& handler) { return handler.BuildModels(request); });
}

auto EmbeddedServices::Place(v1::PlaceRequest request) -> Pending<v1::Layout> {
  return handlers_->placer.Start(
      [request = std::move(request)](const auto& handler) { return handler.Place(request); });
}

auto EmbeddedServices::Render(v1::RenderRequest request) -> Pending<v1::RenderReply> {
  return handlers_->renderer.Start(
      [request = std::move(request)](const auto& handler) { return handler.Render(request); });
}

}  // namespace diorama::embedded

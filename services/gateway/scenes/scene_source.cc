#include "services/gateway/scenes/scene_source.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "pipeline/request_limits.h"
#include "pipeline/scene_maker.h"
#include "pipeline/versions.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/json/json.h"
#include "platform/telemetry/metrics.h"
#include "services/gateway/scenes/bus_stages.h"

namespace diorama::gateway {
namespace {

// About 150 scenes. Any other is one reading of a blob away.
constexpr size_t kRecentBytes = size_t{8} << 20;

constexpr Counter kResults{
    "diorama_results_total",
    "Layouts and renderings: cached, shared with another call, or computed."};

// `part` is the part of a request that decides its layout.
std::string LayoutKey(const v1::GenerateRequest& part, const std::filesystem::path& data) {
  if (!part.scene().has_story()) return part.SerializeAsString();
  // The default staging and the library are read anew for each story, so no version covers them.
  return part.SerializeAsString() +
         ReadFile(data / "stories/staging.json", kMaxJsonFileBytes).value_or("") +
         ReadFile(data / "stories/library.story", kMaxJsonFileBytes).value_or("");
}

}  // namespace

SceneSource::SceneSource(const Environment& environment, bus::Broker& broker,
                         const ServedVersions& versions, std::chrono::milliseconds cache_lifetime)
    : blobs_(environment.blobs),
      data_(environment.folders.data),
      broker_(broker),
      versions_(versions),
      index_(environment, cache_lifetime),
      recent_(kRecentBytes) {}

absl::StatusOr<v1::SceneFiles> SceneSource::Make(const v1::GenerateRequest& request, bus::Lane lane,
                                                 const Call& call,
                                                 const pipeline::OnStep& on_step) {
  BusStages stages(broker_, request.versions(), lane, call);
  v1::GenerateRequest part;
  *part.mutable_scene() = request.scene();
  *part.mutable_versions() = request.versions();
  v1::SceneFiles files;
  const auto lay_out = [&]() -> absl::StatusOr<v1::SceneFiles> {
    // A job's versions were checked when it was accepted, and it waits for their workers.
    if (lane == bus::kOnDemand) RETURN_IF_ERROR(versions_.Check(request.versions()));
    ASSIGN_OR_RETURN(const v1::GenerateReply made, pipeline::Generate(part, stages, on_step));
    std::string bytes = made.scene().SerializeAsString();
    ASSIGN_OR_RETURN(*files.mutable_scene(), blobs_->Put(bytes));
    Remember(files.scene(), std::move(bytes));
    return files;
  };
  ASSIGN_OR_RETURN(files, Cached("layout", LayoutKey(part, data_), lane, call, lay_out));
  if (!pipeline::WantsFiles(request)) return files;

  v1::RenderRequest order;
  pipeline::CopyWantedFiles(request, order);
  const auto render = [&]() -> absl::StatusOr<v1::SceneFiles> {
    absl::StatusOr<v1::Scene> scene = Load(files.scene());
    if (!scene.ok()) return ExpiredAtOnce(scene.status());
    const auto made = pipeline::Generate(request, stages, on_step, *std::move(scene));
    if (!made.ok()) return ExpiredAtOnce(made.status());
    files.MergeFrom(made->files());
    return files;
  };
  return Cached("rendering", files.scene() + order.SerializeAsString(), lane, call, render);
}

absl::StatusOr<v1::RenderReply> SceneSource::Render(const v1::RenderRequest& request,
                                                    const v1::Versions& versions,
                                                    const Call& call) {
  const auto render = [&]() -> absl::StatusOr<v1::SceneFiles> {
    BusStages stages(broker_, versions, bus::kOnDemand, call);
    ASSIGN_OR_RETURN(const v1::RenderReply rendered, pipeline::RenderScene(request, stages));
    v1::SceneFiles files;
    pipeline::CopyFiles(rendered, files);
    return files;
  };
  ASSIGN_OR_RETURN(const v1::SceneFiles files,
                   Cached("rendering", versions.generator() + request.SerializeAsString(),
                          bus::kOnDemand, call, render));
  v1::RenderReply reply;
  pipeline::CopyFiles(files, reply);
  return reply;
}

absl::StatusOr<v1::SceneFiles> SceneSource::Cached(const char* kind, const std::string& request,
                                                   bus::Lane lane, const Call& call,
                                                   const Flights::Compute& compute) {
  const std::string key = ContentHash(absl::StrCat(kind, " ", request));
  const char* source = "shared";
  absl::StatusOr<v1::SceneFiles> files =
      flights_.Share(key, lane, call, [&]() -> absl::StatusOr<v1::SceneFiles> {
        source = "cached";
        std::optional<v1::SceneFiles> found = index_.Find(key);
        if (found && HasSoundScene(*found)) return *std::move(found);
        source = "computed";
        ASSIGN_OR_RETURN(v1::SceneFiles made, compute());
        index_.Add(key, made);
        return made;
      });
  if (files.ok()) kResults.Add({{"kind", kind}, {"source", source}});
  return files;
}

std::shared_ptr<const std::string> SceneSource::Remember(const std::string& key,
                                                         std::string bytes) {
  const size_t size = bytes.capacity();
  return recent_.Keep(key, std::make_shared<const std::string>(std::move(bytes)), size);
}

bool SceneSource::HasSoundScene(const v1::SceneFiles& files) {
  const std::string& hash = files.scene();
  return hash.empty() || recent_.Find(hash) || recent_.Find(hash + ".json") || Load(hash).ok();
}

absl::StatusOr<v1::Scene> SceneSource::Load(const std::string& hash) {
  RETURN_IF_ERROR(CheckBlobName(hash));
  v1::Scene scene;
  if (const auto bytes = recent_.Find(hash); bytes && scene.ParseFromString(*bytes)) {
    return scene;
  }
  ASSIGN_OR_RETURN(std::string bytes, blobs_->Get(hash));
  if (!scene.ParseFromString(bytes) || scene.format() != pipeline::kSceneFormat) {
    return absl::NotFoundError(
        absl::StrCat(hash, " is a file and not a scene; fetch it as a blob"));
  }
  Remember(hash, std::move(bytes));
  return scene;
}

absl::StatusOr<std::shared_ptr<const std::string>> SceneSource::LoadJson(const std::string& hash) {
  const std::string key = hash + ".json";
  if (auto json = recent_.Find(key)) return json;
  ASSIGN_OR_RETURN(const v1::Scene scene, Load(hash));
  return Remember(key, ToJson(scene));
}

absl::Status ExpiredAtOnce(const absl::Status& status) {
  if (!absl::IsNotFound(status)) return status;
  return absl::ResourceExhaustedError(
      absl::StrCat(status.message(), ": it expired while in use; give blobs more room"));
}

}  // namespace diorama::gateway

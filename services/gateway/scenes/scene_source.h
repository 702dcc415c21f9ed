#pragma once

#include <chrono>
#include <string>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "diorama/v1/gateway.pb.h"
#include "pipeline/pipeline.h"
#include "platform/bus/broker.h"
#include "platform/config/environment.h"
#include "services/gateway/scenes/cache.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {

// Scenes and their files: from the cache, from an equal request that is in flight, or else from the
// pipeline on the bus. A layout and its rendering are cached apart. Thread-safe.
class SceneSource {
 public:
  SceneSource(const Environment& environment, bus::Broker& broker, const ServedVersions& versions,
              std::chrono::milliseconds cache_lifetime);

  // `request` has all its versions.
  absl::StatusOr<v1::SceneFiles> Make(const v1::GenerateRequest& request, bus::Lane lane,
                                      const Call& call, const pipeline::OnStep& on_step = {});

  // The files of a scene that a caller brought.
  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request,
                                         const v1::Versions& versions, const Call& call);

  // NOT_FOUND if `hash` is not a scene's, or has expired.
  absl::StatusOr<v1::Scene> Load(const std::string& hash);
  // The same as scene.json has it.
  absl::StatusOr<std::shared_ptr<const std::string>> LoadJson(const std::string& hash);

 private:
  absl::StatusOr<v1::SceneFiles> Cached(const char* kind, const std::string& request,
                                        bus::Lane lane, const Call& call,
                                        const Flights::Compute& compute);
  std::shared_ptr<const std::string> Remember(const std::string& key, std::string bytes);
  bool HasSoundScene(const v1::SceneFiles& files);

  std::shared_ptr<BlobStore> blobs_;
  const std::filesystem::path data_;
  bus::Broker& broker_;
  const ServedVersions& versions_;
  ResultIndex index_;
  Flights flights_;
  RecentCache<std::string> recent_;
};

// A scene that was just made and is NOT_FOUND has been crowded out, which is no fault of the
// request.
absl::Status ExpiredAtOnce(const absl::Status& status);

}  // namespace diorama::gateway

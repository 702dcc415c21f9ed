#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bindings/c/diorama.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/scene_maker.h"

namespace diorama::library {

// A scene, which the results that were rendered from it share. Thread-safe.
class HeldScene {
 public:
  static absl::StatusOr<std::shared_ptr<const HeldScene>> Of(v1::Scene scene);

  const v1::Scene& scene() const { return scene_; }
  // What its JSON file holds: the scene, or its world.
  const google::protobuf::Message& subject() const {
    if (world_) return *world_;
    return scene_;
  }
  const char* stem() const { return world_ ? "world" : "scene"; }
  const std::vector<DioramaPlacement>& placements() const { return placements_; }
  // Printed when it is first asked for, since a game may need only the placements.
  const std::string& json() const;

 private:
  v1::Scene scene_;
  std::unique_ptr<google::protobuf::Message> world_;
  std::vector<DioramaPlacement> placements_;
  mutable std::mutex mutex_;
  mutable std::string json_;
};

// What a call that succeeds gives. Any part may be empty.
struct Answer {
  std::shared_ptr<const HeldScene> scene;
  std::vector<pipeline::OutputFile> files;
  std::string reply;
  std::vector<std::string> notes;
};

}  // namespace diorama::library

struct DioramaResult {
  explicit DioramaResult(absl::StatusOr<diorama::library::Answer> from);

  DioramaStatus status;
  std::string message;
  diorama::library::Answer answer;
  std::vector<DioramaFile> files;
};

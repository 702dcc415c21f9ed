// The one way from a request to a scene and its files, for a command, a batch and a gateway's job.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diorama/v1/gateway.pb.h"
#include "pipeline/pipeline.h"

namespace diorama::pipeline {

// The files are blobs. `request` has all its versions, unless its scene is `laid_out` already, so
// that only the files are to be made.
absl::StatusOr<v1::GenerateReply> Generate(const v1::GenerateRequest& request, Stages& stages,
                                           const OnStep& on_step,
                                           std::optional<v1::Scene> laid_out = {});

// Between a RenderReply and SceneFiles, either way.
template <typename From, typename To>
void CopyFiles(const From& from, To& to) {
  to.set_glb(from.glb());
  to.set_picture(from.picture());
  *to.mutable_others() = from.others();
  *to.mutable_notes() = from.notes();
}

inline constexpr std::array kSceneFiles = {"scene.json", "scene.glb", "scene.png", "scene.tmj"};

// A request, and what to save beside the files that it asks for.
struct Wanted {
  v1::GenerateRequest request;
  bool json = true;
  bool models = false;  // In a catalog alone.

  // Those of kSceneFiles.
  std::vector<std::string> FileNames() const;
};

struct OutputFile {
  std::string name;
  std::string bytes;
};

struct MadeScene {
  v1::Scene scene;
  // The files' bytes; empty for what was not asked for.
  std::string glb;
  std::string picture;
  std::vector<OutputFile> others;
  std::vector<std::string> notes;  // As in v1::RenderReply.
};

absl::StatusOr<MadeScene> FetchFiles(
    v1::GenerateReply reply,
    const std::function<absl::StatusOr<std::string>(const std::string&)>& blob);

// Has Generate run in this process or on a server, with the same bytes. Thread-safe.
class SceneMaker {
 public:
  virtual ~SceneMaker() = default;

  // With the maker's own versions.
  virtual absl::StatusOr<MadeScene> Make(v1::GenerateRequest request, const OnStep& on_step) = 0;

  // The GLB of a model of a scene that was made here.
  virtual absl::StatusOr<std::string> FetchModel(const v1::Model& model) = 0;
};

}  // namespace diorama::pipeline

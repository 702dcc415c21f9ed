#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/dimensions.h"
#include "cli/output_folder.h"
#include "cli/version_choice.h"
#include "diorama/v1/engine.pb.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/pipeline.h"

namespace diorama::cli {

struct EngineChoice {
  v1::EngineOptions options;

  bool operator==(const EngineChoice& other) const {
    return options.SerializeAsString() == other.options.SerializeAsString();
  }
};

// Which files of a scene are wanted.
struct Formats {
  bool json = true;
  bool glb = true;
  bool picture = true;
  bool tiled = false;
  PictureSize picture_size;
  EngineChoice engine;

  // Those of scene.json, scene.glb and scene.png that are wanted.
  std::vector<std::string> FileNames() const;
  // With no scene yet.
  v1::RenderRequest ToRequest() const;

  bool operator==(const Formats&) const = default;
};

struct MadeScene {
  v1::Scene scene;
  // The files' bytes; empty for what was not asked for.
  std::string glb;
  std::string picture;
  std::map<std::string, std::string> others;  // By path.
  std::vector<std::string> notes;             // As in v1::RenderReply.
};

// Fills in the bytes of the files whose hashes are in a RenderReply or SceneFiles.
template <typename Files, typename Fetch>
absl::StatusOr<MadeScene> FetchFiles(v1::Scene scene, const Files& files, Fetch fetch) {
  MadeScene made{.scene = std::move(scene), .notes = {files.notes().begin(), files.notes().end()}};
  if (!files.glb().empty()) {
    ASSIGN_OR_RETURN(made.glb, fetch(files.glb()));
  }
  if (!files.picture().empty()) {
    ASSIGN_OR_RETURN(made.picture, fetch(files.picture()));
  }
  for (const v1::WorldFile& other : files.others()) {
    ASSIGN_OR_RETURN(made.others[other.path()], fetch(other.hash()));
  }
  return made;
}

// Makes scenes in this process or on a server, with the same bytes. Thread-safe.
class SceneMaker {
 public:
  virtual ~SceneMaker() = default;

  virtual absl::StatusOr<MadeScene> Make(const v1::SceneRequest& request, const Formats& formats,
                                         const pipeline::OnStep& on_step) = 0;

  // The GLB of a model of a scene that was made here.
  virtual absl::StatusOr<std::string> FetchModel(const v1::Model& model) = 0;
};

struct MakerOptions {
  std::string server;  // HOST:PORT, or empty for this process.
  int threads = 1;     // For each scene that is made in this process.
  bool batch = false;  // Nobody waits for any one scene, so a server may put others first.
  VersionChoice versions;
};

absl::StatusOr<std::unique_ptr<SceneMaker>> OpenSceneMaker(const MakerOptions& options);

// Hands the wanted files to `write`. `maker` made the scene, and can tell whether an older one is
// as it was made. Without it, the scene is the user's own.
absl::Status WriteScene(const MadeScene& made, const Formats& formats, SceneMaker* maker,
                        const std::function<absl::Status(const Output&)>& write);

}  // namespace diorama::cli

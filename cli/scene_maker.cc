#include "cli/scene_maker.h"

#include "cli/local_maker.h"
#include "cli/remote_maker.h"
#include "common/status_macros.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

constexpr char kJsonFile[] = "scene.json";
constexpr char kGlbFile[] = "scene.glb";
constexpr char kPictureFile[] = "scene.png";

}  // namespace

absl::StatusOr<std::unique_ptr<SceneMaker>> OpenSceneMaker(const MakerOptions& options) {
  if (!options.server.empty()) return OpenRemoteMaker(options);
  return LocalMaker::Open(options);
}

std::vector<std::string> Formats::FileNames() const {
  std::vector<std::string> names;
  if (json) names.emplace_back(kJsonFile);
  if (glb) names.emplace_back(kGlbFile);
  if (picture) names.emplace_back(kPictureFile);
  return names;
}

absl::Status WriteScene(const MadeScene& made, const Formats& formats, const FileWriter& write) {
  const std::string json = formats.json ? ToJson(made.scene) : "";
  std::vector<OutputFile> files;
  if (formats.glb) files.push_back({kGlbFile, made.glb});
  if (formats.picture) files.push_back({kPictureFile, made.picture});
  if (formats.json) files.push_back({kJsonFile, json});
  return write(files);
}

absl::Status WriteScene(const MadeScene& made, const Formats& formats,
                        const std::filesystem::path& folder) {
  return WriteScene(made, formats, [&](const std::vector<OutputFile>& files) {
    return WriteTogether(folder, files);
  });
}

}  // namespace diorama::cli

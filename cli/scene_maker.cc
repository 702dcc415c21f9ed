#include "cli/scene_maker.h"

#include "cli/local_maker.h"
#include "common/status_macros.h"
#include "platform/json/json.h"

namespace diorama::cli {

absl::StatusOr<std::unique_ptr<SceneMaker>> OpenSceneMaker(const MakerOptions& options) {
  if (!options.server.empty()) return absl::UnimplementedError("--server is not built in");
  return std::make_unique<LocalMaker>(options.threads);
}

absl::StatusOr<std::vector<std::string>> WriteScene(const MadeScene& made, const Formats& formats,
                                                    const std::filesystem::path& folder) {
  const std::string json = formats.json ? ToJson(made.scene) : "";
  std::vector<OutputFile> files;
  if (formats.glb) files.push_back({"scene.glb", made.glb});
  if (formats.picture) files.push_back({"scene.png", made.picture});
  if (formats.json) files.push_back({"scene.json", json});
  RETURN_IF_ERROR(WriteTogether(folder, files));
  std::vector<std::string> names;
  for (const OutputFile& file : files) names.push_back(file.name);
  return names;
}

}  // namespace diorama::cli

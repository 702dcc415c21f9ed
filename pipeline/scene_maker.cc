#include "pipeline/scene_maker.h"

#include "pipeline/request_limits.h"

namespace diorama::pipeline {

absl::StatusOr<v1::GenerateReply> Generate(const v1::GenerateRequest& request, Stages& stages,
                                           const OnStep& on_step,
                                           std::optional<v1::Scene> laid_out) {
  if (!laid_out) {
    ASSIGN_OR_RETURN(laid_out, GenerateScene(request.scene(), request.versions(), stages, on_step));
  }
  v1::RenderRequest order;
  CopyWantedFiles(request, order);
  order.set_camera(request.scene().camera());
  order.set_time(request.scene().time());
  *order.mutable_scene() = *std::move(laid_out);
  ASSIGN_OR_RETURN(const v1::RenderReply rendered, RenderScene(order, stages, on_step));
  v1::GenerateReply reply;
  reply.mutable_scene()->Swap(order.mutable_scene());
  CopyFiles(rendered, *reply.mutable_files());
  return reply;
}

std::vector<std::string> Wanted::FileNames() const {
  std::vector<std::string> names;
  if (json) names.emplace_back(kSceneFiles[0]);
  if (request.glb()) names.emplace_back(kSceneFiles[1]);
  if (request.picture()) names.emplace_back(kSceneFiles[2]);
  if (request.tiled()) names.emplace_back(kSceneFiles[3]);
  return names;
}

absl::StatusOr<MadeScene> FetchFiles(
    v1::GenerateReply reply,
    const std::function<absl::StatusOr<std::string>(const std::string&)>& blob) {
  const v1::SceneFiles& files = reply.files();
  MadeScene made{.scene = std::move(*reply.mutable_scene()),
                 .notes = {files.notes().begin(), files.notes().end()}};
  ASSIGN_OR_RETURN(made.glb, files.glb().empty() ? "" : blob(files.glb()));
  ASSIGN_OR_RETURN(made.picture, files.picture().empty() ? "" : blob(files.picture()));
  for (const v1::WorldFile& other : files.others()) {
    ASSIGN_OR_RETURN(std::string bytes, blob(other.hash()));
    made.others.push_back({other.path(), std::move(bytes)});
  }
  return made;
}

}  // namespace diorama::pipeline

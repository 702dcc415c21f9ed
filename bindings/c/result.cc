#include "bindings/c/result.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "common/exit_status.h"
#include "common/status.h"
#include "pipeline/world.h"
#include "platform/json/json.h"

namespace diorama::library {

absl::StatusOr<std::shared_ptr<const HeldScene>> HeldScene::Of(v1::Scene scene) {
  const auto held = std::make_shared<HeldScene>();
  held->scene_ = std::move(scene);
  if (held->scene_.has_cast()) {
    ASSIGN_OR_RETURN(v1::World world, pipeline::WorldOf(held->scene_));
    held->world_ = std::make_unique<v1::World>(std::move(world));
  }
  absl::flat_hash_map<absl::string_view, const char*> prefabs;
  for (const v1::Model& model : held->scene_.models()) {
    if (!model.prefab().empty()) prefabs[model.hash()] = model.prefab().c_str();
  }
  for (const v1::Placement& thing : held->scene_.placements()) {
    const auto prefab = prefabs.find(thing.model());
    held->placements_.push_back(
        {thing.id().c_str(), thing.category().c_str(), thing.space().c_str(),
         thing.support().c_str(), thing.model().c_str(),
         prefab == prefabs.end() ? "" : prefab->second, thing.position().x(), thing.position().y(),
         thing.position().z(), thing.yaw(), thing.pitch(), thing.roll(), thing.size().width(),
         thing.size().height(), thing.size().depth()});
  }
  return held;
}

const std::string& HeldScene::json() const {
  const std::lock_guard lock(mutex_);
  if (json_.empty()) json_ = ToJson(subject());
  return json_;
}

}  // namespace diorama::library

DioramaResult::DioramaResult(absl::StatusOr<diorama::library::Answer> from)
    : status(absl::IsCancelled(from.status())
                 ? DIORAMA_CANCELLED
                 : static_cast<DioramaStatus>(diorama::ExitStatusOf(from.status()))),
      message(from.ok() ? absl::StrJoin(from->notes, "\n") : std::string(from.status().message())) {
  if (from.ok()) answer = *std::move(from);
  for (const auto& [name, bytes] : answer.files) {
    files.push_back(
        {name.c_str(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()});
  }
}

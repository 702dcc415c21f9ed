#include "pipeline/editing/new_land.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "common/bounds.h"
#include "common/facts/landscape_lines.h"
#include "common/utf8.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/pipeline.h"

namespace diorama::pipeline::editing {
namespace {

v1::SceneRequest RequestOf(const v1::Scene& site, const Means& means) {
  v1::SceneRequest request;
  request.set_prompt(site.prompt());
  request.set_seed(site.seed());
  request.set_extent(v1::Brief::SITE);
  request.mutable_room()->set_width(site.ground().width());
  request.mutable_room()->set_depth(site.ground().depth());
  *request.mutable_models() = means.filter;
  const v1::Direction& direction = site.place().direction();
  request.set_period(direction.period());
  request.set_wealth(direction.wealth());
  request.set_palette(direction.palette());
  request.set_condition(direction.condition());
  request.set_time(direction.time());
  request.set_camera(direction.camera());
  if (direction.has_look_seed()) request.set_look_seed(direction.look_seed());
  if (direction.has_season()) request.set_season(direction.season());
  if (direction.has_climate()) request.set_climate(direction.climate());
  // Where some are entered and some not, the prompt said which.
  const auto entered =
      std::ranges::count_if(site.lots(), [](auto& it) { return it.shell().empty(); });
  if (entered != 1 || site.lots_size() == 1) request.set_interiors(entered > 0);
  return request;
}

// The pinned things that stand on the ground become the request's own.
absl::Status AskForPinned(const v1::Scene& site, v1::SceneRequest& request) {
  const Ids pinned(site.pinned().begin(), site.pinned().end());
  for (const v1::Placement& thing : site.placements()) {
    if (!pinned.contains(thing.id())) continue;
    if (thing.space() != site.spaces(0).id()) {
      return Invalid(Quoted(thing.id()),
                     " is pinned in a building that would be planned anew; unpin it first");
    }
    if (thing.support() != "terrain" && thing.support() != "floor") continue;
    if (!(thing.position().x() < request.room().width() &&
          thing.position().z() < request.room().depth())) {
      return Invalid(Quoted(thing.id()), " is pinned beyond the new edge; move or unpin it first");
    }
    v1::Object& object = *request.add_objects();
    object.set_id(thing.id());
    object.set_category(thing.category());
    *object.mutable_size() = thing.size();
    *object.mutable_pinned()->mutable_position() = thing.position();
    object.mutable_pinned()->set_yaw(thing.yaw());
  }
  return absl::OkStatus();
}

// Each gets back its own model and its own load, at the height of the new ground.
absl::Status CarryOver(const v1::Scene& old, const v1::SceneRequest& request, v1::Scene& fresh) {
  for (const v1::Object& object : request.objects()) {
    const v1::Placement* now = FindPlacement(fresh, object.id());
    if (now == nullptr) {
      return Invalid(Quoted(object.id()),
                     " could not stay where it is pinned; unpin it, or try another seed");
    }
    const double rise = now->position().y() - object.pinned().position().y();
    const std::string support = now->support();
    const Ids gone = WithLoad(fresh, {object.id()});
    auto& things = *fresh.mutable_placements();
    things.erase(std::remove_if(things.begin(), things.end(),
                                [&](const v1::Placement& it) { return gone.contains(it.id()); }),
                 things.end());
    const Ids stack = WithLoad(old, {object.id()});
    std::map<std::string, std::string> ids;
    const int first = things.size();
    for (v1::Placement thing : old.placements()) {
      if (!stack.contains(thing.id())) continue;
      std::string& id = ids[thing.id()] = thing.id();
      while (FindPlacement(fresh, id) != nullptr) id += "_kept";
      if (thing.id() == object.id()) thing.set_support(support);
      const bool was_pinned = thing.id() != object.id() && IsPinned(old, thing.id());
      if (was_pinned) fresh.add_pinned(id);
      thing.set_id(id);
      thing.clear_owner();
      thing.mutable_position()->set_y(std::round(1000 * (thing.position().y() + rise)) / 1000);
      if (FindModel(fresh, thing.model()) == nullptr)
        *fresh.add_models() = *FindModel(old, thing.model());
      const v1::Provenance* why = FindProvenance(old, thing.category());
      if (why != nullptr && FindProvenance(fresh, thing.category()) == nullptr)
        *fresh.add_things() = *why;
      *things.Add() = std::move(thing);
    }
    for (int i = first; i < things.size(); ++i) {
      if (ids.contains(things[i].support())) things[i].set_support(ids[things[i].support()]);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RemakeSite(const v1::Edit& edit, const Means& means, v1::Scene& site) {
  if (site.prompt().empty()) return Invalid("it was not made from words; rearrange it instead");
  RETURN_IF_ERROR(CheckThings(site));
  v1::SceneRequest request = RequestOf(site, means);
  if (edit.change_case() == v1::Edit::kReseed) request.set_seed(edit.reseed());
  if (edit.resize().height() != 0) return Invalid("open ground has no height; leave it out");
  if (edit.resize().width() != 0) request.mutable_room()->set_width(edit.resize().width());
  if (edit.resize().depth() != 0) request.mutable_room()->set_depth(edit.resize().depth());
  for (const double side : {request.room().width(), request.room().depth()}) {
    RETURN_IF_ERROR(
        CheckRange("a side of a site", side, facts::kMinSiteSide, facts::kMaxSiteSide, "m"));
  }
  RETURN_IF_ERROR(AskForPinned(site, request));
  ASSIGN_OR_RETURN(v1::Scene fresh, GenerateScene(request, means.versions, means.stages));
  RETURN_IF_ERROR(CarryOver(site, request, fresh));
  fresh.mutable_play()->mutable_wanted()->Swap(site.mutable_play()->mutable_wanted());
  site = std::move(fresh);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline::editing

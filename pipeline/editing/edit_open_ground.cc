#include "pipeline/editing/edit_open_ground.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/facts/relation_words.h"
#include "common/utf8.h"
#include "pipeline/editing/inventory.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/model_fitting.h"
#include "pipeline/open_ground.h"
#include "pipeline/room_scene.h"

namespace diorama::pipeline::editing {
namespace {

// Metres. A wider made thing belongs to the site's plan, and a rearrangement leaves it.
constexpr double kWidestLoose = 1.5;

template <typename Things, typename Goes>
void EraseIf(Things& things, Goes goes) {
  things.erase(std::remove_if(things.begin(), things.end(), goes), things.end());
}

class OpenEditor {
 public:
  OpenEditor(const Means& means, const v1::Scene& site, const v1::Space& space, v1::Scene& open)
      : means_(means), site_(site), space_(space), open_(open) {
    request_.set_seed(open.seed());
  }

  absl::Status Apply(const v1::Edit& edit) {
    switch (edit.change_case()) {
      case v1::Edit::kMove:
        return Move(edit.move());
      case v1::Edit::kPin:
        Pin(open_, edit.pin());
        return absl::OkStatus();
      case v1::Edit::kUnpin:
        Unpin(open_, edit.unpin());
        return absl::OkStatus();
      case v1::Edit::kRemove: {
        const Ids gone = WithLoad(open_, {edit.remove()});
        RETURN_IF_ERROR(RefuseProps(gone, open_));
        Remove(gone);
        return absl::OkStatus();
      }
      case v1::Edit::kAdd:
        return Add(edit.add());
      case v1::Edit::kSwapModel:
        return SwapModel(edit.swap_model());
      case v1::Edit::kRearrange:
        return Rearrange(edit.rearrange().seed());
      default:
        return Invalid(
            "it changes nothing; give one of move, pin, unpin, remove, add, swap_model, ",
            "rearrange, reseed and resize");
    }
  }

 private:
  v1::Object& Ask(const v1::Placement& thing) {
    v1::Object& object = *request_.add_objects();
    object.set_id(thing.id());
    object.set_category(thing.category());
    object.set_model(thing.model());
    *object.mutable_size() = thing.size();
    if (const v1::Provenance* kind = FindProvenance(open_, thing.category()))
      *object.mutable_traits() = kind->traits();
    return object;
  }

  void AskAt(const v1::Placement& thing, const v1::Position& at, double yaw) {
    v1::Pose& pose = *Ask(thing).mutable_pinned();
    *pose.mutable_position() = at;
    pose.set_yaw(yaw);
  }

  absl::Status Move(const v1::Edit::Move& move) {
    ASSIGN_OR_RETURN(const v1::Placement* thing, NeedPlacement(open_, move.id()));
    AskAt(*thing, move.has_position() ? move.position() : thing->position(),
          move.has_yaw() ? move.yaw() : thing->yaw());
    RETURN_IF_ERROR(SetDown());
    Pin(open_, move.id());
    return absl::OkStatus();
  }

  void Remove(const Ids& gone) {
    const auto goes = [&](const auto& thing) { return gone.contains(thing.id()); };
    EraseIf(*open_.mutable_placements(), goes);
    EraseIf(*open_.mutable_unplaced(), goes);
    EraseIf(*open_.mutable_pinned(), [&](const std::string& id) { return gone.contains(id); });
    for (v1::Placement& thing : *open_.mutable_placements()) {
      if (gone.contains(thing.owner())) thing.clear_owner();
    }
    Forget(gone);
  }

  // What held of things that have moved or gone is no longer known to.
  void Forget(const Ids& ids) {
    const auto is_of = [&](const v1::Relation& it) {
      return ids.contains(it.subject()) || ids.contains(it.object());
    };
    EraseIf(*open_.mutable_kept(), is_of);
    EraseIf(*open_.mutable_dropped(), is_of);
  }

  absl::Status Add(const v1::Edit::Add& add) {
    ASSIGN_OR_RETURN(const v1::Thing kind, AdmitThing(add.category(), means_.stages, open_));
    v1::Placement& thing = *open_.add_placements();
    ASSIGN_OR_RETURN(*thing.mutable_id(), NewId(add.id(), kind.name(), means_.id_prefix, open_));
    thing.set_category(kind.name());
    RETURN_IF_ERROR(DressNewcomers({kind}, means_.filter, means_.stages, open_));
    const std::string id = thing.id();
    add.has_pose() ? AskAt(thing, add.pose().position(), add.pose().yaw()) : void(Ask(thing));
    open_.mutable_placements()->RemoveLast();
    RETURN_IF_ERROR(SetDown());
    if (add.has_pose()) Pin(open_, id);
    return absl::OkStatus();
  }

  // Each stays where it is, and its load finds a new place.
  absl::Status SwapModel(const v1::Edit::SwapModel& swap) {
    ASSIGN_OR_RETURN(const v1::Placement* named, NeedPlacement(open_, swap.id()));
    v1::BuildModelsRequest build;
    build.add_orders()->set_source(swap.source());
    *build.mutable_orders(0)->mutable_size() = swap.size();
    ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildEach(std::move(build), means_.stages));
    Ids swapped;
    for (v1::Placement& thing : *open_.mutable_placements()) {
      if (&thing != named && !(swap.whole_category() && thing.category() == named->category()))
        continue;
      Dress(open_, thing, built.models(0));
      if (thing.attributes().broken()) thing.mutable_attributes()->clear_broken();
      AskAt(thing, thing.position(), thing.yaw());
      swapped.insert(thing.id());
    }
    Ids load = WithLoad(open_, swapped);
    std::erase_if(load, [&](const std::string& id) { return swapped.contains(id); });
    std::map<std::string, v1::Prop> props;
    for (const std::string& id : load) {
      const v1::Placement& thing = *FindPlacement(open_, id);
      Ask(thing);
      if (thing.has_prop()) props[id] = thing.prop();
    }
    Remove(load);
    RETURN_IF_ERROR(SetDown());
    for (const auto& [id, prop] : props) *FindPlacement(open_, id)->mutable_prop() = prop;
    return absl::OkStatus();
  }

  // What stands in rows, rings and lines keeps its place. What grows or lies about gets another.
  absl::Status Rearrange(uint32_t seed) {
    request_.set_seed(seed);
    const Ids pinned(open_.pinned().begin(), open_.pinned().end());
    for (const v1::Placement& thing : open_.placements()) {
      const bool is_small = std::max(thing.size().width(), thing.size().depth()) < kWidestLoose;
      const bool lies_about = thing.wild() || thing.soft() || (is_small && !thing.has_front());
      if (lies_about && !thing.has_prop() && std::fmod(thing.yaw(), 90) != 0 &&
          !pinned.contains(thing.id()))
        Ask(thing);
    }
    return SetDown();
  }

  absl::Status SetDown() {
    for (const v1::Provenance& why : open_.things()) {
      v1::Kind& kind = *request_.add_kinds();
      kind.mutable_thing()->set_name(why.category());
      *kind.mutable_thing()->mutable_traits() = why.traits();
      Ids hashes;
      for (const v1::Placement& thing : open_.placements()) {
        if (thing.category() != why.category() || !hashes.insert(thing.model()).second) continue;
        if (const v1::Model* model = FindModel(open_, thing.model())) *kind.add_models() = *model;
      }
    }
    // A pinned plant stays on its ground, and does not give way.
    for (const std::string& id : open_.pinned()) {
      v1::Relation& stays = *request_.add_relations();
      stays.set_subject(id);
      stays.set_label(NameOf(facts::Label::kOnTop));
      stays.set_object("floor");
    }
    Ids moved = IdsOf(request_.objects());
    v1::LandRequest land;
    *land.add_spaces() = std::move(request_);
    v1::Site& site = *land.mutable_site();
    if (const v1::Space::Details& details = space_.details(); details.has_outdoors()) {
      site.mutable_ground()->set_width(details.bounds().width());
      site.mutable_ground()->set_depth(details.bounds().depth());
      *site.mutable_land() = details.outdoors().land();
      *site.mutable_lots() = details.outdoors().lots();
      *land.mutable_plan() = PlanAround(space_, site_.spaces());
    } else {
      *site.mutable_ground() = site_.ground();
      *site.mutable_land() = site_.land();
      *site.mutable_lots() = site_.lots();
      *site.mutable_spaces() = site_.spaces();
      *site.mutable_connections() = site_.connections();
    }
    *site.mutable_placements() = open_.placements();
    ASSIGN_OR_RETURN(v1::LandReply reply, means_.stages.LayOutLand(std::move(land)).get());
    if (reply.layouts_size() != 1)
      return absl::InternalError("the placer did not set the things down");
    open_.mutable_placements()->Swap(reply.mutable_layouts(0)->mutable_placements());
    Forget(moved);
    return absl::OkStatus();
  }

  const Means& means_;
  const v1::Scene& site_;
  const v1::Space& space_;
  v1::Scene& open_;
  v1::PlaceRequest request_;
};

}  // namespace

absl::Status EditOpenGround(const v1::Edit& edit, const Means& means, const v1::Scene& site,
                            const v1::Space& space, v1::Scene& open) {
  return OpenEditor(means, site, space, open).Apply(edit);
}

}  // namespace diorama::pipeline::editing

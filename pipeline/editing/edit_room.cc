#include "pipeline/editing/edit_room.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/facts/relation_words.h"
#include "common/space/lie.h"
#include "common/status.h"
#include "common/utf8.h"
#include "pipeline/editing/inventory.h"
#include "pipeline/editing/moving.h"
#include "pipeline/editing/placing.h"
#include "pipeline/model_fitting.h"
#include "pipeline/request_limits.h"
#include "pipeline/room_scene.h"

namespace diorama::pipeline::editing {
namespace {

// Neighbours are pushed about as far as the thing itself went, and never past kShove.
constexpr Mm kShove = 650;
constexpr Mm kPushSlack = 100;
constexpr double kMakesWay = 3;   // For a newcomer, things of up to so many times its volume.
constexpr int kArrangements = 3;  // How many are tried, for one that loses nothing.

template <typename Things>
void Erase(const Ids& ids, Things& things) {
  const auto goes = [&](const auto& thing) { return ids.contains(thing.id()); };
  things.erase(std::remove_if(things.begin(), things.end(), goes), things.end());
}

template <typename Things>
void Disown(const Ids& owners, Things& things) {
  for (auto& thing : things) {
    if (owners.contains(thing.owner())) thing.clear_owner();
  }
}

// The unpinned things to which a pinned one had a relation `before` that it no longer has.
Ids LostPartners(const v1::Scene& before, const v1::Scene& after) {
  Ids partners;
  for (const v1::Relation& lost : after.dropped()) {
    const auto is_same = [&](const v1::Relation& kept) {
      return kept.subject() == lost.subject() && kept.label() == lost.label() &&
             kept.object() == lost.object();
    };
    if (IsPinned(before, lost.subject()) && std::ranges::any_of(before.kept(), is_same)) {
      partners.insert(lost.object());
    }
  }
  return partners;
}

// About how far the corner of a thing went that went farthest.
Mm Travel(const v1::Placement& before, const v1::Placement& after) {
  const Body from = LyingBodyOf(before);
  const Pose to = PoseOf(after);
  const Point corner = from.outline().corner();
  return Distance(from.pose.at, to.at) + std::abs(to.y - from.pose.y) +
         Distance(from.pose.ToRoom(corner) - from.pose.at, to.ToRoom(corner) - to.at);
}

// Refuses an edit that left things with no place.
absl::Status RefuseLoss(const std::vector<v1::Unplaced>& lost, const char* cure) {
  if (lost.empty()) return absl::OkStatus();
  std::string others;
  for (size_t i = 1; i < lost.size(); ++i) others += ", nor for " + Quoted(lost[i].id());
  return Invalid("there would be no room for ", Quoted(lost[0].id()), " (", lost[0].reason(), ")",
                 others, "; ", cure);
}

class Editor {
 public:
  Editor(v1::Scene& scene, const Means& means)
      : scene_(scene),
        filter_(means.filter),
        versions_(means.versions),
        stages_(means.stages),
        id_prefix_(means.id_prefix) {}

  absl::Status Apply(const v1::Edit& edit) {
    switch (edit.change_case()) {
      case v1::Edit::kMove:
        return Move(edit.move());
      case v1::Edit::kPin:
        Pin(scene_, edit.pin());
        return NeedPlacement(scene_, edit.pin()).status();
      case v1::Edit::kUnpin:
        Unpin(scene_, edit.unpin());
        return NeedPlacement(scene_, edit.unpin()).status();
      case v1::Edit::kRemove:
        return Remove(edit.remove());
      case v1::Edit::kAdd:
        return Add(edit.add());
      case v1::Edit::kSwapModel:
        return SwapModel(edit.swap_model());
      case v1::Edit::kResize:
        return Resize(edit.resize());
      case v1::Edit::kRearrange:
        return Rearrange(edit.rearrange().seed(), {});
      case v1::Edit::kReseed:
      case v1::Edit::CHANGE_NOT_SET:
        break;
    }
    return Invalid(
        "it needs one of move, pin, unpin, remove, add, swap_model, resize, rearrange and reseed");
  }

 private:
  absl::Status Move(const v1::Edit::Move& move) {
    ASSIGN_OR_RETURN(v1::Placement * thing, NeedPlacement(scene_, move.id()));
    return PinAt(*thing, v1::Position(move.has_position() ? move.position() : thing->position()),
                 move.has_yaw() ? move.yaw() : thing->yaw());
  }

  absl::Status PinAt(v1::Placement& thing, const v1::Position& at, double yaw) {
    const v1::Room& room = scene_.room();
    if (!std::isfinite(at.y()) || !std::isfinite(yaw)) {
      return Invalid("y and yaw must be finite numbers");
    }
    // Written so that NaN fails.
    if (!(at.x() >= 0 && at.x() <= room.width() && at.z() >= 0 && at.z() <= room.depth())) {
      return Invalid("the position is outside the room; x is 0 to ", room.width(),
                     " and z is 0 to ", room.depth());
    }
    const v1::Placement before = thing;
    StandUp(scene_, thing);
    MoveTo(scene_, thing, PointOf(at), ToMm(std::clamp(at.y(), -kFarthest, room.height())), yaw);
    Pin(scene_, thing.id());
    const Ids moved = WithLoad(scene_, {thing.id()});
    const Mm reach = before.has_position() ? Travel(before, thing) + kPushSlack : kShove;
    PushAside(scene_, moved, std::min(reach, kShove));
    ASSIGN_OR_RETURN(Ids displaced, ClearWayFor(scene_, moved));
    for (const std::string& id : displaced) {
      // A nudge sends a bin across the room if it must, but not a counter.
      const v1::Placement& other = *FindPlacement(scene_, id);
      if (reach < kShove && other.support() == "floor" && 2 * VolumeOf(other) > VolumeOf(thing)) {
        return Invalid(Quoted(thing.id()), " would run into ", Quoted(id),
                       ", which cannot give way; move or remove that first");
      }
    }
    return Settle(std::move(displaced), "it is in the way, so move or remove it first");
  }

  absl::Status Remove(const std::string& id) {
    if (std::ranges::count(scene_.unplaced(), id, &v1::Unplaced::id) == 0) {
      RETURN_IF_ERROR(NeedPlacement(scene_, id).status());
    }
    Unpin(scene_, id);
    const Ids gone = WithLoad(scene_, {id});
    RETURN_IF_ERROR(RefuseProps(gone, scene_));
    Erase(gone, *scene_.mutable_placements());
    Erase(gone, *scene_.mutable_unplaced());
    Disown(gone, *scene_.mutable_placements());
    Disown(gone, *scene_.mutable_unplaced());
    return PlaceAgain({}, stages_, scene_);
  }

  absl::Status Add(const v1::Edit::Add& add) {
    ASSIGN_OR_RETURN(const v1::Thing kind, AdmitThing(add.category(), stages_, scene_));
    ASSIGN_OR_RETURN(const std::string id, NewId(add.id(), kind.name(), id_prefix_, scene_));
    v1::Placement& thing = AddPlacement(id, kind.name());
    RETURN_IF_ERROR(DressNewcomers({kind}, filter_, stages_, scene_));
    ASSIGN_OR_RETURN(const std::vector<v1::Thing> things, DescribeThings(scene_, stages_));
    ASSIGN_OR_RETURN(const auto rules, RelateThings(things, scene_, versions_, stages_));
    if (!add.has_pose()) return FindPlaceFor(id, rules);

    for (const v1::Relation& rule : rules) {
      if (rule.subject() != kind.name() || rule.label() != NameOf(facts::Label::kOnTop)) continue;
      if (rule.object() == "wall" || rule.object() == "ceiling") thing.set_support(rule.object());
      break;
    }
    return PinAt(thing, add.pose().position(), add.pose().yaw());
  }

  // If the room as it stands has no place for the newcomer, what is not much larger makes way.
  absl::Status FindPlaceFor(const std::string& id, const std::vector<v1::Relation>& rules) {
    constexpr char kCure[] = "remove something, or enlarge the room";
    v1::Scene before = scene_;
    const v1::Placement& newcomer = *FindPlacement(before, id);
    std::vector<v1::Relation> own = rules;
    std::erase_if(own, [&](const auto& rule) { return rule.subject() != newcomer.category(); });
    absl::Status refusal = Settle({id}, kCure, std::move(own));
    if (!absl::IsInvalidArgument(refusal)) return refusal;

    Ids light = {id};
    for (const v1::Placement& thing : before.placements()) {
      if (thing.support() == "floor" && !IsPinned(before, thing.id()) &&
          VolumeOf(thing) <= kMakesWay * VolumeOf(newcomer))
        light.insert(thing.id());
    }
    scene_ = before;
    if (!Settle(WithLoad(before, light), kCure, rules).ok()) return refusal;

    // That found it a place. Most of the others need not have moved.
    v1::Scene shuffled = std::exchange(scene_, before);
    const v1::Placement& placed = *FindPlacement(shuffled, id);
    if (placed.support() == "floor" &&
        PinAt(*FindPlacement(scene_, id), placed.position(), placed.yaw()).ok()) {
      Unpin(scene_, id);
    } else {
      scene_ = std::move(shuffled);
    }
    return absl::OkStatus();
  }

  v1::Placement& AddPlacement(const std::string& id, const std::string& category) {
    v1::Placement& thing = *scene_.add_placements();
    thing.set_id(id);
    thing.set_category(category);
    const v1::Provenance* kind = FindProvenance(scene_, category);
    thing.set_has_front(kind != nullptr && kind->traits().has_front());
    return thing;
  }

  absl::Status SwapModel(const v1::Edit::SwapModel& swap) {
    ASSIGN_OR_RETURN(const v1::Placement* named, NeedPlacement(scene_, swap.id()));
    v1::BuildModelsRequest request;
    request.add_orders()->set_source(swap.source());
    *request.mutable_orders(0)->mutable_size() = swap.size();
    ASSIGN_OR_RETURN(const v1::BuildModelsReply built, BuildEach(std::move(request), stages_));

    Ids loose;
    for (v1::Placement& thing : *scene_.mutable_placements()) {
      if (&thing != named && !(swap.whole_category() && thing.category() == named->category())) {
        continue;
      }
      ASSIGN_OR_RETURN(Ids unsettled, Redress(thing, built.models(0)));
      loose.merge(unsettled);
    }
    return Settle(std::move(loose), "choose another model, or keep the present size");
  }

  // Its back stays where it was. Returns what must find a new place: its load, and either what is
  // now in its way, if it is pinned, or else itself.
  absl::StatusOr<Ids> Redress(v1::Placement& thing, const v1::Model& model) {
    Ids load = WithLoad(scene_, {thing.id()});
    load.erase(thing.id());
    for (const std::string& id : load) Unpin(scene_, id);
    StandUp(scene_, thing);
    if (thing.attributes().broken()) thing.mutable_attributes()->clear_broken();
    const std::string support = thing.support();
    const Pose pose = PoseOf(thing);
    const Mm growth =
        thing.has_front() ? ToMm((model.size().depth() - thing.size().depth()) / 2) : 0;
    WritePoint(pose.ToRoom(Point{0, growth}), *thing.mutable_position());
    Dress(scene_, thing, model);
    MoveTo(scene_, thing, PointOf(thing.position()), pose.y, thing.yaw());
    if (thing.support() == support && CheckFits(scene_, {thing.id()}).ok()) {
      PushAside(scene_, {thing.id()}, kShove);
    }
    absl::StatusOr<Ids> displaced = ClearWayFor(scene_, {thing.id()});
    if (IsPinned(scene_, thing.id())) {
      RETURN_IF_ERROR(displaced.status());
      Pin(scene_, thing.id());
      load.merge(*displaced);
    } else if (!displaced.ok() || !displaced->empty() || thing.support() != support) {
      load.insert(thing.id());
    }
    return load;
  }

  absl::Status Resize(const v1::Edit::Resize& resize) {
    RETURN_IF_ERROR(ResizeRoom(resize, scene_));
    v1::Scene carried = scene_;
    const Ids misfits = FindMisfits(scene_);
    absl::Status status = Rearrange(scene_.seed(), misfits);
    if (!absl::IsInvalidArgument(status)) return status;
    // The old arrangement may do where no new one does.
    scene_ = std::move(carried);
    return Settle(misfits, "remove some things first, or make the room larger");
  }

  // What an arrangement has no room for stays where it is in the next, unless it is a misfit there.
  // So does the partner of a pinned thing: the placer brings a chair to its pinned desk, but not
  // always a shelf to the wall behind a pinned counter.
  absl::Status Rearrange(uint32_t seed, const Ids& misfits) {
    const Ids optional = IdsOf(scene_.unplaced());
    for (const v1::Unplaced& unplaced : scene_.unplaced()) {
      v1::Placement& thing = AddPlacement(unplaced.id(), unplaced.category());
      thing.set_owner(unplaced.owner());
      if (unplaced.has_prop()) *thing.mutable_prop() = unplaced.prop();
    }
    scene_.clear_unplaced();
    ASSIGN_OR_RETURN(const std::vector<v1::Thing> things, DescribeThings(scene_, stages_));
    RETURN_IF_ERROR(DressNewcomers(things, filter_, stages_, scene_));
    ASSIGN_OR_RETURN(const auto rules, RelateThings(things, scene_, versions_, stages_));

    v1::Scene before = scene_;  // Its pins include what is to stay.
    const auto pinned = scene_.pinned();
    for (int attempt = 1;; ++attempt) {
      Placing placing{.seed = seed, .rules = rules, .takes_condition = true};
      for (const v1::Placement& thing : before.placements()) {
        if (!IsPinned(before, thing.id())) placing.loose.insert(thing.id());
      }
      ASSIGN_OR_RETURN(const auto lost, PlaceAnywhere(placing, optional, stages_, scene_));
      Ids staying = attempt == 1 ? LostPartners(before, scene_) : Ids();
      std::erase_if(staying, [&](const std::string& id) { return misfits.contains(id); });
      if ((lost.empty() && staying.empty()) || attempt == kArrangements) {
        *scene_.mutable_pinned() = pinned;
        return RefuseLoss(lost, "pin it, or try another arrangement");
      }
      if (!lost.empty()) ++seed;
      staying.merge(IdsOf(lost));
      for (const std::string& id : staying) {
        if (!misfits.contains(id)) Pin(before, id);
      }
      scene_ = before;
    }
  }

  // Finds every loose thing a place, or else refuses with `cure`.
  absl::Status Settle(Ids loose, const char* cure, std::vector<v1::Relation> rules = {}) {
    const Placing placing{std::move(loose), scene_.seed(), std::move(rules)};
    ASSIGN_OR_RETURN(const auto lost, PlaceAnywhere(placing, {}, stages_, scene_));
    return RefuseLoss(lost, cure);
  }

  v1::Scene& scene_;
  const v1::ModelFilter& filter_;
  const v1::Versions& versions_;
  Stages& stages_;
  const std::string& id_prefix_;
};

}  // namespace

absl::Status EditRoom(const v1::Edit& edit, const Means& means, v1::Scene& room) {
  // A file that was edited by hand may pin a thing and not its host, or a thing that is gone.
  const auto pinned = room.pinned();
  room.clear_pinned();
  for (const std::string& id : pinned) Pin(room, id);

  const double penalty = UnplacedPenalty(room);
  RETURN_IF_ERROR(Editor(room, means).Apply(edit));
  // What the placer left out at first has been placed since.
  room.set_incompleteness(std::min(room.incompleteness(), room.dropped_size() + penalty));
  return CheckEditable(room);
}

}  // namespace diorama::pipeline::editing

// The things that are laid out on a plot as in a room: those that are described, or a site's own.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/facts/relation_words.h"
#include "common/status.h"
#include "common/words.h"
#include "services/placer/outdoors/things.h"

namespace diorama::placer::outdoors {

std::optional<Vec> Things::DescribedPlot() const {
  double area = 0;
  double longest = 0;
  for (const auto& [name, stock] : stocks_) {
    const v1::Size& size = stock.thing().size();
    if (stock.described == 0 || stock.thing().traits().raised()) continue;
    area += stock.described * (size.width() + 0.8) * (size.depth() + 0.8);
    longest = std::max({longest, size.width(), size.depth()});
  }
  if (area == 0) return std::nullopt;
  const double side = std::ceil(std::clamp(std::sqrt(2.6 * area), longest + 2.5, 60.0 + longest));
  return Vec{side, side};
}

absl::Status Things::Furnish(const Region& plot, bool all, const Furnisher& furnish) {
  constexpr int kRestarts = 48;
  v1::PlaceRequest room;
  room.set_seed(request_.seed());
  room.set_restarts(kRestarts);
  room.set_id_prefix(request_.id_prefix());
  *room.mutable_place()->mutable_direction() = request_.place().direction();
  room.mutable_place()->mutable_direction()->clear_condition();
  const Vec size = plot.area.size * (plot.area.oval ? 0.7 : 1) - Vec{0.8, 0.8};
  room.mutable_room()->set_width(std::max(InMillimetres(size.x), 2.0));
  room.mutable_room()->set_depth(std::max(InMillimetres(size.z), 2.0));
  room.mutable_room()->set_height(30);
  room.mutable_place()->set_area(size.x * size.z);
  std::set<std::string> names(facts::kShellParts.begin(), facts::kShellParts.end());
  for (const v1::Object& object : request_.objects()) {
    if (object.has_pinned() ||
        (!described_.contains(object.id()) && !described_.contains(object.category())))
      continue;
    *room.add_objects() = object;
    names.insert(object.id());
  }
  for (auto& [name, stock] : stocks_) {
    const auto is_own = [](const v1::Amount& amount) { return amount.per().empty(); };
    const bool is_loose =
        all && !stock.has_line && std::ranges::any_of(stock.thing().amounts(), is_own);
    if (stock.described == 0 && !is_loose) continue;
    v1::Thing& thing = *(*room.add_kinds() = *stock.kind).mutable_thing();
    const int count = stock.described > 0 ? stock.described : stock.thing().count();
    thing.set_count(count);
    thing.clear_amounts();
    thing.add_amounts()->set_count(count);
    names.insert(name);
  }
  if (room.kinds().empty()) return absl::OkStatus();
  for (const v1::Relation& relation : request_.relations()) {
    const bool is_fixed = relation.label() == NameOf(facts::Label::kOnTop) &&
                          (relation.object() == "wall" || relation.object() == "ceiling");
    if (names.contains(relation.subject()) && names.contains(relation.object()) && !is_fixed &&
        relation.object() != "window")
      *room.add_relations() = relation;
  }
  ASSIGN_OR_RETURN(v1::Layout layout, furnish(room));
  std::ranges::stable_sort(*layout.mutable_placements(), {},
                           [](const v1::Placement& it) { return it.position().y(); });
  std::map<std::string, int> indices;
  const Wish plain(v1::Landscape::Element::default_instance(), 4999);
  for (const v1::Placement& placed : layout.placements()) {
    Stock* stock = Find(placed.category());
    const auto host = indices.find(placed.support());
    if (stock == nullptr || (host == indices.end() && placed.support() != "floor")) continue;
    const auto object = std::ranges::find(request_.objects(), placed.id(), &v1::Object::id);
    const auto model = std::ranges::find(stock->kind->models(), placed.model(), &v1::Model::hash);
    const Vec at = Vec{placed.position().x() - room.room().width() / 2,
                       placed.position().z() - room.room().depth() / 2};
    Standing one = {.thing = &stock->thing(),
                    .model = model == stock->kind->models().end() ? nullptr : &*model,
                    .object = object == request_.objects().end() ? nullptr : &*object,
                    .id = placed.id(),
                    .area = {plot.area.ToSite(at),
                             {placed.size().width(), placed.size().depth()},
                             TurnedBy(plot.area.front, placed.yaw())},
                    .height = placed.size().height(),
                    .is_required = true,
                    .group = plain.index(),
                    .host = host == indices.end() ? -1 : host->second};
    if (one.host >= 0)
      one.lift = placed.position().y() -
                 std::ranges::find(layout.placements(), placed.support(), &v1::Placement::id)
                     ->position()
                     .y();
    ids_.insert(placed.id());
    indices[placed.id()] = static_cast<int>(things_.size());
    Commit(std::move(one), plain, {.plot = plot.plot});
  }
  for (const v1::Unplaced& unplaced : layout.unplaced()) {
    ids_.insert(unplaced.id());
    if (Stock* stock = Find(unplaced.category())) ++stock->placed;
  }
  layout_.mutable_unplaced()->MergeFrom(layout.unplaced());
  for (const auto& [from, to] : {std::pair(&layout.kept(), layout_.mutable_kept()),
                                 {&layout.dropped(), layout_.mutable_dropped()}}) {
    for (const v1::Relation& relation : *from) {
      if (!HasName(facts::kShellParts, relation.object())) *to->Add() = relation;
    }
  }
  // A description says what its things have on them.
  if (!all) followed_ = things_.size();
  return absl::OkStatus();
}

}  // namespace diorama::placer::outdoors

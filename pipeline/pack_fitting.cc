#include "pipeline/pack_fitting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/missing_models.h"
#include "common/request_source.h"
#include "common/space/measures.h"
#include "common/space/profile.h"
#include "common/words.h"
#include "pipeline/model_fitting.h"

namespace diorama::pipeline {
namespace {

// Metres.
constexpr double kUsualClearance = 0.6;
constexpr double kLeastFurniture = 0.4;
constexpr double kLowestCeiling = 2.4;
constexpr double kNarrowestDoor = 0.8;
// The walker stays as it is, so room for it need not keep up with the models.
constexpr double kMostClearance = 1.2;
constexpr double kLeastArea = 0.7;
constexpr double kMostArea = 1.5;
constexpr double kLeastShrink = 0.65;
constexpr double kShareOfSurface = 0.85;
// A thing that fewer rooms than this have does not make up for one that is missing.
constexpr double kLeastLikelihood = 0.2;
// So many things may look alike, of which one is the model's own.
constexpr int kMostOfFurniture = 2;

template <typename Item, typename Test>
void EraseIf(google::protobuf::RepeatedPtrField<Item>& items, const Test& test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

double Footprint(const v1::Size& size) { return size.width() * size.depth(); }

// In the middle of a cell, unless the kit's piece has its own.
v1::Opening OpeningOf(const v1::Kit::Piece& piece, double pitch, double stretch,
                      v1::Opening usual) {
  if (piece.hole().width() > 0) {
    const v1::Opening& hole = piece.hole();
    const double scale = pitch / piece.model().size().width();
    usual.set_width(std::max(hole.width() * scale, usual.sill() == 0 ? kNarrowestDoor : 0));
    usual.set_height(std::max(hole.height() * stretch, usual.sill() == 0 ? usual.height() : 0));
    if (usual.sill() > 0) usual.set_sill(hole.sill() * stretch);
    usual.set_offset((hole.offset() + hole.width() / 2) * scale - usual.width() / 2);
  } else {
    usual.set_width(std::min(usual.width(), std::max(0.7 * pitch, kNarrowestDoor)));
    usual.set_offset((pitch - usual.width()) / 2);
  }
  usual.set_offset(std::max(usual.offset(), 0.0));
  return usual;
}

using Things = google::protobuf::RepeatedPtrField<v1::Thing>;

absl::StatusOr<v1::ChooseModelsReply> Choose(const v1::SceneRequest& request,
                                             const v1::SpaceBrief& space, const Things& things,
                                             Stages& stages) {
  v1::ChooseModelsRequest choose;
  *choose.mutable_things() = things;
  choose.set_seed(space.seed());
  *choose.mutable_filter() = request.models();
  *choose.mutable_styles() = space.place().styles();
  ASSIGN_OR_RETURN(v1::ChooseModelsReply chosen, stages.ChooseModels(std::move(choose)).get());
  if (chosen.choices_size() == things.size()) return chosen;
  return absl::InternalError("assets did not answer for each thing");
}

// The things with no model, and the optional ones whose stand-in the room has enough of already.
// `uses` counts the things of each model's name.
std::set<std::string> Missing(const Things& things, const v1::ChooseModelsReply& chosen,
                              std::map<std::string, int>& uses) {
  std::set<std::string> missing;
  for (const bool stands_in : {false, true}) {
    for (int i = 0; i < things.size(); ++i) {
      const v1::ModelChoice& choice = chosen.choices(i);
      const v1::Thing& thing = things[i];
      if (choice.models().empty()) missing.insert(thing.name());
      if (choice.models().empty() || choice.stands_in() != stands_in) continue;
      const int most = thing.traits().raised() ? 1 : kMostOfFurniture;
      const bool is_optional =
          (thing.likelihood() < 1 || thing.traits().varied()) && thing.source() != kRequestSource;
      if (uses[choice.models(0).name()]++ >= most && stands_in && is_optional) {
        missing.insert(thing.name());
      }
    }
  }
  return missing;
}

// A brass bed that is shown as a plain one is called a bed, unless something goes by either name.
bool Broaden(int index, const std::string& name, v1::SpaceBrief& space) {
  v1::Thing& thing = *space.mutable_things(index);
  const auto broader = std::ranges::find(thing.lineage(), name);
  if (broader == thing.lineage().end() || thing.source() == kRequestSource ||
      !space.objects().empty() || !space.wishes().relations().empty() ||
      std::ranges::count(space.things(), name, &v1::Thing::name) > 0) {
    return false;
  }
  thing.mutable_lineage()->erase(thing.lineage().begin(), broader + 1);
  thing.clear_synonyms();
  for (v1::Thing& other : *space.mutable_things()) {
    for (v1::Amount& amount : *other.mutable_amounts()) {
      if (amount.per() == thing.name()) amount.set_per(name);
    }
  }
  thing.set_name(name);
  return true;
}

// Adds up to `count` things that such a place may have and the libraries do, the likeliest first.
absl::Status MakeUpFor(size_t count, const v1::SceneRequest& request,
                       std::map<std::string, int> uses, Stages& stages, v1::SpaceBrief& space) {
  if (space.wishes().only() || space.guesses().empty()) return absl::OkStatus();
  v1::ExpandRequest expand;
  expand.set_prompt(space.guesses(0).prompt());
  *expand.mutable_sources() = request.sources();
  *expand.mutable_wishes()->mutable_without() = space.wishes().without();
  *expand.mutable_direction() = space.place().direction();
  expand.set_extent(v1::Brief::ROOM);
  absl::StatusOr<v1::ExpandReply> all = stages.Expand(expand).get();
  // A building's corridors and open ground have no such list.
  if (absl::IsNotFound(all.status()) || absl::IsInvalidArgument(all.status()))
    return absl::OkStatus();
  RETURN_IF_ERROR(all.status());
  Things& others = *all->mutable_items();
  EraseIf(others, [](const v1::Thing& thing) { return thing.likelihood() < kLeastLikelihood; });
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, Choose(request, space, others, stages));
  for (int i = 0; i < others.size() && count > 0; ++i) {
    const v1::Thing& other = others[i];
    const auto is_akin = [&](const v1::Thing& thing) {
      return thing.name() == other.name() || HasName(thing.lineage(), other.name()) ||
             HasName(other.lineage(), thing.name());
    };
    const auto is_counted = [&](const v1::Amount& amount) {
      return amount.per().empty() ||
             std::ranges::count(space.things(), amount.per(), &v1::Thing::name) > 0;
    };
    const v1::ModelChoice& choice = chosen.choices(i);
    if (!choice.keeps_size() || choice.stands_in() || uses[choice.models(0).name()] > 0 ||
        std::ranges::any_of(space.things(), is_akin) ||
        std::ranges::none_of(other.amounts(), is_counted)) {
      continue;
    }
    ++uses[choice.models(0).name()];
    *space.add_things() = other;
    --count;
  }
  return absl::OkStatus();
}

// The most that a kind's model can be scaled by, up to 1, to stand on the roomiest of what it is
// counted by. 1 if that would be too little.
double ScaleToStand(const v1::Kind& kind, const v1::Size& size, const v1::PlaceRequest& request) {
  double scale = 1;
  for (const v1::Kind& host : request.kinds()) {
    if (std::ranges::count(kind.thing().amounts(), host.thing().name(), &v1::Amount::per) == 0)
      continue;
    double best = 0;
    for (const v1::Surface& surface : host.models(0).surfaces()) {
      if (!IsSupport(surface) || surface.headroom() > 0) continue;
      best = std::max(best, kShareOfSurface * std::min(surface.width() / size.width(),
                                                       surface.depth() / size.depth()));
    }
    if (best >= kLeastShrink) scale = std::min(scale, best);
  }
  return scale;
}

absl::Status ShrinkToStand(int index, Stages& stages, v1::PlaceRequest& request) {
  v1::Kind& kind = *request.mutable_kinds(index);
  std::vector<Fitting> fittings;
  for (const v1::Model& model : kind.models()) {
    const double scale = ScaleToStand(kind, model.size(), request);
    const auto scaled = [&](double side) { return ToMetres(std::max(ToMm(side * scale), 1)); };
    v1::Size& size = fittings.emplace_back(Fitting{&model}).size;
    size.set_width(scaled(model.size().width()));
    size.set_height(scaled(model.size().height()));
    size.set_depth(scaled(model.size().depth()));
  }
  ASSIGN_OR_RETURN(const std::vector<v1::Model> models, FitModels(fittings, stages));
  kind.mutable_models()->Assign(models.begin(), models.end());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::SpaceBrief> WithoutMissing(const v1::SceneRequest& request, v1::SpaceBrief space,
                                              Stages& stages, std::vector<std::string>& notes) {
  ASSIGN_OR_RETURN(const bool omits, OmitsMissing(request.models()));
  if (!omits) return space;
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen,
                   Choose(request, space, space.things(), stages));
  std::map<std::string, int> uses;
  // Things, and then the ids of their objects.
  std::set<std::string> gone = Missing(space.things(), chosen, uses);
  std::vector<std::string> stand_ins;
  for (int i = 0; i < chosen.choices_size(); ++i) {
    const v1::ModelChoice& choice = chosen.choices(i);
    if (!choice.stands_in() || gone.contains(choice.thing())) continue;
    const std::string& shown = choice.models(0).name();
    if (shown != choice.thing() && !Broaden(i, shown, space)) {
      stand_ins.push_back(absl::StrCat(shown, " for ", choice.thing()));
    }
  }
  for (const v1::Object& object : space.objects()) {
    const auto thing = std::ranges::find(space.things(), object.category(), &v1::Thing::name);
    const bool is_described =
        thing != space.things().end() && thing->source() == kRequestSource && !object.has_prop() &&
        !object.has_pinned() &&
        std::ranges::count(request.objects(), object.id(), &v1::Object::id) == 0;
    if (!is_described) gone.erase(object.category());
  }
  if (!stand_ins.empty()) notes.push_back("standing in: " + absl::StrJoin(stand_ins, ", "));
  if (gone.empty()) return space;
  std::vector<std::string> left_out;  // The most telling first.
  for (const v1::Thing& thing : space.things()) {
    if (gone.contains(thing.name())) left_out.push_back(thing.name());
  }
  notes.push_back("left out, as the libraries lack them: " + absl::StrJoin(left_out, ", "));
  EraseIf(*space.mutable_things(), [&](const auto& thing) { return gone.contains(thing.name()); });
  EraseIf(*space.mutable_objects(), [&](const v1::Object& object) {
    if (!gone.contains(object.category())) return false;
    gone.insert(object.id());
    return true;
  });
  for (v1::Object& object : *space.mutable_objects()) {
    if (gone.contains(object.instance().owner())) object.mutable_instance()->clear_owner();
  }
  for (auto* relations : {space.mutable_relations(), space.mutable_wishes()->mutable_relations()}) {
    EraseIf(*relations, [&](const v1::Relation& relation) {
      return gone.contains(relation.subject()) || gone.contains(relation.object());
    });
  }
  RETURN_IF_ERROR(MakeUpFor(left_out.size(), request, std::move(uses), stages, space));
  return space;
}

absl::Status AdaptToScale(const v1::ChooseModelsReply& chosen, Stages& stages,
                          v1::PlaceRequest& request) {
  double typical = 0;
  double own = 0;
  for (int i = 0; i < request.kinds_size(); ++i) {
    v1::Kind& kind = *request.mutable_kinds(i);
    v1::Thing& thing = *kind.mutable_thing();
    v1::Traits& traits = *thing.mutable_traits();
    const bool keeps_size = chosen.choices(i).keeps_size();
    if (keeps_size && traits.raised() && !traits.varied())
      RETURN_IF_ERROR(ShrinkToStand(i, stages, request));
    const v1::Size size = keeps_size ? kind.models(0).size() : thing.size();
    if (!traits.raised() && thing.size().height() > kLeastFurniture) {
      typical += thing.count() * Footprint(thing.size());
      own += thing.count() * Footprint(size);
    }
    if (!keeps_size) continue;
    const double scale = std::sqrt(Footprint(size) / Footprint(thing.size()));
    if (traits.has_front() && !traits.raised() && scale > 1) {
      const double usual = traits.has_clearance() ? traits.clearance() : kUsualClearance;
      traits.set_clearance(ToMetres(ToMm(usual * std::min(scale, kMostClearance))));
    }
    *thing.mutable_size() = size;
  }
  if (own == typical || typical == 0) return absl::OkStatus();
  const double growth = std::clamp(own / typical, kLeastArea, kMostArea);
  request.mutable_place()->set_area(std::round(request.place().area() * growth * 10) / 10);
  // Larger things need the larger floor, so there are no more of them.
  for (v1::Kind& kind : *request.mutable_kinds()) {
    for (v1::Amount& amount : *kind.mutable_thing()->mutable_amounts()) {
      amount.set_per_square_metre(amount.per_square_metre() / growth);
    }
  }
  return absl::OkStatus();
}

void AdaptToKit(const v1::Kit& kit, v1::PlaceRequest& request) {
  if (!kit.has_wall()) return;
  const v1::Size& wall = kit.wall().model().size();
  // Low pieces are stacked, and one that is a little too low is stretched.
  const double rows = std::max(std::round(kLowestCeiling / wall.height()), 1.0);
  v1::Architecture built;
  v1::Architecture::Grid& grid = *built.mutable_grid();
  grid.set_pitch(ToMetres(ToMm(wall.width()) / 10 * 10));
  grid.set_height(std::max(rows * wall.height(), kLowestCeiling));
  const double stretch = grid.height() / rows / wall.height();
  v1::Opening door;
  door.set_width(0.9);
  door.set_height(ToMetres(kDoorHeight));
  v1::Opening window;
  window.set_width(ToMetres(kWindowWidth));
  window.set_height(ToMetres(kWindowHeight));
  window.set_sill(ToMetres(kWindowSill));
  const v1::Kit::Piece none;
  *grid.mutable_door() = OpeningOf(rows == 1 ? kit.doorway() : none, grid.pitch(), stretch, door);
  *grid.mutable_window() =
      OpeningOf(rows == 1 ? kit.window() : none, grid.pitch(), stretch, window);
  if (request.place().architecture().has_windows() &&
      request.place().architecture().windows() == 0) {
    request.mutable_place()->set_glazing(0);
  }
  *request.mutable_place()->mutable_architecture() = std::move(built);
}

std::vector<v1::Model*> ModelsOf(v1::Kit& kit) {
  std::vector<v1::Model*> models;
  if (kit.has_wall()) models.push_back(kit.mutable_wall()->mutable_model());
  if (kit.has_doorway()) models.push_back(kit.mutable_doorway()->mutable_model());
  if (kit.has_window()) models.push_back(kit.mutable_window()->mutable_model());
  if (kit.has_floor()) models.push_back(kit.mutable_floor()->mutable_model());
  if (kit.has_door()) models.push_back(kit.mutable_door()->mutable_model());
  return models;
}

}  // namespace diorama::pipeline

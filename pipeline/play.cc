#include "pipeline/play.h"

#include <algorithm>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "common/marker_words.h"
#include "common/space/lie.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/ask_now.h"

namespace diorama::pipeline {
namespace {

// Kilograms, and those for each cubic metre of the box of a thing of which nothing is known.
constexpr double kUsualDensity = 120;
constexpr double kLightest = 0.01;
constexpr double kHeaviestPickup = 15;
constexpr double kHeaviestLoose = 1000;
// Metres.
constexpr double kLongestPickup = 1.5;
constexpr double kLowestCover = 0.6;
constexpr int kMostLookedUp = 5000;

// By category. A kind's own traits come first, and the rest are looked up.
absl::StatusOr<absl::flat_hash_map<std::string, v1::Traits>> TraitsOf(const v1::Scene& scene,
                                                                      Stages& stages) {
  absl::flat_hash_map<std::string, v1::Traits> traits(scene.things_size());
  for (const v1::Provenance& thing : scene.things()) {
    if (thing.traits().has_density()) traits.try_emplace(thing.category(), thing.traits());
  }
  v1::LookUpThingsRequest words;
  for (const v1::Placement& placed : scene.placements()) {
    if (traits.try_emplace(placed.category()).second && !placed.has_play() &&
        !placed.category().empty() && words.names_size() < kMostLookedUp) {
      words.add_names(placed.category());
    }
  }
  if (words.names().empty()) return traits;
  ASSIGN_OR_RETURN(const v1::LookUpThingsReply known, stages.LookUpThings(words).get());
  for (int i = 0; i < std::min(words.names_size(), known.meanings_size()); ++i) {
    traits[words.names(i)] = known.meanings(i).thing().traits();
  }
  return traits;
}

// To three figures.
double MassOf(const v1::Size& size, const v1::Traits& traits) {
  const double density = traits.has_density() ? traits.density() : kUsualDensity;
  const double grams =
      1000 * std::max(kLightest, density * size.width() * size.height() * size.depth());
  double unit = 1;
  while (grams >= 1000 * unit && std::isfinite(grams)) unit *= 10;
  return std::round(grams / unit) * unit / 1000;
}

void SetHandling(const v1::Traits& traits, bool has_inside, v1::Placement& placed) {
  v1::Handling& play = *placed.mutable_play();
  const v1::Size& size = placed.size();
  const bool hangs = placed.support() == "wall" || placed.support() == "ceiling";
  const bool is_rug = placed.support() == "floor" && size.height() <= ToMetres(kRugHeight);
  play.set_mass(MassOf(size, traits));
  // What stands on open ground is bedded into its slope.
  const bool is_rooted = placed.wild() || placed.soft() || placed.support() == "terrain";
  play.set_fixed(!placed.prop().portable() &&
                 (traits.fixed() || traits.floats() || hangs || is_rug || is_rooted ||
                  play.mass() > kHeaviestLoose));
  std::vector<std::string> tags = absl::StrSplit(traits.tags(), ',', absl::SkipEmpty());
  if (has_inside) AddName(tags, "container");
  if (placed.prop().portable()) {
    AddName(tags, "pickup");
  } else if (play.fixed() || placed.has_prop() || play.mass() > kHeaviestPickup ||
             std::max({size.width(), size.height(), size.depth()}) > kLongestPickup) {
    std::erase(tags, "pickup");
  }
  if (!LieOf(placed).is_upright()) {
    for (const char* tag : {"seat", "bed", "surface"}) std::erase(tags, tag);
  }
  if (hangs || size.height() < kLowestCover) std::erase(tags, "cover");
  play.mutable_tags()->Assign(tags.begin(), tags.end());
}

}  // namespace

absl::StatusOr<std::vector<v1::WantedMarker>> ReadMarkers(const v1::SceneRequest& request) {
  std::vector<v1::WantedMarker> markers;
  RETURN_IF_ERROR(CheckCount("markers", request.markers_size(), kMaxMarkers));
  for (const std::string& several : request.markers()) {
    for (const absl::string_view text : absl::StrSplit(several, ';', absl::SkipWhitespace())) {
      ASSIGN_OR_RETURN(const MarkerWords words, ReadMarker(absl::StripAsciiWhitespace(text)));
      v1::WantedMarker& marker = markers.emplace_back();
      RETURN_IF_ERROR(CheckCount("markers", std::ssize(markers), kMaxMarkers));
      marker.set_name(words.name);
      marker.set_count(words.count);
      marker.set_every(words.every);
      for (const auto& [kind, object] : words.rules) {
        v1::WantedMarker::Rule& rule = *marker.add_rules();
        rule.set_kind(static_cast<v1::WantedMarker::Rule::Kind>(kind));
        rule.set_object(object);
      }
    }
  }
  return markers;
}

absl::Status MakePlayable(Stages& stages, v1::Scene& scene) {
  ASSIGN_OR_RETURN(const auto traits, TraitsOf(scene, stages));
  absl::flat_hash_map<std::string_view, const v1::Model*> models;
  for (const v1::Model& model : scene.models()) models[model.hash()] = &model;
  v1::MarkRequest request;
  absl::flat_hash_set<const v1::Model*> sent;
  for (v1::Placement& placed : *scene.mutable_placements()) {
    RETURN_IF_ERROR(CheckLyingBody(placed.id(), placed));
    const v1::Model* model = models[placed.model()];
    const v1::Traits& own = traits.at(placed.category());
    // What an earlier look-up found is kept through edits.
    if (own.has_density() || !placed.has_play()) {
      SetHandling(own, model != nullptr && model->has_mechanism(), placed);
    }
    const auto& tags = placed.play().tags();
    if (model == nullptr || tags.size() == (HasName(tags, "pickup") ? 1 : 0)) continue;
    if (!sent.insert(model).second) continue;
    v1::Model& copy = *request.add_models();
    copy.set_hash(model->hash());
    *copy.mutable_size() = model->size();
    *copy.mutable_surfaces() = model->surfaces();
    *copy.mutable_mechanism()->mutable_insides() = model->mechanism().insides();
  }
  if (!scene.has_room()) *request.mutable_site()->mutable_connections() = scene.connections();
  if (scene.has_land()) {
    *request.mutable_site()->mutable_ground() = scene.ground();
    *request.mutable_site()->mutable_land() = scene.land();
    *request.mutable_site()->mutable_lots() = scene.lots();
  }
  *request.mutable_room() = scene.room();
  *request.mutable_markers() = scene.play().wanted();
  request.set_seed(scene.seed());
  // These are most of the scene, so they are lent and not copied.
  const auto swap_things = [&] {
    request.mutable_site()->mutable_spaces()->Swap(scene.mutable_spaces());
    request.mutable_site()->mutable_placements()->Swap(scene.mutable_placements());
  };
  swap_things();
  const absl::Cleanup give_back = swap_things;
  ASSIGN_OR_RETURN(*scene.mutable_play(), AskNow<v1::Play>(stages, "Placer", "Mark", request));
  return absl::OkStatus();
}

void NoteConstraints(const v1::SceneRequest& request, v1::Scene& scene) {
  std::vector<std::string> notes;
  std::map<std::string, int> missing;
  for (const v1::WantedMarker& wanted : scene.play().wanted()) {
    missing[wanted.name()] += std::max(wanted.count(), 1);
  }
  for (const v1::Marker& marker : scene.play().markers()) {
    --missing[marker.name()];
    for (const v1::WantedMarker::Rule& rule : marker.dropped()) {
      AddName(notes, absl::StrCat("could not keep the marker ", Quoted(marker.name()), " ",
                                  kMarkerRules.at(rule.kind()), " ", Quoted(rule.object()),
                                  "; try another seed, or ask for what it needs in the prompt"));
    }
  }
  for (const auto& [name, count] : missing) {
    if (count > 0)
      notes.push_back(
          absl::StrCat("there is no room for ", count, " of the markers ", Quoted(name)));
  }
  const double way = WayWidthOf(request);
  const auto is_narrow = [&](const v1::Connection& door) {
    return door.kind() != v1::Connection::STAIRS && ToMm(door.width()) < ToMm(way);
  };
  if (const auto narrow = std::ranges::count_if(scene.connections(), is_narrow); narrow > 0) {
    notes.push_back(absl::StrCat("the width of ways, ", way, " m, could not be kept at ",
                                 Counted(narrow, "door")));
  }
  scene.mutable_notes()->Add(notes.begin(), notes.end());
}

}  // namespace diorama::pipeline

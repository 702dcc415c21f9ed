#include "services/expander/messages.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_join.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/building/building_finder.h"

namespace diorama::expander {
namespace {

constexpr int kMaxWishes = 100;
// The pipeline adds one for each of a caller's own objects.
constexpr int kMaxWanted = 1000;

void Write(const facts::Size& size, v1::Size& message) {
  message.set_width(size.width);
  message.set_height(size.height);
  message.set_depth(size.depth);
}

template <typename Subject>
void Write(const Subject& subject, v1::KnownName& message) {
  message.set_name(subject.name);
  Copy(subject.synonyms, message.mutable_synonyms());
  Copy(subject.lineage, message.mutable_lineage());
}

std::vector<std::string> SortedNames(const facts::Catalog& catalog) {
  std::vector<std::string> names;
  for (const facts::Catalog::Item& item : catalog.items()) names.push_back(item.name());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

absl::StatusOr<std::string> ReadName(const std::string& text, const char* field, size_t max_bytes) {
  if (text.size() > max_bytes) {
    return Invalid(field, " is over the limit of ", max_bytes, " bytes; shorten it");
  }
  std::string name = NormalizeName(DecodeText(text));
  if (name.empty()) {
    return Invalid(field, " is empty; give a word or a few");
  }
  return name;
}

absl::StatusOr<Sources> ReadSources(const Strings& names) {
  if (names.empty()) return Sources{};
  Sources sources = {false, false, false};
  for (const std::string& text : names) {
    const std::string name = NormalizeName(text);
    if (!HasName(std::array{"starter", "conceptnet", "wordnet"}, name)) {
      return Invalid("sources: ", Quoted(text),
                     " is no source; use starter, conceptnet or wordnet");
    }
    (name == "starter"   ? sources.starter
     : name == "wordnet" ? sources.wordnet
                         : sources.conceptnet) = true;
  }
  return sources;
}

absl::StatusOr<Wishes> ReadWishes(const v1::Wishes& message) {
  if (message.with_size() > kMaxWanted ||
      std::max({message.without_size(), message.relations_size(), message.styles_size()}) >
          kMaxWishes) {
    return Invalid("wishes: over the limit of ", kMaxWanted, " wanted things or ", kMaxWishes,
                   " entries in another list; send fewer");
  }
  Wishes wishes = {.width = message.width(),
                   .depth = message.depth(),
                   .scale = message.scale(),
                   .clutter = message.clutter(),
                   .height = message.height(),
                   .only = message.only()};
  for (const v1::WantedThing& wanted : message.with()) {
    ASSIGN_OR_RETURN(std::string name, ReadName(wanted.name(), "wishes.with"));
    wishes.with.push_back({std::move(name), wanted.count()});
    if (wanted.per().empty()) continue;
    ASSIGN_OR_RETURN(wishes.with.back().per, ReadName(wanted.per(), "wishes.with.per"));
  }
  for (const std::string& name : message.without()) {
    ASSIGN_OR_RETURN(wishes.without.emplace_back(), ReadName(name, "wishes.without"));
  }
  for (const std::string& name : message.styles()) {
    ASSIGN_OR_RETURN(wishes.styles.emplace_back(), ReadName(name, "wishes.styles"));
  }
  for (const v1::Relation& from : message.relations()) {
    Wishes::Relation& to = wishes.relations.emplace_back();
    ASSIGN_OR_RETURN(to.subject, ReadName(from.subject(), "a wished subject"));
    ASSIGN_OR_RETURN(to.object, ReadName(from.object(), "a wished object"));
    const std::optional<Label> label = facts::ParseAnyLabel(from.label());
    if (!label) return facts::ReadLabel(from.label()).status();
    to.label = *label;
    to.wall = from.wall();
    if (from.has_gap()) to.gap = from.gap();
  }
  return wishes;
}

void WriteWishes(const Wishes& room, const Wishes& things, v1::Wishes& message) {
  for (const Wishes::Wanted& wanted : things.with) {
    v1::WantedThing& written = *message.add_with();
    written.set_name(wanted.name);
    written.set_count(wanted.count);
    written.set_per(wanted.per);
  }
  Copy(things.without, message.mutable_without());
  for (const Wishes::Relation& relation : things.relations) {
    v1::Relation& written = *message.add_relations();
    written.set_subject(relation.subject);
    written.set_label(NameOf(relation.label));
    written.set_object(relation.object);
    written.set_confidence(1);
    written.set_source(kRequestSource);
    if (!relation.wall.empty()) written.set_wall(relation.wall);
    if (relation.gap) written.set_gap(*relation.gap);
  }
  message.set_width(room.width);
  message.set_depth(room.depth);
  message.set_height(room.height);
  message.set_only(things.only);
  message.set_scale(room.scale);
  message.set_clutter(room.clutter);
  Copy(room.styles, message.mutable_styles());
}

void WriteRejections(const std::vector<std::vector<Rejection>>& lists, v1::ExpandReply& reply) {
  absl::flat_hash_set<std::string> told;
  for (const v1::Thing& item : reply.items()) told.insert(item.name());
  for (const std::vector<Rejection>& list : lists) {
    for (const auto& [name, source, reason] : list) {
      if (!told.insert(name).second) continue;
      v1::Rejected& written = *reply.add_rejected();
      written.set_name(name);
      written.set_source(source);
      written.set_reason(reason);
    }
  }
}

void WriteItem(const Item& item, v1::Thing& message) {
  const facts::Thing& thing = item.thing;
  message.set_name(thing.name);
  message.set_count(item.count);
  for (const Amount& amount : item.amounts) {
    v1::Amount& written = *message.add_amounts();
    written.set_count(amount.count);
    written.set_per_square_metre(amount.per_square_metre);
    written.set_per(amount.per);
  }
  message.set_likelihood(std::round(item.likelihood * 1e4) / 1e4);
  if (thing.size) Write(*thing.size, *message.mutable_size());
  Copy(thing.synonyms, message.mutable_synonyms());
  Copy(thing.lineage, message.mutable_lineage());
  message.set_source(item.source);
  message.set_reason(item.reason);

  if (!thing.shows.empty()) Copy(thing.shows, message.mutable_attributes()->mutable_shows());
  if (!thing.colours.empty()) message.mutable_attributes()->set_colour(thing.colours.front());

  v1::Traits& traits = *message.mutable_traits();
  traits.set_has_front(HasName(thing.traits, "front"));
  traits.set_joins(HasName(thing.traits, "joins"));
  traits.set_corner(HasName(thing.traits, "corner"));
  traits.set_loose(HasName(thing.traits, "loose"));
  traits.set_fitted(HasName(thing.traits, "fitted"));
  traits.set_varied(HasName(thing.traits, "varied"));
  if (HasName(thing.traits, "staffed")) traits.set_staffed(true);
  if (HasName(thing.traits, "tucks")) traits.set_tucks(true);
  if (HasName(thing.traits, "fixed")) traits.set_fixed(true);
  if (HasName(thing.traits, "soft")) traits.set_soft(true);
  if (HasName(thing.traits, "wild")) traits.set_wild(true);
  if (HasName(thing.traits, "floats")) traits.set_floats(true);
  for (const int zone : thing.zones) traits.add_zones(static_cast<v1::Traits::Area>(zone));
  if (!thing.tags.empty()) traits.set_tags(absl::StrJoin(thing.tags, ","));
  if (thing.density) traits.set_density(*thing.density);
  traits.set_raised(item.raised);
  if (thing.clearance) traits.set_clearance(*thing.clearance);
  if (thing.elevation) traits.set_elevation(*thing.elevation);
  if (thing.spacing) traits.set_spacing(*thing.spacing);
}

v1::ListPlacesReply ListKnown(const facts::Facts& facts) {
  v1::ListPlacesReply reply;
  for (const std::string& name : SortedNames(facts.places())) {
    const facts::Place place = facts.DescribePlace({name});
    if (!place.abstract) Write(place, *reply.add_places());
  }
  auto& places = *reply.mutable_places();
  for (const std::string& name : KnownBuildings(facts)) {
    if (facts.places().Find(facts::UnlistedEntry(facts::BuildingEntry(name))) != nullptr) continue;
    const auto same = std::ranges::find(places, name, &v1::KnownName::name);
    v1::KnownName& building = same == places.end() ? *places.Add() : *same;
    building.set_name(name);
    building.add_lineage("building");
  }
  std::sort(places.pointer_begin(), places.pointer_end(),
            [](const auto* a, const auto* b) { return a->name() < b->name(); });
  for (const std::string& name : SortedNames(facts.places())) {
    if (!facts::IsSiteEntry(name)) continue;
    const facts::Catalog::Item& entry = *facts.places().Find(name);
    if (entry.entries.front().is_base) continue;
    v1::KnownName& site = *reply.add_sites();
    site.set_name(facts::NameOfSite(name));
    for (const std::string& other : entry.synonyms) site.add_synonyms(facts::NameOfSite(other));
    for (const auto* kind : entry.lineage) site.add_lineage(facts::NameOfSite(kind->name()));
  }
  for (const std::string& name : SortedNames(facts.things())) {
    const facts::Thing thing = facts.DescribeThing({name});
    if (!thing.size || thing.abstract) continue;
    v1::KnownName& written = *reply.add_things();
    Write(thing, written);
    Write(*thing.size, *written.mutable_size());
  }
  return reply;
}

}  // namespace diorama::expander

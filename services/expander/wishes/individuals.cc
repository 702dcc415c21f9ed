#include "services/expander/wishes/individuals.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/facts/building_words.h"
#include "common/request_source.h"
#include "common/words.h"
#include "services/expander/prompt/kinds.h"

namespace diorama::expander {
namespace {

void Write(const Attributes& from, v1::Attributes& to) {
  to.set_colour(from.colour);
  to.set_material(from.material);
  to.set_shape(from.shape);
  to.set_pattern(from.pattern);
  to.mutable_words()->Assign(from.words.begin(), from.words.end());
  to.set_broken(from.broken);
  if (from.length > 0 || from.size.width > 0 || from.size.height > 0 || from.size.depth > 0) {
    to.add_words("sized");
  }
}

std::string InWords(const Attributes& attributes) {
  std::string words;
  for (const std::string& word :
       {attributes.colour, attributes.material, attributes.shape, attributes.pattern}) {
    if (!word.empty()) absl::StrAppend(&words, ", ", word);
  }
  return words;
}

class Writer {
 public:
  Writer(const Description& said, const Granted& granted, v1::ExpandReply& reply)
      : said_(said), granted_(granted), reply_(reply), ids_(said.individuals.size()) {}

  void WriteObjects() {
    std::set<int> related;
    for (const Placing& link : said_.links) {
      if (IsBetweenIndividuals(link)) related.insert({link.subject, link.object});
    }
    std::map<std::string, int> numbers;
    for (v1::Thing& item : *reply_.mutable_items()) {
      const Attributes* shared = nullptr;
      bool alike = true;
      for (const auto& [index, as] : granted_.groups) {
        if (as.name != item.name()) continue;
        for (const int member : said_.groups[index].members) {
          const Attributes& own = said_.individuals[member].attributes;
          alike = alike && (shared == nullptr || *shared == own);
          shared = &own;
          if (as.told_apart) WriteObject(member, item, related.contains(member), numbers);
        }
      }
      if (shared != nullptr && alike && !(*shared == Attributes())) {
        Attributes look = *shared;
        look.length = 0;
        look.size = {};
        Write(look, *item.mutable_attributes());
      }
    }
    for (const Placing& link : said_.links) {
      if (IsBetweenIndividuals(link)) *reply_.add_relations() = RelationOf(link);
    }
  }

  void WritePhrase(const Passage& passage, v1::Phrase& phrase) const {
    std::vector<std::string> readings;
    if (!passage.members.empty()) {
      const auto& [group, attributes] = said_.individuals[passage.members[0]];
      const std::string name = NameOf(passage.members[0]);
      const Group& all = said_.groups[group];
      const auto as = granted_.groups.find(group);
      const int count = as == granted_.groups.end() ? all.count : as->second.count;
      const Members& members = passage.introduces ? all.members : passage.members;
      readings.push_back(absl::StrCat(!passage.introduces ? "the"
                                      : count == 0        ? "some"
                                                          : std::to_string(count),
                                      " ", name, InWords(attributes)));
      if (passage.introduces) {
        v1::WantedThing& thing = *phrase.add_things();
        thing.set_name(name);
        thing.set_count(count);
      }
      for (const int member : members) {
        if (!ids_[member].empty()) phrase.add_ids(ids_[member]);
      }
    }
    if (!passage.reading.empty()) readings.push_back(passage.reading);
    for (const int index : passage.links) {
      const Placing& link = said_.links[index];
      if (!granted_.groups.contains(said_.individuals[link.subject].group)) continue;
      const std::string object = link.object < 0 ? link.shell : NameOf(link.object);
      AddName(readings, absl::StrCat(NameOf(link.subject), " ", facts::NameOf(link.label), " ",
                                     link.wall, link.wall.empty() ? "" : " ", object));
      if (IsBetweenIndividuals(link)) *phrase.add_relations() = RelationOf(link);
    }
    if (!readings.empty()) phrase.set_reading(absl::StrJoin(readings, "; "));
  }

 private:
  bool IsToldApart(int individual) const {
    const auto found = granted_.groups.find(said_.individuals[individual].group);
    return found != granted_.groups.end() && found->second.told_apart;
  }

  bool IsBetweenIndividuals(const Placing& link) const {
    return IsToldApart(link.subject) && (link.object < 0 || IsToldApart(link.object));
  }

  std::string NameOf(int individual) const {
    const int group = said_.individuals[individual].group;
    const auto found = granted_.groups.find(group);
    return found == granted_.groups.end() ? said_.groups[group].kind.category : found->second.name;
  }

  void WriteObject(int member, const v1::Thing& item, bool related,
                   std::map<std::string, int>& numbers) {
    const Attributes& attributes = said_.individuals[member].attributes;
    const std::optional<facts::Size> size =
        SizeOf(attributes, {item.size().width(), item.size().height(), item.size().depth()});
    if (!related && !size && attributes == Attributes()) return;
    const std::string stem = absl::StrReplaceAll(NameKey(item.name()), {{" ", "_"}});
    ids_[member] = absl::StrCat(stem, "_", ++numbers[stem]);
    v1::Object& object = *reply_.add_objects();
    object.set_id(ids_[member]);
    object.set_category(item.name());
    object.set_importance(1);
    v1::Attributes look;
    Write(attributes, look);
    if (look.ByteSizeLong() > 0) *object.mutable_attributes() = std::move(look);
    if (!size) return;
    object.mutable_size()->set_width(size->width);
    object.mutable_size()->set_height(size->height);
    object.mutable_size()->set_depth(size->depth);
  }

  v1::Relation RelationOf(const Placing& link) const {
    v1::Relation relation;
    relation.set_subject(ids_[link.subject]);
    relation.set_label(facts::NameOf(link.label));
    relation.set_object(link.object < 0 ? link.shell : ids_[link.object]);
    relation.set_confidence(1);
    relation.set_source(kRequestSource);
    if (!link.wall.empty()) relation.set_wall(link.wall);
    return relation;
  }

  const Description& said_;
  const Granted& granted_;
  v1::ExpandReply& reply_;
  std::vector<std::string> ids_;  // Empty for one that is no object.
};

template <typename Words>
std::optional<int> IndexIn(const Words& words, const std::string& word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional<int>(found - words.begin());
}

}  // namespace

void WriteIndividuals(const Prompt& prompt, const Granted& granted, v1::ExpandReply& reply) {
  const Description none;
  const Description* said = granted.description ? granted.description : prompt.description.get();
  Writer writer(said != nullptr ? *said : none, granted, reply);
  writer.WriteObjects();
  for (const Passage& passage : prompt.passages) {
    v1::Phrase& phrase = *reply.add_phrases();
    phrase.set_text(passage.text);
    phrase.set_start(passage.start);
    phrase.set_end(passage.end);
    if (!passage.understood) {
      phrase.set_state(v1::Phrase::NOT_UNDERSTOOD);
      continue;
    }
    phrase.set_reading("commentary");
    writer.WritePhrase(passage, phrase);
  }
}

void WriteFabric(const Prompt& prompt, v1::Place& place) {
  const Fabric& fabric = prompt.fabric;
  // Whoever speaks of corners and walls has four in mind, unless they say otherwise.
  const v1::Architecture::Shape drawn = place.architecture().shape();
  if (prompt.description && !prompt.description->links.empty() &&
      (drawn == v1::Architecture::ELL || drawn == v1::Architecture::ALCOVE ||
       drawn == v1::Architecture::BAY)) {
    place.mutable_architecture()->clear_shape();
  }
  for (const auto& [part, said] : fabric.finishes) {
    v1::Look& look = *place.mutable_look();
    v1::Finish& finish = *(part == "floor"   ? look.mutable_floor()
                           : part == "walls" ? look.mutable_walls()
                                             : look.mutable_ceiling());
    // Blue walls are painted, whatever the place's walls are usually of.
    if (!said.material.empty() || part != "floor")
      finish.set_material(said.material.empty() ? "paint" : said.material);
    finish.set_colour(said.colour);
    if (part == "walls") look.clear_dado();
  }
  for (const auto& [part, kind] : fabric.fittings) {
    if (part == "door") place.mutable_look()->set_door(kind);
    if (part == "window") place.mutable_look()->set_window(kind);
  }
  for (const auto& [part, count] : fabric.openings) {
    if (count > 0 && part == "door") place.mutable_architecture()->set_doors(count);
    if (count > 0 && part == "window") place.mutable_architecture()->set_windows(count);
  }
  for (const std::string& feature : fabric.features) {
    v1::Architecture& built = *place.mutable_architecture();
    if (const auto shape = IndexIn(facts::kShapes, feature))
      built.set_shape(static_cast<v1::Architecture::Shape>(*shape));
    if (const auto top = IndexIn(facts::kTops, feature))
      built.set_top(static_cast<v1::Architecture::Top>(*top));
    const auto part = IndexIn(facts::kParts, feature);
    if (part && std::ranges::count(built.parts(), *part) == 0)
      built.add_parts(static_cast<v1::Architecture::Part>(*part));
  }
}

}  // namespace diorama::expander

#include "pipeline/phrases.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/match.h"
#include "common/request_source.h"
#include "pipeline/brief.h"

namespace diorama::pipeline {
namespace {

class Keeper {
 public:
  explicit Keeper(const v1::Scene& scene) : scene_(scene) {
    for (const v1::Placement& it : scene.placements()) categories_[it.id()] = it.category();
    for (const v1::Unplaced& it : scene.unplaced()) categories_[it.id()] = it.category();
  }

  bool Keeps(const v1::Phrase& phrase) const {
    const auto is_left_out = [&](const std::string& name) {
      return std::ranges::any_of(
          scene_.unplaced(), [&](const v1::Unplaced& it) { return Names(phrase, name, it.id()); });
    };
    const auto is_short = [&](const v1::WantedThing& thing) {
      const auto is_one = [&](const v1::Placement& it) {
        return Names(phrase, thing.name(), it.id());
      };
      return is_left_out(thing.name()) &&
             (thing.count() > 0 || std::ranges::none_of(scene_.placements(), is_one));
    };
    const auto is_dropped = [&](const v1::Relation& asked) {
      return std::ranges::any_of(scene_.dropped(), [&](const v1::Relation& it) {
        return it.source() == kRequestSource && it.label() == asked.label() &&
               Names(phrase, asked.subject(), it.subject()) &&
               Names(phrase, asked.object(), it.object());
      });
    };
    // A phrase that names its individuals answers for those alone.
    return std::ranges::none_of(phrase.ids(), is_left_out) &&
           (!phrase.ids().empty() || std::ranges::none_of(phrase.things(), is_short)) &&
           std::ranges::none_of(phrase.relations(), is_dropped);
  }

 private:
  // Whether `name`, which is an id or a kind in the phrase's space, stands for `id`.
  bool Names(const v1::Phrase& phrase, const std::string& name, const std::string& id) const {
    const std::string prefix =
        scene_.has_room() || phrase.space().empty() ? "" : IdPrefix(phrase.space());
    if (id == name || id == prefix + name) return true;
    const auto found = categories_.find(id);
    return found != categories_.end() && found->second == name && absl::StartsWith(id, prefix);
  }

  const v1::Scene& scene_;
  std::map<std::string, std::string> categories_;
};

}  // namespace

void MarkDroppedPhrases(v1::Scene& scene) {
  if (scene.phrases().empty()) return;
  const Keeper keeper(scene);
  for (v1::Phrase& phrase : *scene.mutable_phrases()) {
    if (phrase.state() == v1::Phrase::KEPT && !keeper.Keeps(phrase)) {
      phrase.set_state(v1::Phrase::DROPPED);
    }
  }
}

}  // namespace diorama::pipeline
